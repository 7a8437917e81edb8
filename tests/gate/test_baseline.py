from dataclasses import replace

import pytest

from fluency.gate.deciding import Policy, decide
from tests.report.making import reply, report_of, shot, trials


def against(before, now, **options):
    return report_of(now, baseline=report_of(before), **{"min_score": 0, **options})


def test_items_are_sorted_into_new_known_and_fixed():
    before = [shot("broke"), shot("still", "failed"), shot("mended", "failed"), shot("fine"), shot("gone")]
    now = [shot("broke", "failed"), shot("still", "failed"), shot("mended"), shot("fine"), shot("added", "failed")]
    report = against(before, now)
    assert [item.change for item in report.items] == ["new", "known", "fixed", None, "new"]
    assert (report.baseline.new, report.baseline.vanished) == ((now[0].id, now[4].id), ("gone",))
    assert report.gate.reasons == ("new failures since the baseline (2): broke, added",)
    assert report.gate.warnings == ("cases in the baseline that this run lacks (1): gone",)


def test_known_failures_pass_on_changes_alone_but_thresholds_still_apply():
    items = [shot("a", "failed")]
    assert against(items, items).gate.status == "passed"
    assert against(items, items, min_score=None).gate.status == "failed"


def test_a_doubtful_new_failure_only_warns_by_default():
    now = [shot("a", "failed", doubtful=True)]
    gate = against([shot("a")], now).gate
    assert (gate.status, gate.warnings) == ("passed", ("doubtful new failures, which only warn (1): a",))
    assert against([shot("a")], now, fail_on_doubtful=True).gate.status == "failed"


def test_a_failure_that_could_not_be_evaluated_again_is_not_fixed():
    assert against([shot("a", "failed")], [shot("a", "excluded")]).baseline.fixed == ()


def test_a_lost_device_is_listed_but_a_metric_that_was_not_measured_is_not():
    lost = shot("a", "failed", device="Pixel")
    comparison = against([shot("a"), lost, reply("b", "failed")], [shot("a")]).baseline
    assert (comparison.vanished, comparison.vanished_items) == ((), (lost.id,))


def test_a_change_of_model_is_reported():
    earlier = report_of([shot("a")], model_version="0.5")
    assert "model changed from 0.5 to" in report_of([shot("a")], baseline=earlier).gate.warnings[0]


@pytest.mark.parametrize(
    ("before", "now", "changes"),
    [
        ("x++", "++x", [None, None, "known"]),
        ("x++", "x+x", ["known", None, "new"]),
        ("xx+", "+x+", ["fixed", "known", None]),
        ("+", "+x", [None, "new"]),
    ],
)
def test_trials_are_compared_by_pass_rate(before, now, changes):
    assert [item.change for item in against(trials("a", before), trials("a", now)).items] == changes


def test_a_new_failure_within_the_allowed_pass_rate_only_warns():
    assert against(trials("a", "+++"), trials("a", "+x+")).gate.status == "failed"
    assert against(trials("a", "+++"), trials("a", "+x+"), min_pass_rate=0.6).gate.status == "passed"


def test_a_changed_verdict_is_a_new_failure_and_a_changed_kind_of_pop_up_is_not():
    before = [shot("a", "failed")]
    assert against(before, [shot("a", "failed", verdict="black", cause="black")]).items[0].change == "new"
    assert against(before, [shot("a", "failed", cause="promo")]).items[0].change == "known"


def test_a_changed_verdict_is_new_in_a_flaky_case_too():
    now = [shot("a"), shot("a", "failed", trial=2, verdict="blank", cause="white")]
    assert against(trials("a", "x+"), now).items[1].change == "new"


def test_another_apps_baseline_is_named():
    earlier = replace(report_of([shot("a")]), app_id="wx1")
    arguments = {"model_version": earlier.model_version, "today": None, "app_id": "wx2"}
    gate = decide(earlier.items, earlier.metrics, Policy(baseline=earlier), **arguments).gate
    assert gate.warnings == ("the baseline is of the app wx1, and this run is of wx2",)


def test_replacing_the_baseline_is_warned_of(cli, screens):
    page = (screens / "ok" / "menu.png", "--quick", "--out", "out")
    assert "replaces the baseline" not in cli("check", *page).stderr
    assert "replaces the baseline" in cli("check", *page, "--baseline", "out/report.json").stderr
