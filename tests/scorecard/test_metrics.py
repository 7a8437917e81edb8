import json

import pytest

from fluency.answers.store import update_copy
from fluency.errors import UsageError
from fluency.values.answers import Answer, answer_key

SAID = {"query": "查书", "reply": "找到了"}
SHOWN = {**SAID, "card": {"path": "/pages/books/list?keyword=a"}, "shots": [{"file": "shots/search.png"}]}
FEATURE = '[[coverage.features]]\nname = "{}"\nweight = {}\n{}\n'


@pytest.fixture(autouse=True)
def without_the_samples_sheet(sample):
    (sample / "run" / "turns.csv").unlink(missing_ok=True)


def delivery(report):
    return [(item.indicator, item.status, item.cause) for item in report.items if item.metric == "delivery"]


@pytest.mark.parametrize(
    ("turn", "text", "page"),
    [
        (SHOWN, ("pending", "awaiting-judgement"), ("pending", "awaiting-judgement")),
        ({**SHOWN, "text_valid": True, "page_valid": False}, ("passed", None), ("failed", "unrelated-page")),
        ({**SAID, "knowledge_only": True, "text_valid": False}, ("failed", "unhelpful-reply"), None),
        ({**SAID, "reply": " ", "card": None, "text_valid": True}, ("failed", "empty-reply"), ("failed", "no-card")),
        ({**SAID, "card": {"path": "/pages/gone"}}, ("pending", "awaiting-judgement"), ("failed", "missing-page")),
        ({**SAID, "card": {"path": "/menu.html"}}, ("pending", "awaiting-judgement"), ("pending", "no-screenshot")),
        ({"query": "查书"}, ("pending", "no-text"), ("pending", "no-text")),
        ({**SAID, "shots": [{"file": "gone.png"}]}, ("pending", "awaiting-judgement"), ("excluded", "missing-file")),
        ({"reply": "", "card": None, "excluded": "platform"}, ("excluded", "platform"), ("excluded", "platform")),
    ],
)
def test_each_turn_has_a_text_item_and_unless_the_knowledge_base_answered_a_page_item(score, turn, text, page):
    assert delivery(score(turn)) == [("text", *text), *([("page", *page)] if page else [])]


def test_a_lone_skill_fails_no_card_for_its_route(score, sample):
    report = score({**SAID, "card": {"path": "/pages/gone"}}, project=sample / "miniprogram/skills/books")
    assert delivery(report)[1][1] == "pending"
    assert any("not every skill" in warning for warning in report.warnings)


def test_pending_items_leave_a_range_and_no_score_and_nothing_passes(score):
    report = score({**SHOWN, "text_valid": True})
    metric = report.metrics["delivery"]
    assert (metric.score, metric.rating, metric.range) == (None, None, (50, 100))
    assert "fluency review" in metric.notes[0]
    assert (report.scorecard.first_review, report.scorecard.composite) == ("incomplete", None)
    assert report.gate.status == "incomplete"


def test_a_reviewers_answer_counts_until_the_reply_changes(score, sample):
    text, page = (item for item in score({**SHOWN, "text_valid": True}).items if item.metric == "delivery")
    said = [(text, "invalid", "答非所问"), (page, "valid", None)]
    answers = [
        Answer(key=answer_key(item), item=item.id, indicator=item.indicator, reviewer="a", label=label, note=note)
        for item, label, note in said
    ]
    update_copy(sample / "run", [text, page], answers)
    text, page = score({**SHOWN, "text_valid": True}).items[:2]
    assert (text.status, text.reason, text.judged_by, page.status) == ("failed", "答非所问", "a", "passed")
    assert [status for _, status, _ in delivery(score({**SHOWN, "reply": "另一句"}))] == ["pending", "pending"]
    other_page = {**SHOWN, "shots": [{"file": "shots/home.png"}]}
    assert [status for _, status, _ in delivery(score(other_page))] == ["failed", "pending"]


