"""The platform's arithmetic: check items to scores and ratings, in exact fractions."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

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


def shown(score: Fraction) -> float:
    """Rounded down, so that 79.96 does not read as a passing 80.0."""
    return math.floor(score * 10) / 10


def rate(key: MetricKey, score: Fraction) -> Rating:
    if score >= BANDS[key].top:
        return "excellent"
    return "needs-work" if score >= BANDS[key].passing else "insufficient"


def with_score(key: MetricKey, metric: Metric, score: Fraction) -> Metric:
    return replace(metric, score=shown(score), rating=rate(key, score), exact=(score.numerator, score.denominator))


def score_items(key: MetricKey, items: Iterable[CheckItem]) -> Metric:
    """Passed over evaluated items of one metric. Exclusions leave the denominator."""
    count = Counter(item.status for item in items if item.metric == key)
    metric = Metric(
        passed=count["passed"], failed=count["failed"], excluded=count["excluded"], pending=count["pending"]
    )
    total = metric.passed + metric.failed + metric.pending
    if not total:
        return metric
    lowest = Fraction(100 * metric.passed, total)
    if metric.pending:
        return replace(metric, range=(shown(lowest), shown(Fraction(100 * (total - metric.failed), total))))
    return with_score(key, metric, lowest)
