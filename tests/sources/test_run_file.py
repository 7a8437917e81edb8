"""run.json, and what its evidence makes of a picture."""

import json
import os

import pytest

from fluency.errors import UsageError
from fluency.sources.run_schema import json_schema
from fluency.values.answers import judgement
from fluency.values.run import Expect
from tests.sources.rigs import zipped


def run_of(*turns, **fields):
    return {"cases": [{"id": "order", "turns": list(turns)}], **fields}


@pytest.fixture
def pictures(put, screens):
    put({"ok.png": (screens / "ok/menu.png").read_bytes(), "white.png": (screens / "blank/white.png").read_bytes()})


def test_the_published_schema_is_the_readers_own(repo):
    published = json.loads((repo / "docs/schemas/run.schema.json").read_bytes())
    assert published["required"] == ["cases"]
    parts = {name: sorted(part.get("properties", ())) for name, part in json_schema()["$defs"].items()}
    assert {name: sorted(part.get("properties", ())) for name, part in published["$defs"].items()} == parts
    assert published["properties"].keys() == json_schema()["properties"].keys()


def test_an_absent_field_is_unknown_and_only_null_means_no_card(put, find):
    put({"run.json": run_of({}, {"card": None}, {"text_valid": False, "page_valid": {"valid": True, "by": "qa"}})})
    unknown, no_card, judged = find().run.cases[0].turns
    assert (unknown.no_card, no_card.no_card, unknown.text_valid) == (False, True, None)
    assert (judged.text_valid, judged.page_valid) == (judgement(False), judgement(True, by="qa"))
    assert find().each("turn", "status") == [(3, "excluded")]


def test_a_page_that_was_not_seen_is_excluded_and_never_passed(put, find, pictures):
    turns = [
        {"card": {"path": "pages/sku?id=7"}},
        {"shots": [{"file": "gone.png"}]},
        {"shots": [{}]},
        {"excluded": "platform"},
        {"excluded": "System ", "shots": [{"file": "white.png"}]},
        {"excluded": "weather"},
    ]
    put({"run.json": run_of(*turns)})
    found = find()
    assert set(found.each("status", "verdict")) == {("excluded", None)}
    assert found.each("cause") == ["missing-file"] * 3 + ["platform", "system", "system"]
    assert found.items[0].page == "/pages/sku"
    assert '"weather" is not a known value' in found.warnings


@pytest.mark.parametrize(
    ("file", "evidence", "expected"),
    [
        ("ok.png", {"mask": {"region": [0, 0, 9, 9]}}, ("failed", "blocked", "transparent-mask")),
        ("ok.png", {"mask": {"opacity": 0.2, "region": "all"}}, ("failed", "blocked", "mask")),
        ("ok.png", {"dialogs": ["?"]}, ("failed", "blocked", "native-dialog")),
        ("ok.png", {"fault": "http-error"}, ("failed", "blank", "http-error")),
        ("gone.png", {"fault": "crash"}, ("failed", "blank", "crash")),
        ("white.png", {"page_errors": ["TypeError"]}, ("failed", "blank", "script-error")),
        ("ok.png", {"page_errors": ["TypeError"], "dialogs": [], "mask": None}, ("passed", "ok", None)),
        ("ok.png", {"fault": ["of", "a later release"]}, ("failed", None, "reported-fault")),
        ("ok.png", {"fps": 60}, ("passed", "ok", None)),
    ],
)
def test_evidence_can_overrule_the_pixels(put, find, pictures, file, evidence, expected):
    put({"run.json": run_of({"shots": [{"file": file, "evidence": evidence}]})})
    assert find().each("status", "verdict", "cause") == [expected]


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (run_of({}, {"shots": [{"trial": "two"}]}), 'case "order": turns[2].shots[1].trial must be a whole number'),
        (run_of({"text_valid": "maybe"}), "turns[1].text_valid.valid must be true or false"),
        ({"cases": [{"id": "a", "turns": []}, {"turns": []}]}, "case 2: id is required"),
        ({"cases": [{"id": "a", "turns": []}] * 2}, 'case "a": id is used by an earlier case'),
        ({"cases": ["a"]}, "case 1: its content must be an object"),
        ({"cases": {}}, "cases must be a list"),
        ([], "its content must be an object"),
        ({"schema_version": 2, "conversations": []}, "Upgrade fluency"),
        ('{\n"cases"： []}', "line 2"),
    ],
)
def test_an_error_names_the_case_and_the_field(put, find, run, words):
    put({"run.json": run})
    with pytest.raises(UsageError) as error:
        find()
    assert words in error.value.text("en")
    assert error.value.text("zh")


