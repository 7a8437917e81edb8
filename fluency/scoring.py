"""The platform's arithmetic: check items to scores and ratings, in exact fractions."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from fluency.values.items import CheckItem, MetricKey
from fluency.values.scores import Metric, Rating


class Bands(NamedTuple):
    passing: int
    top: int


# From WeChat's 「评测报告及指标说明」. They have changed before, so they stand only here.
BANDS: Mapping[MetricKey, Bands] = {
    "delivery": Bands(80, 95),
    "interaction": Bands(80, 95),
    "quality": Bands(80, 95),
    "coverage": Bands(60, 90),
}


def as_written(number: float | Fraction) -> Fraction:
    """0.32 as 32/100, not as the nearest binary fraction."""
    return Fraction(str(number))


def shown(score: Fraction) -> float:
    """Rounded down, so that 79.96 does not read as a passing 80.0."""
    return math.floor(score * 10) / 10


def rate(key: MetricKey, score: Fraction) -> Rating:
    if score >= BANDS[key].top:
        return "excellent"
    return "needs-work" if score >= BANDS[key].passing else "insufficient"


def with_score(key: MetricKey, metric: Metric, score: Fraction) -> Metric:
    return replace(metric, score=shown(score), rating=rate(key, score), exact=(score.numerator, score.denominator))


def turn_of(item: CheckItem) -> Hashable:
    """Shards may use one case's name for different queries, and those are different turns."""
    return (item.case, item.turn, item.query) if item.case else item.id


def share(items: Sequence[CheckItem], test: Callable[[CheckItem], bool]) -> Fraction:
    """The weight of the items that pass `test`, from 0 to 1.

    The platform takes one screenshot a turn, so a turn's screenshots share a weight of one. Other items weigh one.
    """
    groups: dict[Hashable, list[bool]] = defaultdict(list)
    for item in items:
        groups[turn_of(item) if item.metric == "interaction" else item.id].append(test(item))
    return sum((Fraction(sum(group), len(group)) for group in groups.values()), Fraction()) / max(1, len(groups))


def score_items(key: MetricKey, items: Iterable[CheckItem]) -> Metric:
    """Passed over evaluated items of one metric. Exclusions leave the denominator."""
    own = [item for item in items if item.metric == key]
    count = Counter(item.status for item in own)
    metric = Metric(
        passed=count["passed"], failed=count["failed"], excluded=count["excluded"], pending=count["pending"]
    )
    counted = [item for item in own if item.status != "excluded"]
    if not counted:
        return metric
    lowest = 100 * share(counted, lambda item: item.status == "passed")
    if metric.pending:
        highest = 100 * share(counted, lambda item: item.status != "failed")
        return replace(metric, range=(shown(lowest), shown(highest)))
    return with_score(key, metric, lowest)


def score_coverage(features: Sequence[tuple[float | Fraction, float]]) -> Metric:
    """From each top feature's covered share and its weight."""
    scores = [(100 * as_written(share), as_written(weight)) for share, weight in features]
    return with_score("coverage", Metric(), _weighted_mean(scores))


def composite(metrics: Mapping[MetricKey, Metric], weights: Mapping[str, float]) -> float | None:
    """综合评分. It decides nothing, and is unknown while a metric that it weighs is."""
    weighed = [(metrics[key].exact, as_written(weights[key])) for key in BANDS if weights[key]]
    known = [(Fraction(*exact), weight) for exact, weight in weighed if exact]
    return shown(_weighted_mean(known)) if len(known) == len(weighed) else None


def overall_rating(metrics: Mapping[MetricKey, Metric]) -> Rating | None:
    """The worst metric's. While one is unscored, the whole can fail but never pass."""
    if any(_must_fail(key, metrics[key]) for key in BANDS):
        return "insufficient"
    ratings = {metrics[key].rating for key in BANDS}
    return None if None in ratings else "needs-work" if "needs-work" in ratings else "excellent"


def first_review_result(metrics: Mapping[MetricKey, Metric]) -> Literal["passed", "failed", "incomplete"]:
    """通过 needs all four pass marks."""
    rating = overall_rating(metrics)
    return "incomplete" if rating is None else "failed" if rating == "insufficient" else "passed"


def _weighted_mean(scores: Sequence[tuple[Fraction, Fraction]]) -> Fraction:
    return sum((score * weight for score, weight in scores), Fraction()) / sum(weight for _, weight in scores)


def _must_fail(key: MetricKey, metric: Metric) -> bool:
    # Pass marks are whole numbers, so rounding the range down never moves it across one.
    return metric.rating == "insufficient" or (metric.range is not None and metric.range[1] < BANDS[key].passing)
