"""A run passes only if it would pass with everything unjudged counted as failed."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fluency.gate.deciding import Candidate, Policy, decide
from fluency.scoring import score_items
from fluency.settings.gate import GateSettings, Veto, Waiver
from fluency.values.run import LedgerRow
from fluency.values.scores import Scorecard
from tests.report.making import report_of, shot, shots, wrong_page


def status(items, policy=None, **fields):
    run = Candidate(items=items, metrics={"interaction": score_items("interaction", items)}, **fields)
    return decide(run, policy or Policy(), None).gate.status


def test_one_unjudged_page_holds_back_a_run_that_only_just_passes():
    gate = report_of(shots(8, 2, 1)).gate
    assert gate.status == "incomplete"
    assert "With those counted as failed, interaction 72.7 is below 80" in gate.reasons[0]
    assert report_of(shots(10, 1, 1)).gate.status == "passed"


def test_an_unjudged_page_might_be_a_wrong_one():
    wrong = [wrong_page(f"passed-{number}", cause="error-page") for number in range(2)]
    assert report_of(shots(10), wrong_pages=wrong).gate.status == "passed"
    assert report_of(shots(10, excluded=1), wrong_pages=wrong).gate.status == "incomplete"


def test_a_waiver_and_a_setting_each_let_an_unjudged_page_go():
    assert report_of(shots(8, 2, 1), waivers=(Waiver("no rig yet", case="excluded-0"),)).gate.status == "passed"
    assert report_of(shots(8, 2, 1), count_unjudged=False).gate.status == "passed"


def test_unread_input_makes_a_flawless_run_incomplete():
    assert status(shots(50), ledger=[LedgerRow("farm/run.json", "unread")]) == "incomplete"
    assert status(shots(50), ledger=[LedgerRow("farm/log.txt", "no-page")]) == "passed"


def test_a_lower_threshold_does_not_let_unjudged_pages_pass_a_first_review():
    card = Scorecard(rating="needs-work", first_review="passed")
    assert status(shots(8, 2, 1), Policy(min_score=0), scorecard=card) == "incomplete"


@pytest.mark.parametrize(("result", "expected"), [("failed", "failed"), ("excluded", "incomplete")])
def test_a_must_pass_case_is_a_veto(result, expected):
    assert status([*shots(49), shot("pay", result, tags=("must-pass",))]) == expected


def test_a_challenge_case_decides_nothing():
    hard = [shot(case, result, tags=("challenge",)) for case, result in (("x", "failed"), ("y", "excluded"))]
    strict = Policy(GateSettings(veto=Veto(verdicts=("blocked",))), 100, report_of(shots(1)))
    assert status([*shots(1), *hard], strict) == "passed"


RESULTS = {
    "good": {},
    "blocked": {"status": "failed"},
    "black": {"status": "failed", "verdict": "black", "cause": "black"},
    "lost": {"status": "excluded"},
    "platform": {"status": "excluded", "cause": "platform"},
}
SLOTS = [(case, device, trial) for case in "abcdef" for device in "xy" for trial in (1, 2)]
runs = st.lists(st.sampled_from(["good"] * 20 + [*RESULTS, "wrong"]), min_size=len(SLOTS), max_size=len(SLOTS)).map(
    lambda results: dict(zip(SLOTS, results, strict=True))
)
policies = st.builds(
    GateSettings,
    max_unevaluated=st.sampled_from([0.1, 0.5, 1]),
    min_pass_rate=st.sampled_from([None, 0.5, 1]),
    veto=st.sampled_from([Veto(), Veto(verdicts=("black",)), Veto(cases=("a",))]),
    waivers=st.sampled_from([(), (Waiver("known", case="b"),), (Waiver("known", cause="dialog"),)]),
)


def reported(run, **options):
    items = [shot(case, device=d, trial=t, **RESULTS.get(result, {})) for (case, d, t), result in run.items()]
    wrong_on = {}
    for (case, device, _), result in run.items():
        if result == "wrong":
            wrong_on[case] = (*wrong_on.get(case, ()), device)
    wrong = [replace(wrong_page(c, cause="error-page"), device=on[0], wrong_on=on) for c, on in wrong_on.items()]
    return report_of(items, wrong_pages=wrong, **options)


@settings(max_examples=300)
@given(runs, st.none() | runs, policies, st.sampled_from([None, 0, 90]), st.sampled_from(SLOTS), st.booleans())
def test_damaging_or_removing_a_picture_never_turns_the_gate_into_a_pass(run, before, policy, minimum, slot, remove):
    options = {**vars(policy), "min_score": minimum, "baseline": before and reported(before)}
    # Only what a baseline names can be missed.
    harmed = {each: run[each] for each in run if each != slot} if remove and before else {**run, slot: "lost"}
    if run[slot] != "platform" and not (remove and before and before[slot] == "platform"):
        assert reported(harmed, **options).gate.status != "passed" or reported(run, **options).gate.status == "passed"
