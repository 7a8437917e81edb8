from dataclasses import replace

import pytest

from fluency.gate.deciding import Candidate, Policy, decide
from fluency.settings.gate import Waiver
from tests.report.making import reply, report_of, shot, trials, wrong_page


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


def test_a_doubtful_new_failure_fails_unless_the_settings_excuse_it():
    now = [shot("a", "failed", doubtful=True)]
    assert against([shot("a")], now).gate.status == "failed"
    gate = against([shot("a")], now, fail_on_doubtful=False).gate
    assert (gate.status, gate.warnings) == ("passed", ("doubtful new failures, which only warn (1): a",))


@pytest.mark.parametrize("gone", [shot("b"), shot("b", "failed"), shot("a", device="Pixel"), shot("a", trial=2)])
def test_whatever_has_vanished_is_unjudged_until_it_is_waived(gone):
    before = [shot("a"), gone]
    assert against(before, [shot("a")]).gate.status == "incomplete"
    assert against(before, [shot("a")], waivers=(Waiver("retired", cause="vanished"),)).gate.status == "passed"
    assert against(before, [shot("a")], count_unjudged=False).gate.status == "passed"


def test_a_wrong_page_that_spreads_to_another_device_is_new():
    def on(*devices, **options):
        wrong = wrong_page("a", cause="error-page", device=devices[0], wrong_on=devices)
        return report_of([shot("a", device=each) for each in "xy"], wrong_pages=[wrong], min_score=0, **options)

    assert on("x", "y", baseline=on("x")).gate.status == "failed"
    assert on("y", baseline=on("x", "y")).gate.status == "passed"


def test_one_devices_known_or_waived_fault_does_not_cover_anothers():
    def with_y(**causes):
        return [wrong_page("a", cause="login-wall", device="x", wrong_on=("x", "y"), other_causes=causes)]

    items, waivers = [shot("a", device=each) for each in "xy"], (Waiver("known", cause="login-wall"),)
    assert report_of(items, wrong_pages=with_y(), waivers=waivers).gate.status == "passed"
    assert report_of(items, wrong_pages=with_y(y="error-page"), waivers=waivers).gate.status == "failed"
    before = report_of(items, wrong_pages=with_y())
    assert report_of(items, wrong_pages=with_y(y="error-page"), baseline=before, min_score=0).gate.status == "failed"


def test_a_wrong_page_is_fixed_only_once_it_has_been_read_again():
    wrong = wrong_page("a", cause="error-page", text=())
    before = report_of([shot("a", text=())], wrong_pages=[wrong])
    assert report_of([shot("a", text=None)], baseline=before).baseline.fixed == ()
    assert report_of([shot("a", text=())], baseline=before).baseline.fixed == (wrong.id,)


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
    gate = decide(
        Candidate(items=earlier.items, metrics=earlier.metrics, app_id="wx2", model_version=earlier.model_version),
        Policy(baseline=earlier),
        None,
    ).gate
    assert gate.warnings == ("the baseline is of the app wx1, and this run is of wx2",)


def test_a_run_never_replaces_its_own_baseline(cli, screens, tmp_path):
    page = (screens / "ok" / "menu.png", "--quick", "--out", "out")
    cli("check", *page)
    saved = (tmp_path / "out" / "report.json").read_bytes()
    assert cli("check", *page, "--baseline", "out/report.json").returncode == 2
    assert (tmp_path / "out" / "report.json").read_bytes() == saved
