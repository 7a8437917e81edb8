from hypothesis import given
from hypothesis import strategies as st

from fluency.metrics.accuracy import confusion, rate, rates


def test_the_interval_is_wilsons():
    assert rate(8, 10).interval == (49.0, 94.3)
    assert rate(0, 20).interval == (0.0, 16.1)


@given(st.integers(0, 5000), st.integers(0, 5000))
def test_the_interval_holds_the_rate_and_stays_within_0_and_100(hits, misses):
    result = rate(hits, hits + misses)
    if hits + misses:
        assert 0 <= result.interval[0] <= result.percent <= result.interval[1] <= 100
    else:
        assert (result.percent, result.interval) == (None, None)


def test_a_fault_is_found_only_under_its_own_name_and_any_fault_on_ok_is_a_false_alarm():
    pairs = [("blocked", "blank"), ("blocked", "blocked"), ("black", "blank"), ("ok", "black"), ("ok", "ok")]
    found = {name: (each.count, each.total) for name, each in rates(confusion(pairs)).items()}
    assert found == {"blocked_found": (1, 2), "blank_or_black_found": (1, 1), "false_alarms": (1, 2)}
