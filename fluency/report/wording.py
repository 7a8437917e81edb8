"""The phrases that several formats share, and the order in which they list items."""

from collections.abc import Iterator

from fluency.gate.outcomes import item_name
from fluency.messages import Lang, Text, common, say
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.report import Report
from fluency.values.scores import ApiTiming, FeatureCoverage, Finding, Metric

UNSCORED = Text("not scored", "暂无得分")
RANGE = Text("between {low:.1f} and {high:.1f}", "将在 {low:.1f} 至 {high:.1f} 之间")
OVERALL = Text("Overall rating", "总体评级")
FIRST_REVIEW = Text("First review", "首次评测")
BASELINE_COUNTS = Text(
    "{new} new, {known} known, {fixed} fixed, {vanished} vanished",
    "新增 {new} 项，已知 {known} 项，已修复 {fixed} 项，消失的用例 {vanished} 个",
)
NO_RULE = Text("not scored", "不计分")
RULE = Text("rule {number}", "规则 {number}")
TIMING = Text(
    "calls {calls}, median {median}, slowest {slowest}, timed out {late}",
    "调用 {calls} 次，中位数 {median}，最慢 {slowest}，超时 {late} 次",
)
FEATURE = Text("{coverage} covered, weight {weight}", "覆盖率 {coverage}，权重 {weight}")
FEATURE_MISSING = Text("{text}; missing: {missing}", "{text}；未覆盖：{missing}")


def word(prefix: str, code: str, lang: Lang) -> str:
    """A code in words. One from a later release stands for itself."""
    try:
        return say(f"{prefix}-{code}", lang)
    except KeyError:
        return code


def ordered_metrics(report: Report) -> list[tuple[str, Metric]]:
    """In the specification's order."""
    return [(key, report.metrics[key]) for key in METRIC_KEYS if key in report.metrics]


def score_text(metric: Metric, lang: Lang) -> str:
    return UNSCORED().text(lang) if metric.score is None else f"{metric.score:.1f}"


def rating_text(metric: Metric, lang: Lang) -> str:
    """The rating or, while items are pending, the range in which the score can still fall."""
    if metric.range:
        return RANGE(low=metric.range[0], high=metric.range[1]).text(lang)
    return word("common.rating", metric.rating, lang) if metric.rating else ""


def counts_text(metric: Metric, lang: Lang) -> str:
    counts = {"passed": metric.passed, "failed": metric.failed, "pending": metric.pending, "excluded": metric.excluded}
    parts = [say(f"report.count-{status}", lang, count=count) for status, count in counts.items() if count]
    return common.REPORT_COMMA().text(lang).join(parts)


def overall(report: Report) -> Iterator[tuple[str, str]]:
    """A scorecard's results over all four metrics, as label and value."""
    card, lang = report.scorecard, report.lang
    if card is None:
        return
    unscored = UNSCORED().text(lang)
    yield common.COMPOSITE().text(lang), unscored if card.composite is None else f"{card.composite:.1f}"
    yield OVERALL().text(lang), word("common.rating", card.rating, lang) if card.rating else unscored
    if card.first_review:
        yield FIRST_REVIEW().text(lang), word("report.first-review", card.first_review, lang)


def baseline_text(report: Report) -> str | None:
    if (earlier := report.baseline) is None:
        return None
    counts = {name: len(getattr(earlier, name)) for name in ("new", "known", "fixed", "vanished")}
    return BASELINE_COUNTS(**counts).text(report.lang)


def failures(report: Report) -> list[CheckItem]:
    """What stops the gate comes first, and what was waived last."""

    def urgency(item: CheckItem) -> tuple[bool, ...]:
        return item.waived is not None, not item.vetoed, item.change == "known", not item.screenshot, item.doubtful

    return sorted(with_status(report, "failed"), key=urgency)


def with_status(report: Report, status: str) -> list[CheckItem]:
    return [item for item in report.items if item.status == status]


def doubtful_passes(report: Report) -> list[CheckItem]:
    return [item for item in with_status(report, "passed") if item.doubtful]


def fixed_titles(report: Report) -> list[str]:
    return [title(item, report.lang) for item in report.items if item.change == "fixed"]


def is_loose(item: CheckItem) -> bool:
    """A picture that is its own case, so that its file name says it all."""
    return bool(item.screenshot and item.case in (item.screenshot, item.screenshot.rpartition(".")[0]))


def title(item: CheckItem, lang: Lang) -> str:
    loose = item.indicator == "fluency" and is_loose(item)
    return item.screenshot if loose and item.screenshot else item_name(item).text(lang)


def kind(item: CheckItem, lang: Lang) -> str:
    """The verdict; without one, why a screenshot has none, or what was checked."""
    if item.verdict:
        return word("common.verdict", item.verdict, lang)
    if item.cause and (item.status == "excluded" or item.indicator == "fluency"):
        return item.cause
    return word("common.metric", item.metric, lang)


def marks(item: CheckItem, lang: Lang) -> dict[str, str]:
    """What the checker's doubt and the gate add to an item, by code."""
    codes = (item.vetoed and "vetoed", item.change, item.doubtful and "doubtful", item.waived and "waived")
    return {code: word("report.mark", code, lang) for code in codes if code}


def findings(report: Report) -> list[Finding]:
    """Errors first."""
    found = report.scorecard.findings if report.scorecard else ()
    return sorted(found, key=lambda finding: finding.severity != "error")


def finding_place(finding: Finding) -> str:
    return finding.file if finding.line is None else f"{finding.file}:{finding.line}"


def finding_kind(finding: Finding, lang: Lang) -> str:
    rule = NO_RULE().text(lang) if finding.rule is None else RULE(number=finding.rule).text(lang)
    return word("report.severity", finding.severity, lang) + common.REPORT_COMMA().text(lang) + rule


def milliseconds(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f} ms"


def timing_text(timing: ApiTiming, lang: Lang) -> str:
    median, slowest = milliseconds(timing.median_ms), milliseconds(timing.max_ms)
    return TIMING(calls=timing.calls, median=median, slowest=slowest, late=timing.timed_out).text(lang)


def percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def feature_text(feature: FeatureCoverage, lang: Lang) -> str:
    text = FEATURE(coverage=percent(feature.coverage), weight=f"{feature.weight:g}").text(lang)
    missing = common.COMMA().text(lang).join(feature.missing)
    return FEATURE_MISSING(text=text, missing=missing).text(lang) if missing else text


def moment(created_at: str) -> str:
    return created_at.replace("T", " ").replace("Z", " UTC")
