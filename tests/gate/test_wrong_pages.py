"""Turns that reached no page, from a run on disk to the gate."""

import json
import shutil
import tomllib
from dataclasses import asdict
from datetime import date

import pytest

import fluency
from fluency.gate.waivers import offered_waiver

GOOD = {"shots": [{"file": "ok.png"}]}
NO_CARD = {"card": None}
DEAD_CARD = {"shots": [{"file": "ok.png", "evidence": {"fault": "dead-card"}}]}


@pytest.fixture
def check(screens, tmp_path, monkeypatch):
    """Check a run of one case a turn."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(screens / "ok" / "menu.png", "ok.png")
    shutil.copy(screens / "blank" / "white.png", "white.png")

    def run(*turns, toml="", **options):
        cases = [{"id": f"c{number}", "turns": [turn]} for number, turn in enumerate(turns)]
        (tmp_path / "run.json").write_text(json.dumps({"cases": cases}))
        (tmp_path / "fluency.toml").write_text(toml, encoding="utf-8")
        return fluency.check("run.json", quick=True, **options)

    return run


def stored(report, tmp_path, **changes):
    (tmp_path / "base.json").write_text(json.dumps({**asdict(report), **changes}))
    return tmp_path / "base.json"


@pytest.mark.parametrize(("turn", "cause"), [(NO_CARD, "no-card"), (DEAD_CARD, "dead-card")])
def test_a_turn_with_no_page_is_a_wrong_page_and_leaves_the_interaction_score(check, turn, cause):
    report = check(GOOD, turn)
    (wrong,) = report.wrong_pages
    assert (wrong.id, wrong.metric, wrong.indicator, wrong.status) == ("page:c1:1", "delivery", "page", "failed")
    assert (wrong.cause, len(report.items), report.metrics["interaction"].score) == (cause, 1, 100)
    assert report.gate.status == "failed"


def test_a_quick_check_says_what_it_did_not_look_for(check):
    (warning,) = check(GOOD).warnings
    assert "error pages, login walls and broken data" in warning
    assert not fluency.check("run.json").warnings


def test_wrong_pages_are_held_to_deliverys_threshold(check):
    turns = [GOOD] * 4 + [NO_CARD]
    assert check(*turns).gate.status == "passed"
    assert check(*turns, toml="gate.min_score.delivery = 81").gate.status == "failed"
    assert check(*turns, min_score=81).gate.status == "failed"
    assert check(*turns, toml='gate.veto.cases = ["c4"]').gate.status == "failed"
    assert check(GOOD, NO_CARD, toml='gate.ungated = ["delivery"]').gate.status == "passed"


def test_an_answer_from_the_knowledge_base_needs_no_card(check):
    assert check(GOOD, {**NO_CARD, "knowledge_only": True}).wrong_pages == ()


def test_a_waiver_as_the_first_release_offered_it_still_covers_a_dead_card(check):
    report = check(GOOD, DEAD_CARD, toml='[[gate.waivers]]\ncase = "c1"\ncause = "dead-card"\nreason = "known"')
    assert (report.gate.status, report.wrong_pages[0].waived) == ("passed", "known")


def test_the_offered_waiver_covers_a_wrong_page(check):
    offer = offered_waiver(check(GOOD, DEAD_CARD).wrong_pages[0], date.today())
    assert tomllib.loads(offer)
    assert check(GOOD, DEAD_CARD, toml=offer).gate.status == "passed"


def test_a_dead_card_that_the_first_release_listed_among_its_screenshots_is_known(check, tmp_path):
    earlier = check(GOOD, GOOD)
    items = [asdict(item) for item in earlier.items]
    items[1] |= {"status": "failed", "verdict": None, "cause": "dead-card"}
    report = check(GOOD, DEAD_CARD, min_score=0, baseline=stored(earlier, tmp_path, items=items))
    assert (report.gate.status, report.baseline.known, report.gate.warnings) == ("passed", ("page:c1:1",), ())


def test_a_wrong_page_is_new_then_known_then_fixed(check, tmp_path):
    new = check(GOOD, NO_CARD, min_score=0, baseline=stored(check(GOOD, GOOD), tmp_path))
    assert (new.gate.status, new.baseline.new) == ("failed", ("page:c1:1",))
    assert check(GOOD, NO_CARD, min_score=0, baseline=stored(new, tmp_path)).gate.status == "passed"
    assert check(GOOD, DEAD_CARD, min_score=0, baseline=stored(new, tmp_path)).gate.status == "failed"
    assert check(GOOD, GOOD, baseline=stored(new, tmp_path)).baseline.fixed == ("page:c1:1",)


@pytest.mark.parametrize("fault", ["Crash", "HTTP_ERROR", "anr", 500, {"code": 1}, True])
def test_whatever_a_rig_calls_its_fault_it_is_no_pass(check, fault):
    assert check({"shots": [{"file": "ok.png", "evidence": {"fault": fault}}]}).items[0].status == "failed"


def test_a_page_that_was_judged_and_has_no_screenshot_is_not_evaluated(check):
    assert check(GOOD, {"page_valid": True}).gate.status == "incomplete"
