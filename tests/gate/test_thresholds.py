from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.gate.deciding import Candidate, Policy, decide
from fluency.settings.gate import GateSettings, MinScore, Waiver
from fluency.values.scores import Scorecard
from tests.report.making import reply, report_of, scorecard_report, shot, shots, trials


def test_the_default_threshold_is_the_platforms_pass_mark():
    assert report_of(shots(4, 1)).gate.reasons == ("interaction 80.0 reaches 80",)
    gate = report_of(shots(1, 1)).gate
    assert (gate.status, gate.reasons) == ("failed", ("interaction 50.0 is below 80",))


@pytest.mark.parametrize(("minimum", "warned"), [(0, False), (0.95, True), (1, False)])
def test_a_minimum_that_looks_like_a_fraction_gives_a_warning(minimum, warned):
    warnings = report_of(shots(4, 1), min_score=minimum).gate.warnings
    assert any("did you mean 95?" in warning for warning in warnings) is warned


def test_reasons_are_in_the_reports_language():
    assert report_of(shots(1, 1), lang="zh").gate.reasons == ("交互体验 50.0 分，低于 80 分",)


@pytest.mark.parametrize(
    ("passed", "failed", "minimum", "reason"),
    [
        (2, 1, 66.7, "interaction 66.6 is below 66.7"),
        (2, 1, 66.66, "interaction 66.66 reaches 66.66"),
        (667, 333, 66.7, "interaction 66.7 reaches 66.7"),
        (1999, 501, 80, "interaction 79.9 is below 80"),
        (0, 1, 0, "interaction 0.0 reaches 0"),
    ],
)
def test_the_exact_score_meets_the_threshold_as_it_was_typed(passed, failed, minimum, reason):
    gate = report_of(shots(passed, failed), min_score=minimum).gate
    assert (gate.status, gate.reasons) == ("passed" if "reaches" in reason else "failed", (reason,))


def test_the_flag_overrides_the_setting():
    strict = GateSettings(min_score=MinScore(interaction=95))
    report = report_of(shots(9, 1))
    assert decide(Candidate(items=report.items, metrics=report.metrics), Policy(strict), None).gate.status == "failed"
    assert (
        decide(Candidate(items=report.items, metrics=report.metrics), Policy(strict, 90), None).gate.status == "passed"
    )


@given(st.integers(0, 12), st.integers(0, 12), st.integers(0, 4), st.integers(0, 1000))
def test_the_status_follows_from_the_counts_and_always_has_a_reason(passed, failed, excluded, tenths):
    gate = report_of(shots(passed, failed, excluded), min_score=tenths / 10).gate
    total = passed + failed + excluded
    if 1000 * passed < tenths * (passed + failed):
        assert gate.status == "failed"
    elif not passed + failed or 10 * excluded > total or 1000 * passed < tenths * total:
        assert gate.status == "incomplete"
    else:
        assert gate.status == "passed"
    assert gate.reasons


def test_a_run_without_screenshots_is_incomplete_even_at_a_threshold_of_zero():
    gate = report_of([], min_score=0).gate
    assert gate.status == "incomplete"
    assert "no screenshots" in gate.reasons[0]


def test_platform_exclusions_do_not_make_a_run_incomplete():
    assert report_of([shot("a"), shot("b", "excluded", cause="platform")]).gate.status == "passed"
    assert report_of([shot("a"), shot("b", "excluded", cause="system")]).gate.status == "incomplete"
    assert report_of(shots(4, excluded=1), max_unevaluated=0.5).gate.status == "passed"


def test_pending_items_leave_the_gate_open_unless_the_threshold_is_out_of_reach():
    assert report_of([shot("a"), reply("a", "pending")]).gate.status == "incomplete"
    lost = [shot("a"), reply("a", "pending"), reply("b", "failed")]
    assert "delivery can reach at most 50.0" in report_of(lost).gate.reasons[0]
    assert report_of(lost).gate.status == "failed"
    assert report_of(lost, waivers=(Waiver("known", case="b"),)).gate.status == "incomplete"


def test_an_ungated_metric_does_not_decide_but_some_metric_must():
    assert report_of([shot("a"), reply("a", "pending")], ungated=("delivery",)).gate.status == "passed"
    assert report_of([shot("a")], ungated=("interaction",)).gate.status == "incomplete"


@pytest.mark.parametrize("first_review", ["passed", "failed", "incomplete"])
def test_a_lower_threshold_cannot_pass_what_the_first_review_does_not(first_review):
    report = report_of(shots(1, 1))
    card = replace(scorecard_report().scorecard, first_review=first_review)
    assert (
        decide(
            Candidate(items=report.items, metrics=report.metrics, scorecard=card), Policy(min_score=0), None
        ).gate.status
        == first_review
    )


def test_the_limit_on_unevaluated_items_holds_for_each_metric_alone():
    replies = [reply(f"r{number}", "passed") for number in range(50)]
    gate = report_of([*shots(9, excluded=2), *replies]).gate
    assert (gate.status, "2 of 11 items of interaction" in gate.reasons[0]) == ("incomplete", True)


def test_one_turns_many_screenshots_do_not_hide_a_turn_that_has_none():
    assert report_of([*trials("a", "+" * 20), shot("b", "excluded")]).gate.status == "incomplete"


def test_a_run_with_over_half_of_its_turns_lost_to_the_platform_is_incomplete():
    lost = [shot(case, "excluded", cause="platform") for case in "bc"]
    assert report_of([*trials("a", "+++"), *lost]).gate.status == "incomplete"


def test_a_waiver_gives_back_only_its_screenshots_share_of_the_turn():
    items = [shot("a", "failed", device="one"), shot("a", device="two"), shot("b", "failed")]
    gate = report_of(items, waivers=(Waiver("known", case="a"),)).gate
    assert gate.reasons == ("interaction 25.0 is 50.0 with waivers, which is still below 80",)


def first_review(items, **fields):
    report = report_of(items)
    card = Scorecard(rating="excellent", first_review="passed", **fields)
    decision = decide(Candidate(items=report.items, metrics=report.metrics, scorecard=card), Policy(), None)
    return decision.gate.status, decision.scorecard.first_review, decision.scorecard.rating


def test_an_incomplete_run_never_passes_a_first_review():
    assert first_review(shots(9)) == ("passed", "passed", "excellent")
    assert first_review(shots(9, excluded=2)) == ("incomplete", "incomplete", None)