@pytest.mark.parametrize(
    "path", ["../a.png", "..\\a.png", "x/../../a.png", "/a.png", "C:\\a.png", "C:a.png", "a\0.png"]
)
def test_a_path_may_not_leave_the_runs_folder(put, find, path):
    put("a.png", {"run/run.json": run_of({"shots": [{"file": path}]})})
    with pytest.raises(UsageError, match=r'case "order": turns\[1\].shots\[1\].file must be a relative path'):
        find()


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_nor_may_a_link_or_a_trace(put, find, tmp_path):
    put("a.png", {"run/run.json": run_of({"shots": [{"file": "a.png"}]})})
    (tmp_path / "run/a.png").symlink_to("../a.png")
    with pytest.raises(UsageError, match="inside the run's folder"):
        find("run")
    put({"run/run.json": run_of({"shots": [{"evidence": {"trace": "../t.zip"}}]})})
    with pytest.raises(UsageError, match=r"evidence\.trace must be"):
        find("run")


def test_a_run_deep_under_the_path_keeps_its_ids_and_its_unlisted_pictures_are_counted(put, find):
    shots = [{"file": ".\\shots\\1.png", "evidence": {"trace": "t.zip"}}, {"file": "shots/1.png"}]
    put(
        "x/y/shots/1.png",
        "x/y/draft.png",
        "loose.png",
        {"x/y/run.json": "\ufeff" + json.dumps(run_of({"shots": shots}))},
    )
    found = find()
    assert found.each("screenshot", "trace") == [
        ("x/y/shots/1.png", "x/y/t.zip"),
        ("x/y/shots/1.png", None),
        ("loose.png", None),
    ]
    assert found.left_out == {"unlisted": 1}
    assert found.each("id")[:2] == find("x/y/run.json").each("id")


def test_another_tools_run_json_is_passed_over_with_a_warning(put, find):
    put("other/a.png", {"other/run.json": {"runId": 7}})
    assert find().each("case") == ["other/a"]
    assert "passed over" in find().warnings


@pytest.mark.parametrize("content", ["", '{"cases": [],}', '{"cases": []}'.encode("utf-16"), {"case": []}, {}, "null"])
def test_a_broken_run_json_deeper_down_is_unread(put, find, content):
    put("b/a.png", {"b/run.json": content})
    found = find()
    assert (found.each("screenshot"), found.unread) == (["b/a.png"], ["b/run.json"])


def test_several_runs_are_trials_and_latest_keeps_the_newest(put, find):
    for name, day in (("102", 2), ("101", 1)):
        run = run_of({"shots": [{"file": "1.png"}]}, created_at=f"2026-03-0{day}T08:00:00Z", app_version=name)
        put(f"{name}/1.png", {f"{name}/run.json": run})
    assert find().each("screenshot", "trial") == [("101/1.png", 1), ("102/1.png", 2)]
    latest = find(latest=True)
    assert (latest.each("screenshot", "trial"), latest.run.app_version) == ([("102/1.png", 1)], "102")


@pytest.mark.parametrize(
    ("turn", "named"),
    [
        ({"shot": [{"file": "a.png"}]}, "turns[1].shot is no known field"),
        ({"Shots": [{"file": "a.png"}]}, "the nearest is shots"),
        ({"screenshot": "a.png"}, "the nearest is shots"),
        ({"shots": [], "captured": {"home": "a.png"}}, "captured names a picture"),
        ({"cards": {"path": "/pages/a"}}, "the nearest is card"),
        ({"shots": [{"fiel": "a.png"}]}, "the nearest is file"),
    ],
)
def test_a_turn_with_a_misspelt_field_is_not_evaluated_and_the_field_is_named(put, find, pictures, turn, named):
    put({"run.json": run_of(turn, turn)})
    found = find()
    assert found.each("status") == ["excluded"] * 2
    assert named in found.warnings
    assert "Other places like it: 1" in found.warnings


def test_a_rigs_own_fields_are_accepted_in_silence(put, find, pictures):
    put({"run.json": run_of({"shots": [{"file": "ok.png", "fps": 60}], "image": "question.png", "tokens": 9})})
    assert (find().each("status"), find().warnings) == (["passed"], "")


def test_turns_that_owe_no_picture_are_counted_in_a_warning(put, find):
    put({"run.json": run_of({"query": "a"}, {"query": "b", "knowledge_only": True})})
    assert "no part of interaction experience: 1." in find().warnings


def test_a_repeated_key_is_named(put, find):
    put({"run.json": '{"cases": [{"id": "a", "turns": [{"shots": [{"file": "1.png"}],\n"shots": []}]}]}'})
    assert 'line 2: case "a": turns[1].shots stands twice' in find().warnings


def test_expect_is_carried_and_a_note_under_its_name_still_opens(put, find):
    put(
        {
            "run.json": run_of(
                {"expect": {"page": "/a", "text": ["订单", 7]}}, {"expect": {"text": "x"}}, {"expect": "a"}
            )
        }
    )
    found = find()
    assert [turn.expect for turn in found.run.cases[0].turns] == [
        Expect("/a", ("订单", "7")),
        Expect(text=("x",)),
        None,
    ]
    assert "turns[3].expect was not read" in found.warnings


