from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency import scoring
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.scores import Metric

# Written out again, so that a slip in the scorer's own table shows.
MARKS = {"delivery": (80, 95), "interaction": (80, 95), "quality": (80, 95), "coverage": (60, 90)}
ORDER = ["insufficient", "needs-work", "excellent"]
EQUAL = dict.fromkeys(METRIC_KEYS, 1)

keys = st.sampled_from(METRIC_KEYS)
counts = st.integers(0, 40)
shares = st.fractions(0, 1, max_denominator=1000)
weights = st.integers(1, 100).map(lambda number: number / 100)
near_a_mark = st.builds(
    lambda mark, step: mark + Fraction(step, 10_000), st.sampled_from([60, 80, 90, 95]), st.integers(-2, 2)
)
four_scores = st.fixed_dictionaries(dict.fromkeys(METRIC_KEYS, near_a_mark | st.fractions(0, 100)))


def counted(key="delivery", **statuses):
    item = {status: CheckItem(id="x", metric=key, indicator="text", status=status) for status in statuses}
    return scoring.score_items(key, [item[status] for status, count in statuses.items() for _ in range(count)])


def metrics(scores):
    return {key: scoring.with_score(key, Metric(), Fraction(score)) for key, score in scores.items()}


@given(keys, st.sampled_from([0, 1]), st.integers(1, 30), counts)
def test_a_mark_is_reached_exactly_on_it_and_missed_by_one_item(key, band, scale, excluded):
    mark = MARKS[key][band]
    passed, failed = mark * scale, (100 - mark) * scale
    on, below = (counted(key, passed=passed - miss, failed=failed + miss, excluded=excluded) for miss in (0, 1))
    assert (on.score, on.rating) == (mark, ORDER[band + 1])
    assert below.score < mark
    assert below.rating == ORDER[band]


@given(counts, counts, counts, counts)
def test_exclusions_are_counted_and_change_nothing_else(passed, failed, pending, excluded):
    without, among = (counted(passed=passed, failed=failed, pending=pending, excluded=n) for n in (0, excluded))
    assert (among.score, among.rating, among.range) == (without.score, without.rating, without.range)
    assert among.excluded == excluded


@given(counts)
def test_nothing_evaluated_has_no_score(excluded):
    metric = counted(excluded=excluded)
    assert (metric.score, metric.rating, metric.range) == (None, None, None)


@given(counts, counts, counts, counts, counts)
def test_however_pending_items_end_the_score_falls_in_their_range(passed, failed, will_pass, will_fail, will_go):
    early = counted(passed=passed, failed=failed, pending=will_pass + will_fail + will_go + 1)
    final = counted(passed=passed + will_pass + 1, failed=failed + will_fail, excluded=will_go)
    assert (early.score, early.rating) == (None, None)
    assert early.range[0] <= final.score <= early.range[1]


@given(keys, near_a_mark | st.fractions(0, 100))
def test_the_shown_score_is_rounded_down_and_rates_as_the_exact_one(key, score):
    shown = Fraction(str(scoring.shown(score)))
    assert 0 <= score - shown < Fraction(1, 10)
    assert scoring.rate(key, shown) == scoring.rate(key, score)


@given(four_scores)
def test_a_first_review_needs_all_four_marks_and_the_worst_metric_rates_the_whole(scores):
    card = metrics(scores)
    reached = all(scores[key] >= MARKS[key][0] for key in MARKS)
    assert scoring.first_review_result(card) == ("passed" if reached else "failed")
    assert scoring.overall_rating(card) == min((metric.rating for metric in card.values()), key=ORDER.index)


@given(four_scores, keys)
def test_an_unscored_metric_lets_the_whole_fail_but_never_pass(scores, unscored):
    card = metrics(scores) | {unscored: Metric()}
    fails = any(scores[key] < MARKS[key][0] for key in MARKS if key != unscored)
    assert scoring.first_review_result(card) == ("failed" if fails else "incomplete")
    assert scoring.composite(card, EQUAL) is None


@pytest.mark.parametrize(("failed", "result"), [(2, "incomplete"), (3, "failed")])
def test_pending_items_fail_a_review_only_when_they_cannot_save_it(failed, result):
    card = metrics(dict.fromkeys(METRIC_KEYS, 100)) | {"delivery": counted(failed=failed, pending=10 - failed)}
    assert scoring.first_review_result(card) == result


@given(four_scores, st.fixed_dictionaries(dict.fromkeys(METRIC_KEYS, weights)))
def test_the_composite_lies_between_its_metrics(scores, weighed):
    composite = scoring.composite(metrics(scores), weighed)
    assert scoring.shown(min(scores.values())) <= composite <= scoring.shown(max(scores.values()))


def test_a_metric_of_no_weight_is_left_out_of_the_composite():
    card = metrics({"delivery": 100, "interaction": 70, "quality": 0}) | {"coverage": Metric()}
    assert scoring.composite(card, {"delivery": 2, "interaction": 1, "quality": 0, "coverage": 0}) == 90


def test_the_specifications_coverage_example_gives_what_its_formula_does():
    assert scoring.score_coverage([(0.9, 0.32), (0.85, 0.25)]).score == 87.8


@given(st.sampled_from([(0.6, "needs-work"), (0.9, "excellent")]), weights, weights)
def test_coverage_on_a_mark_reaches_it_under_any_weights(case, first, second):
    share, rating = case
    assert scoring.score_coverage([(share, first), (share, second)]).rating == rating


@given(shares, shares, st.integers(1, 99), st.integers(1, 99))
def test_only_the_ratio_of_coverage_weights_counts(one, other, first, second):
    as_shares = scoring.score_coverage([(one, first / 100), (other, second / 100)])
    assert as_shares == scoring.score_coverage([(other, second), (one, first)])


def turn(number, results):
    fields = {"metric": "interaction", "indicator": "fluency", "case": "c", "turn": number}
    return [CheckItem(id=f"{number}:{trial}", status=status, **fields) for trial, status in enumerate(results)]


@given(st.lists(st.lists(st.sampled_from(["passed", "failed"]), min_size=1, max_size=5), min_size=1), st.integers(2, 5))
def test_each_turn_weighs_one_however_many_screenshots_it_has(turns, copies):
    def exact(turns):
        items = [item for number, results in enumerate(turns, 1) for item in turn(number, results)]
        return Fraction(*scoring.score_items("interaction", items).exact)

    assert exact(turns) == 100 * sum(Fraction(each.count("passed"), len(each)) for each in turns) / len(turns)
    assert exact([turns[0] * copies + ["excluded"], *turns[1:]]) == exact(turns)
