"""Each metric against its minimum score."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from fluency.gate.outcomes import METRIC_NAMES, Outcome
from fluency.messages import Text
from fluency.scoring import BANDS, as_written, share
from fluency.settings.gate import GateSettings
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.scores import Metric

REACHES = Text("{metric} {score} reaches {minimum}", "{metric} {score} 分，达到 {minimum} 分")
BELOW = Text("{metric} {score} is below {minimum}", "{metric} {score} 分，低于 {minimum} 分")
REACHES_WAIVED = Text(
    "{metric} {score} is {gated} with waivers, which reaches {minimum}",
    "{metric} {score} 分，计入豁免后为 {gated} 分，达到 {minimum} 分",
)
BELOW_WAIVED = Text(
    "{metric} {score} is {gated} with waivers, which is still below {minimum}",
    "{metric} {score} 分，计入豁免后为 {gated} 分，仍低于 {minimum} 分",
)
UNSCORED = Text("{metric} is not scored: nothing was evaluated", "{metric}没有得分：没有可评估的内容")
NO_SCREENSHOTS = Text("{metric} is not scored: no screenshots were found", "{metric}没有得分：没有找到截图")
CANNOT_REACH = Text(
    "{metric} can reach at most {score}, below {minimum}, even if every pending item passes",
    "即使待判定的检查项全部通过，{metric}最高也只有 {score} 分，低于 {minimum} 分",
)
PENDING = Text(
    "{metric} is not scored while items await a judgement ({count})",
    "{metric}还有 {count} 个检查项待判定，暂无得分",
)
FRACTION = Text(
    "scores run from 0 to 100, so a minimum of {minimum} fails almost nothing; did you mean {percent}?",
    "得分范围是 0 到 100，最低分 {minimum} 几乎不起作用；是否应为 {percent}？",
)


def minimum_scores(metrics: Collection[str], settings: GateSettings, min_score: float | None) -> dict[str, float]:
    """Give each gated metric its threshold: the flag's, else the setting's, else the platform's pass mark."""
    found: dict[str, float] = {}
    for key in METRIC_KEYS:
        if key in metrics and key not in settings.ungated:
            chosen = getattr(settings.min_score, key) if min_score is None else min_score
            found[key] = float(BANDS[key].passing if chosen is None else chosen)
    return found


def threshold_outcomes(
    items: Sequence[CheckItem], metrics: Mapping[str, Metric], minimums: Mapping[str, float]
) -> Iterator[Outcome]:
    for key, minimum in minimums.items():
        if key in metrics:
            yield _against(key, metrics[key], [item for item in items if item.metric == key], minimum)
        if key in metrics and 0 < minimum < 1:
            yield Outcome("warning", FRACTION(minimum=f"{minimum:.10g}", percent=f"{100 * minimum:.10g}"))


def _against(key: str, metric: Metric, items: Sequence[CheckItem], minimum: float) -> Outcome:
    name = METRIC_NAMES[key]()
    words = {"metric": name, "minimum": f"{minimum:.10g}"}
    counted = [item for item in items if item.status != "excluded"]
    if pending := sum(item.status == "pending" for item in counted):
        best = 100 * share(counted, lambda item: item.status != "failed" or item.waived is not None)
        if best < as_written(minimum):
            return Outcome("failed", CANNOT_REACH(score=shown_against(best, minimum), **words))
        return Outcome("incomplete", PENDING(metric=name, count=pending))
    if counted:
        score = 100 * share(counted, lambda item: item.status == "passed")
    elif key == "coverage" and metric.exact:
        score = Fraction(*metric.exact)
    else:
        nothing = key == "interaction" and not (metric.passed or metric.failed or metric.excluded)
        return Outcome("incomplete", (NO_SCREENSHOTS if nothing else UNSCORED)(metric=name))
    waived = 100 * share(counted, lambda item: item.waived is not None)
    words |= {"score": shown_against(score, minimum), "gated": shown_against(score + waived, minimum)}
    if score + waived >= as_written(minimum):
        return Outcome("passed", (REACHES_WAIVED if waived else REACHES)(**words))
    return Outcome("failed", (BELOW_WAIVED if waived else BELOW)(**words))


def shown_against(score: Fraction, minimum: float) -> str:
    """Round down to as many decimals as the threshold has, so that the sentence reads true."""
    places = max(1, len(f"{Decimal(str(minimum)):f}".partition(".")[2]))
    return f"{Decimal(math.floor(score * 10**places)).scaleb(-places):f}"