def test_a_run_as_large_as_capture_writes_is_read(put, find):
    put({"run.json": json.dumps(run_of({"card": {}})) + " " * 40 * 2**20})
    assert len(find().items) == 1


@pytest.mark.parametrize("pattern", ["/pages/order", "/pages/login"])
def test_a_redirected_turn_is_selected_by_either_of_its_routes(put, find, pattern):
    turn = {"card": {"path": "/pages/order?id=1"}, "shots": [{"file": "a.png", "page": "/pages/login"}]}
    put({"run.json": run_of(turn, {"card": {"path": "/pages/menu"}})})
    found = find(include=[pattern])
    assert (found.each("turn"), found.left_out) == ([1], {"not-included": 1})


GOOD = {"file": "ok.png"}


@pytest.mark.parametrize(
    ("turn", "beside_turns", "home"),
    [
        ({"shots": [GOOD], "evidence": {"fault": "crash"}}, {}, "shots[].evidence"),
        ({"shots": [{**GOOD, "fault": "crash"}]}, {}, "evidence.fault"),
        ({"shots": [{**GOOD, "evidence": {"dialog": {"type": "showModal"}}}]}, {}, "evidence.dialogs"),
        ({"shots": [{**GOOD, "expect": {"text": ["订单"]}}]}, {}, "turns[].expect"),
        ({"shots": [GOOD], "expects": {"text": ["订单"]}}, {}, "turns[].expect"),
        ({"shots": [GOOD], "expect_text": "订单"}, {}, "expect.text"),
        ({"shots": [GOOD], "expect": {"path": "/pages/order"}}, {}, "expect.page"),
        ({"shots": [GOOD]}, {"expect": {"text": ["订单"]}}, "turns[].expect"),
        ({"shots": [GOOD]}, {"shots": [{"file": "white.png"}]}, "turns[].shots"),
    ],
)
def test_a_deciding_field_in_the_wrong_place_is_named_and_cannot_pass(put, find, pictures, turn, beside_turns, home):
    put({"run.json": {"cases": [{"id": "order", "turns": [turn], **beside_turns}]}})
    found = find()
    assert found.each("status") == ["passed", "excluded"]
    (warning,) = found.warnings.splitlines()
    assert "belongs in" in warning and home in warning


def test_a_rigs_own_notes_are_no_deciding_fields(put, find, pictures):
    notes = {"evidence": {"video": "link"}, "fault": None, "result": {"text": "done"}}
    put({"run.json": run_of({"shots": [{**GOOD, "mask": False}], **notes})})
    assert (find().each("status"), find().warnings) == (["passed"], "")


def test_calls_conversations_titles_and_tags_are_read_without_their_secrets(put, find):
    url = "/pages/a?id=7&token=hunter2"
    call = {"api": "find", "arguments": {"password": "hunter2", "id": 7}, "result": [url], "error": url}
    talk = {"messages": [{"role": "tool", "content": url}], "model": "m", "tokens": 9}
    shot = {"file": "a.png", "page": url, "evidence": {"console_errors": [url]}}
    turn = {"calls": [call], "conversation": talk, "card": {"path": url, "title": "订单"}, "shots": [shot]}
    put({"run.json": {"cases": [{"id": "a", "tags": ["must-pass"], "turns": [turn]}]}})
    (case,) = find().run.cases
    (read,) = case.turns
    assert (case.tags, read.card.title, read.calls[0].arguments["id"]) == (("must-pass",), "订单", 7)
    assert (read.conversation.tokens, read.card.path) == (9, "/pages/a?id=7&token=REDACTED")
    assert "hunter2" not in repr(case)


def test_a_rigs_own_field_whose_name_later_got_a_meaning_still_opens(put, find):
    turn = {
        "conversation": "c-17",
        "card": {"title": {"zh": "订单"}},
        "calls": [{"arguments": [1], "error": {"code": 5}}],
    }
    put({"run.json": {"cases": [{"id": "a", "tags": {"team": "pay"}, "turns": [turn]}]}})
    found = find()
    assert found.run.cases[0].turns[0].calls[0].error == '{"code": 5}'
    assert found.warnings.count("was not read") == 4


def test_an_archive_or_a_devices_folder_inside_a_run_is_no_leftover_of_it(put, find):
    put({"run.json": run_of({"shots": [{"file": "ios/1.png"}]}), "more.zip": zipped({"2.png": "b"})})
    put("ios/1.png", "ios/draft.png", "android/1.png")
    found = find()
    assert found.each("screenshot") == ["ios/1.png", "android/1.png", "more.zip/2.png"]
    assert found.left_out == {"unlisted": 1}
