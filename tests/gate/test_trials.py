from fluency.settings.gate import Waiver
from fluency.values.report import Trials
from tests.report.making import report_of, shot, shots, trials


def test_a_case_that_passes_some_trials_is_named_as_flaky():
    items = [*trials("order", "+x+.", device="iPhone"), *trials("order", "++", device="Pixel"), *trials("pay", "xx")]
    gate = report_of(items, min_score=0, max_unevaluated=1).gate
    assert gate.flaky == (Trials(name="order / iPhone", case="order", passed=2, total=3),)
    assert (gate.status, gate.warnings) == ("passed", ("flaky cases (1): order / iPhone (2 of 3 passed)",))


def test_failing_on_one_device_only_is_not_flaky():
    assert report_of([shot("a", device="iPhone"), shot("a", "failed", device="Pixel")]).gate.flaky == ()


def test_a_case_below_the_pass_rate_fails_the_gate():
    items = [*shots(passed=20, failed=1), *trials("order", "+x+++")]
    assert report_of(items, min_pass_rate=0.8).gate.status == "passed"
    assert report_of(items, min_pass_rate=0.81).gate.reasons == ("pass rate below 81%: order (4 of 5 passed)",)


def test_a_waiver_lifts_the_pass_rate():
    gate = report_of(trials("order", "+x"), min_pass_rate=1, waivers=(Waiver("known", case="order"),)).gate
    assert gate.status == "passed"
