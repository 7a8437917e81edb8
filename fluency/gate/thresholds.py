"""Each metric against its minimum score, and whether enough was evaluated to say."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from fluency.gate.outcomes import Outcome
from fluency.messages import Lang, say
from fluency.scoring import BANDS, as_written
from fluency.settings.gate import GateSettings
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.scores import Metric


def thresholds(metrics: Iterable[str], settings: GateSettings, min_score: float | None) -> dict[str, float]:
    """Of each gated metric: the flag, else the setting, else the platform's pass mark."""
    found: dict[str, float] = {}
    for key in METRIC_KEYS:
        if key in metrics and key not in settings.ungated:
            chosen = getattr(settings.min_score, key) if min_score is None else min_score
            found[key] = float(BANDS[key].passing if chosen is None else chosen)
    return found


def threshold_outcomes(
    items: Sequence[CheckItem], metrics: Mapping[str, Metric], minimums: Mapping[str, float], lang: Lang
) -> Iterator[Outcome]:
    for key, minimum in minimums.items():
        waived = sum(item.metric == key and item.waived is not None for item in items)
        yield _against(key, metrics[key], waived, minimum, lang)


def completeness_outcomes(items: Sequence[CheckItem], max_unevaluated: float, lang: Lang) -> Iterator[Outcome]:
    counted = [item for item in items if not (item.status == "excluded" and item.cause == "platform")]
    excluded = sum(item.status == "excluded" for item in counted)
    if excluded > as_written(max_unevaluated) * len(counted):
        limit = f"{max_unevaluated * 100:g}%"
        yield Outcome("incomplete", say("gate.unevaluated", lang, count=excluded, total=len(counted), limit=limit))


def _against(key: str, metric: Metric, waived: int, minimum: float, lang: Lang) -> Outcome:
    name = say(f"gate.metric-{key}", lang)
    words = {"metric": name, "minimum": f"{minimum:.10g}"}
    total = metric.passed + metric.failed + metric.pending
    if metric.pending:
        best = Fraction(100 * (metric.passed + metric.pending + waived), total)
        if best < as_written(minimum):
            return Outcome("failed", say("gate.cannot-reach", lang, score=_shown(best, minimum), **words))
        return Outcome("incomplete", say("gate.pending", lang, metric=name, count=metric.pending))
    if metric.exact is None:
        nothing = key == "interaction" and not metric.excluded
        return Outcome("incomplete", say("gate.no-screenshots" if nothing else "gate.unscored", lang, metric=name))
    score = Fraction(*metric.exact)
    gated = score + Fraction(100 * waived, total) if waived else score
    reached = gated >= as_written(minimum)
    code = ("gate.reaches" if reached else "gate.below") + ("-waived" if waived else "")
    reason = say(code, lang, score=_shown(score, minimum), gated=_shown(gated, minimum), **words)
    return Outcome("passed" if reached else "failed", reason)


def _shown(score: Fraction, minimum: float) -> str:
    """Rounded down, to as many decimals as the threshold has, so that the sentence reads true."""
    places = max(1, len(f"{Decimal(str(minimum)):f}".partition(".")[2]))
    return f"{Decimal(math.floor(score * 10**places)).scaleb(-places):f}"