def test_quality_is_the_share_of_documents_and_apis_with_no_error(score, sample):
    with (sample / "miniprogram/skills/books/SKILL.md").open("a", encoding="utf-8") as file:
        file.write("\n调用 getShelf。\n\n不准用 Markdown。\n")
    report = score(SAID)
    failed = [item.case for item in report.items if item.metric == "quality" and item.status == "failed"]
    assert (failed, report.metrics["quality"].exact) == (["books/SKILL.md", "seats/cancelReservation"], (700, 9))


def test_slow_calls_are_shown_and_not_scored(score):
    calls = [{"api": "getBook", "duration_ms": ms} for ms in (100, 89_999, 90_000, None)]
    report = score({**SAID, "calls": calls})
    (timing,) = report.scorecard.timings
    assert (timing.calls, timing.median_ms, timing.max_ms, timing.timed_out) == (4, 89_999, 90_000, 1)
    assert report.metrics["quality"] == score(SAID).metrics["quality"]
    assert score({**SAID, "calls": calls}, toml="[score]\napi_timeout_s = 5").scorecard.timings[0].timed_out == 2


def test_coverage_takes_the_two_heaviest_features(score):
    features = [("c", 0.1, "coverage = 0"), ("b", 0.25, "coverage = 0.85"), ("a", 0.32, "coverage = 0.9")]
    report = score(SAID, toml="".join(FEATURE.format(*feature) for feature in features))
    assert (report.metrics["coverage"].score, [each.name for each in report.scorecard.features]) == (87.8, ["a", "b"])


def test_a_function_is_covered_by_an_api_or_its_alias(score):
    first = FEATURE.format("a", 1, 'functions = ["getBook", "find", "荐购"]')
    report = score(SAID, toml=first + FEATURE.format("b", 0, "coverage = 0") + '[lint.aliases]\nfind = "searchBooks"')
    assert (report.metrics["coverage"].score, report.scorecard.features[0].missing) == (66.6, ("荐购",))


@pytest.mark.parametrize("toml", ["", FEATURE.format("a", 1, "coverage = 1")])
def test_without_two_features_coverage_says_what_would_get_it_scored(score, toml):
    report = score({**SHOWN, "text_valid": True, "page_valid": True}, toml=toml)
    assert report.metrics["coverage"].score is None
    assert "[[coverage.features]]" in report.metrics["coverage"].notes[0]
    assert report.gate.status == "incomplete"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (FEATURE.format("a", 1, ""), "either coverage or functions"),
        (FEATURE.format("a", 1, "coverage = 90"), r"features\[1\].coverage"),
        (FEATURE.format("a", 0, "coverage = 1"), "weight above 0"),
        ('[judge]\nmodel = "m"', "both base_url and model"),
        ('[judge]\nmodel = "m"\nbase_url = "localhost/v1"', "an address such as"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(score, toml, message):
    with pytest.raises(UsageError, match=message):
        score(SAID, toml=toml)


def test_a_skill_that_the_run_never_reaches_is_named(score):
    assert [warning for warning in score(SHOWN).warnings if "reach seats." in warning]
    assert [warning for warning in score(SAID).warnings if "records no API calls" in warning]
    assert score(SHOWN, {**SHOWN, "calls": [{"api": "findSeats"}]}).warnings == ()


def test_without_a_project_quality_is_unscored(score):
    metric = score(SAID, project=None).metrics["quality"]
    assert metric.score is None
    assert "--project" in metric.notes[0]


def test_an_api_with_no_card_fails_the_page_item_whatever_a_tester_wrote(score, sample):
    mcp = next(sample.rglob("mcp.json"))
    written = json.loads(mcp.read_bytes())
    written["apis"].append({"name": "listNothing", "description": "列出记录", "inputSchema": {"type": "object"}})
    mcp.write_text(json.dumps(written))
    turn = {**SAID, "shots": SHOWN["shots"], "calls": [{"api": "listNothing"}], "page_valid": True}
    assert delivery(score(turn))[1] == ("page", "failed", "no-card")


def test_a_turn_of_our_own_conversation_that_calls_nothing_has_only_its_text_judged(score):
    assert delivery(score({**SAID, "card": None, "conversation": {}})) == [("text", "pending", "awaiting-judgement")]
    assert delivery(score({**SAID, "conversation": {"fault": "loop"}})) == [("text", "failed", "loop")]
