"""People's answers decide, through the library's own entry points and the real checker."""

import json
from random import Random

import pytest
from PIL import Image

import fluency
from fluency.errors import UsageError
from fluency.pipeline.batch import judge_shots
from fluency.pipeline.evaluating import evaluate
from fluency.pipeline.reviewing import open_review
from fluency.pipeline.verdicts import Judging
from fluency.report.writing import write_report
from fluency.sources.frames import frame_at
from fluency.values.options import Options
from fluency.values.run import Shot, Turn
from tests.answers.recapturing import gone_blank, new_clock, recaptured, small_loading_box, written
from tests.review.answering import answer

MASK = {"mask": {"element": "div.cover", "opacity": 0}}


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("run", "sets"):
        (tmp_path / name).mkdir()


@pytest.fixture
def picture(screens):
    return lambda name: Image.open(screens / f"{name}.png").convert("RGB")


@pytest.fixture
def check(tmp_path):
    """Check one picture as the case `shop`, with the answers in sets/, and write the report to out/."""

    def run(image, evidence=None, query=None, **options):
        image.save("run/shop.png", compress_level=1)
        turn = {"query": query, "shots": [{"file": "shop.png", "evidence": evidence or {}}]}
        (tmp_path / "run/run.json").write_text(json.dumps({"cases": [{"id": "shop", "turns": [turn]}]}))
        report = fluency.check("run", **{"sets": "sets", **options})
        write_report(report, tmp_path / "out")
        return report

    return run


@pytest.fixture
def review_as(tmp_path):
    options = {"moved_to": None, "sets": tmp_path / "sets", "config": None, "sample": 5, "seed": 0}
    return lambda name: open_review(tmp_path / "out", reviewer=name, need_pictures=True, **options)[0]


def put_by_hand(image, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, compress_level=1)


def test_a_false_alarm_passes_in_later_captures_and_says_who_overruled_what(check, review_as, picture, tmp_path):
    page = picture("blocked/dialog")
    assert check(page).gate.status == "failed"
    answer(review_as("first"), shop="ok", note="part of the page")
    for capture in (page, recaptured(page, Random(1))):
        report = check(capture)
        (item,) = report.items
        assert (report.gate.status, report.metrics["interaction"].score) == ("passed", 100)
        assert (item.overruled.verdict, item.overruled.by, item.overruled.person) == ("blocked", "person", "first")
        assert "part of the page" in item.reason
    for fault in (small_loading_box(page, Random(1)), gone_blank(page, None), picture("blocked/privacy")):
        assert check(fault).items[0].judged_by is None
    assert check(page, sets=None).gate.status == "failed"
    assert len(evaluate(tmp_path / "sets", Judging()).mistakes) == 1


def test_a_missed_fault_keeps_failing_until_the_answer_is_taken_back(check, review_as, picture):
    page = picture("ok/menu")
    check(page)
    answer(review_as("first"), shop="blocked")
    (item,) = check(new_clock(page, Random(1))).items
    assert (item.status, item.verdict, item.cause) == ("failed", "blocked", "marked-fault")
    check(page)
    answer(review_as("first"), shop=None)
    assert check(page).gate.status == "passed"


def test_split_reviewers_leave_the_checkers_verdict(check, review_as, picture):
    page = picture("blocked/dialog")
    check(page)
    answer(review_as("first"), shop="ok")
    answer(review_as("second"), shop="blocked")
    report = check(page)
    assert report.gate.status == "failed"
    assert "evenly split on this picture" in report.warnings[0]


def test_no_answer_overrules_the_drivers_evidence(check, picture, tmp_path):
    page = picture("blocked/dialog")
    put_by_hand(page, tmp_path / "sets/ok/shop.png")
    assert check(page).items[0].overruled.person == "person"
    assert check(page, MASK).items[0].cause == "transparent-mask"


def test_a_fault_that_only_evidence_showed_does_not_outlast_its_mending(check, review_as, picture, tmp_path):
    page = picture("ok/menu")
    assert check(page, MASK).gate.status == "failed"
    answer(review_as("first"), shop="blocked")
    assert check(page).gate.status == "passed"


def test_an_answer_clears_a_wrong_page_for_its_own_query_alone(check, review_as, picture):
    page = written(picture("blank/white"), "404 Not Found", 100, 330, 26)
    assert [item.indicator for item in check(page, query="帮助").wrong_pages] == ["page"]
    answer(review_as("first"), page_shop="valid")
    assert check(page, query="帮助", sets=None).wrong_pages == ()
    later = check(new_clock(page, Random(1)), query="帮助")
    assert later.wrong_pages == ()
    assert any("first marked the same page" in warning for warning in later.warnings)
    assert len(check(new_clock(page, Random(1)), query="点单").wrong_pages) == 1


def test_a_sheets_verdict_decides_but_passes_nothing_unseen(screens):
    def judged(name, said):
        shot = Shot(name, frame=frame_at(screens, name))
        return judge_shots([(shot, Turn(person_verdict=said))], Options(depth="quick"))[0].fluency.effect

    assert judged("blocked/dialog.png", "ok") == "ok"
    assert judged("blocked/dialog.png", "failed") == "blocked"
    assert judged("ok/menu.png", "failed") == "failed"
    assert (judged("blank/white.png", "ok"), judged("black/black.png", "ok")) == ("blank", "black")
    assert (judged("gone.png", "ok"), judged("gone.png", "blank")) == ("not-evaluated", "blank")


def test_the_setting_may_name_a_folder_that_is_yet_to_come_but_the_flag_may_not(check, picture, tmp_path):
    page = picture("blocked/dialog")
    (tmp_path / "ci").mkdir()
    (tmp_path / "ci/fluency.toml").write_text('[review]\nsets = "answers"\n')
    assert check(page, sets=None, config="ci/fluency.toml").gate.status == "failed"
    with pytest.raises(UsageError, match="does not exist"):
        check(page, sets="ci/answers")
    put_by_hand(page, tmp_path / "ci/answers/ok/shop.png")
    assert check(page, sets=None, config="ci/fluency.toml").gate.status == "passed"


@pytest.mark.parametrize("sets", ["shots", ".", "shots/ok/.."])
def test_a_picture_never_passes_for_lying_in_a_folder_named_ok(picture, tmp_path, sets):
    put_by_hand(picture("blocked/dialog"), tmp_path / "shots/ok/shop.png")
    assert fluency.check("shots").gate.status == "failed"
    for entry, path in ((fluency.check, "shots"), (fluency.score, "shots"), (fluency.check_image, "shots/ok/shop.png")):
        with pytest.raises(UsageError, match=r"shop\.png is both a picture to check and a label"):
            entry(path, sets=sets)


def test_a_labelled_picture_that_cannot_be_read_is_named(check, picture, tmp_path):
    (tmp_path / "sets/blocked").mkdir()
    (tmp_path / "sets/blocked/cut.png").write_bytes(b"")
    assert any("cut.png does not count" in warning for warning in check(picture("ok/menu")).warnings)
