"""How often the checker is right: the confusion table and its rates."""

import math
from collections import Counter
from collections.abc import Iterable

from fluency.values.causes import LABELS, Label
from fluency.values.evaluation import Rate

Confusion = dict[Label, dict[Label, int]]

# Each rate names its labels, and then the verdicts that count towards it.
RATES: dict[str, tuple[tuple[Label, ...], tuple[Label, ...]]] = {
    "blocked_found": (("blocked",), ("blocked",)),
    "blank_or_black_found": (("blank", "black"), ("blank", "black")),
    "false_alarms": (("ok",), ("blocked", "blank", "black")),
}
_Z_95 = 1.959964


def confusion(pairs: Iterable[tuple[Label, Label]]) -> Confusion:
    """Count pairs of a label and a verdict."""
    count = Counter(pairs)
    return {label: {verdict: count[label, verdict] for verdict in LABELS} for label in LABELS}


def rates(table: Confusion) -> dict[str, Rate]:
    return {
        name: rate(
            sum(table[label][verdict] for label in labels for verdict in verdicts),
            sum(sum(table[label].values()) for label in labels),
        )
        for name, (labels, verdicts) in RATES.items()
    }


def rate(count: int, total: int) -> Rate:
    """Wilson's interval stays honest at 0 of 20 and at 20 of 20."""
    if not total:
        return Rate(0, 0, None, None)
    middle = (count + _Z_95**2 / 2) / (total + _Z_95**2)
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4) / (total + _Z_95**2)
    interval = (round(100 * max(0.0, middle - reach), 1), round(100 * (middle + reach), 1))
    return Rate(count, total, round(100 * count / total, 1), interval)
