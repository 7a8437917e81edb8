"""The phrases that several formats share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from fluency.gate.outcomes import INDICATORS, TRIAL, TURN, item_name
from fluency.gate.waivers import offered_waiver
from fluency.messages import Lang, Text, common, joined
from fluency.report import listing, texts
from fluency.scoring import turn_of
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.report import Report, WaiverUse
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
FIRST_REVIEWS = {
    "passed": Text("通过 (pass)", "通过"),
    "failed": Text("不通过 (fail)", "不通过"),
    "incomplete": Text("undecided, while the evaluation is incomplete", "尚无结论，评测尚不完整"),
}
MARKS = {
    "vetoed": Text("veto", "一票否决"),
    "new": Text("new", "新增"),
    "known": Text("known", "已知"),
    "fixed": Text("fixed", "已修复"),
    "doubtful": Text("doubtful", "存疑"),
    "waived": Text("waived", "已豁免"),
}
SEVERITIES = {"error": Text("error", "错误"), "warning": Text("warning", "提醒")}
STATUSES = {
    "passed": Text("passed", "通过"),
    "failed": Text("failed", "未通过"),
    "pending": Text("pending", "待判定"),
    "excluded": Text("not evaluated", "未评估"),
}
FAILED = {
    "page": Text("wrong page", "页面有误"),
    "text": Text("invalid reply", "回复无效"),
    "document": Text("document error", "文档错误"),
}
# A matter of judgement, and so not among the report's wrong pages.
UNRELATED_PAGE, INVALID_PAGE = "unrelated-page", Text("invalid page", "页面无效")
WAIVER_STATES = {
    "used": Text("in use", "生效中"),
    "unused": Text("unused", "未使用"),
    "expired": Text("expired", "已到期"),
}
WAIVER_COVERS = Text("failures matched: {count}", "匹配 {count} 项未通过")
UNTIL = Text("until {date}", "有效期至 {date}")
FAILURES = (Text("1 failure", "1 项未通过"), Text("{count} failures", "{count} 项未通过"))
CASES = (Text("1 case", "1 个用例"), Text("{count} cases", "{count} 个用例"))
PROBLEMS = (Text("1 problem", "1 个问题"), Text("{count} problems", "{count} 个问题"))
SPREAD = Text("{failures} in {cases}", "{failures}，涉及 {cases}")
PROBLEMS_OF = Text("{problems}, {failures}", "{problems}，共 {failures}")
SHARED_WEIGHT = Text(
    "Each turn weighs one, and its screenshots share that weight (turns: {turns}, screenshots: {shots}).",
    "每轮权重相同，同一轮的截图平分该轮的权重（{turns} 轮，{shots} 张截图）。",
)
WRONG_PAGES = Text("Wrong pages", "页面有误的轮次")
DECIDED = Text("Items decided by people", "由人工判定的检查项")
OVERRULING = Text("{count} ({overruled} against the checker)", "{count}（其中 {overruled} 项推翻了检测结果）")
MILLISECONDS = Text("{value:,.0f} ms", "{value:,.0f} 毫秒")
SECONDS = Text("{value:.1f} s", "{value:.1f} 秒")

# The indicator, the case, its turn and, for a screenshot, the device and the trial.
_ID = re.compile(r"(?P<indicator>fluency|page|text|document):(?P<place>.+?)(?:~\d+)?")
_SHOT = re.compile(r"(?P<place>.+):(?P<device>[^:]*):(?P<trial>\d+)")
_TURN = re.compile(r"(?P<case>.+):(?P<turn>\d+)")


def coded(table: Mapping[str, Text], code: str, lang: Lang) -> str:
    """A code in words. One from a later release stands for itself."""
    return table[code]().text(lang) if code in table else code


def counted(forms: tuple[Text, Text], count: int, lang: Lang) -> str:
    one, several = forms
    return (one if count == 1 else several)(count=count).text(lang)


def labelled(label: str, text: str, lang: Lang) -> str:
    return common.LABELLED(label=label, text=text).text(lang)


def ordered_metrics(report: Report) -> list[tuple[str, Metric]]:
    """In the specification's order."""
    return [(key, report.metrics[key]) for key in METRIC_KEYS if key in report.metrics]


def score_text(metric: Metric, lang: Lang) -> str:
    return UNSCORED().text(lang) if metric.score is None else f"{metric.score:.1f}"


def rating_text(metric: Metric, lang: Lang) -> str:
    """The rating or, while items are pending, the range in which the score can still fall."""
    if metric.range:
        return RANGE(low=metric.range[0], high=metric.range[1]).text(lang)
    return coded(common.RATINGS, metric.rating, lang) if metric.rating else ""


def counts_text(metric: Metric, lang: Lang) -> str:
    counts = {"passed": metric.passed, "failed": metric.failed, "pending": metric.pending, "excluded": metric.excluded}
    parts = [texts.COUNTS[status](count=count).text(lang) for status, count in counts.items() if count]
    return common.REPORT_COMMA().text(lang).join(parts)


def overall(report: Report) -> Iterator[tuple[str, str]]:
    """A scorecard's results over all four metrics, as label and value."""
    card, lang = report.scorecard, report.lang
    if card is None:
        return
    unscored = UNSCORED().text(lang)
    yield common.COMPOSITE().text(lang), unscored if card.composite is None else f"{card.composite:.1f}"
    yield OVERALL().text(lang), coded(common.RATINGS, card.rating, lang) if card.rating else unscored
    if card.first_review:
        yield FIRST_REVIEW().text(lang), coded(FIRST_REVIEWS, card.first_review, lang)


def baseline_text(report: Report) -> str | None:
    if (earlier := report.baseline) is None:
        return None
    counts = {name: len(getattr(earlier, name)) for name in ("new", "known", "fixed", "vanished")}
    return BASELINE_COUNTS(**counts).text(report.lang)


def metric_notes(report: Report, key: str) -> list[str]:
    """The metric's own notes and, where its counts alone would give another score, why they do not."""
    notes = list(report.metrics[key].notes)
    shots = [item for item in report.items if item.metric == key == "interaction" and item.status != "excluded"]
    if (turns := len(set(map(turn_of, shots)))) < len(shots):
        notes.append(SHARED_WEIGHT(turns=turns, shots=len(shots)).text(report.lang))
    return notes


def tallies(report: Report) -> Iterator[tuple[str, str]]:
    """What no metric's counts show, as label and value."""
    lang = report.lang
    if report.wrong_pages:
        yield WRONG_PAGES().text(lang), str(len(report.wrong_pages))
    if decided := listing.decided_by_people(report):
        overruled = sum(bool(item.overruled and item.overruled.person) for item in decided)
        count = OVERRULING(count=len(decided), overruled=overruled).text(lang) if overruled else str(len(decided))
        yield DECIDED().text(lang), count


def problems_text(problems: Sequence[Sequence[CheckItem]], lang: Lang) -> str:
    failures = counted(FAILURES, sum(map(len, problems)), lang)
    return PROBLEMS_OF(problems=counted(PROBLEMS, len(problems), lang), failures=failures).text(lang)


def spread(failures: Sequence[CheckItem], lang: Lang) -> str:
    """How widespread a problem is."""
    count, cases = counted(FAILURES, len(failures), lang), len({item.case or item.id for item in failures})
    return count if len(failures) == 1 else SPREAD(failures=count, cases=counted(CASES, cases, lang)).text(lang)


def flaky_titles(report: Report) -> list[str]:
    return [common.TALLY(name=t.name, passed=t.passed, total=t.total).text(report.lang) for t in report.gate.flaky]


def fixed_titles(report: Report) -> list[str]:
    """A wrong page that was mended has no item in this report."""
    items = {item.id: item for item in report.items}
    fixed = report.baseline.fixed if report.baseline else ()
    return [title(items[id], report.lang) if id in items else _title_of_id(id, report.lang) for id in fixed]


def vanished_titles(report: Report) -> list[str]:
    if (earlier := report.baseline) is None:
        return []
    return [*earlier.vanished, *(_title_of_id(id, report.lang) for id in earlier.vanished_items)]


def _title_of_id(id: str, lang: Lang) -> str:
    if not (whole := _ID.fullmatch(id)):
        return id
    indicator = whole["indicator"]
    shot = _SHOT.fullmatch(whole["place"]) if indicator == "fluency" else None
    place = (shot or whole)["place"]
    turn = _TURN.fullmatch(place)
    parts = [
        turn["case"] if turn else place,
        TURN(number=turn["turn"]) if turn and turn["turn"] != "1" else None,
        INDICATORS[indicator]() if indicator in INDICATORS else None,
        shot["device"] if shot else None,
        TRIAL(number=shot["trial"]) if shot and shot["trial"] != "1" else None,
    ]
    return joined(filter(None, parts), " / ").text(lang)


def is_loose(item: CheckItem) -> bool:
    """A picture that is its own case, so that its file name says it all."""
    return bool(
        item.screenshot and not item.device and item.case in (item.screenshot, item.screenshot.rpartition(".")[0])
    )


def title(item: CheckItem, lang: Lang) -> str:
    loose = item.indicator == "fluency" and is_loose(item)
    return item.screenshot if loose and item.screenshot else item_name(item).text(lang)


def kind(item: CheckItem, lang: Lang) -> str:
    """The verdict or, without one, what became of the item."""
    if item.verdict:
        return coded(common.VERDICTS, item.verdict, lang)
    if item.cause == UNRELATED_PAGE:
        return INVALID_PAGE().text(lang)
    if item.status == "failed" and item.indicator in FAILED:
        return FAILED[item.indicator]().text(lang)
    return coded(STATUSES, item.status, lang)


def kinds(items: Sequence[CheckItem], lang: Lang) -> list[str]:
    """One fault may leave a page both blank and wrong."""
    return list(dict.fromkeys(kind(item, lang) for item in items))


def problem_title(failures: Sequence[CheckItem], lang: Lang) -> list[str]:
    return list(dict.fromkeys([cause(failures[0], lang), *kinds(failures, lang), spread(failures, lang)]))


def cause(item: CheckItem, lang: Lang) -> str:
    """The cause in a few words. Its code is English, and stands in only there."""
    spelt = item.cause.replace("-", " ").capitalize() if item.cause and lang == "en" else None
    return item.cause_name or spelt or kind(item, lang)


def marks(item: CheckItem, lang: Lang) -> dict[str, str]:
    """What the checker's doubt and the gate add to an item, by code."""
    codes = (item.vetoed and "vetoed", item.change, item.doubtful and "doubtful", item.waived and "waived")
    return {code: coded(MARKS, code, lang) for code in codes if code}


def waiver_offer(report: Report, item: CheckItem) -> str:
    today = local_time(report.created_at).date()
    return offered_waiver(item, today).text(report.lang)


def waiver_text(use: WaiverUse, lang: Lang) -> str:
    parts = [
        coded(WAIVER_STATES, use.state, lang),
        WAIVER_COVERS(count=use.failures) if use.failures else None,
        UNTIL(date=use.until) if use.until else None,
    ]
    return joined(filter(None, parts), common.REPORT_COMMA()).text(lang)


def finding_place(finding: Finding) -> str:
    return finding.file if finding.line is None else f"{finding.file}:{finding.line}"


def finding_kind(finding: Finding, lang: Lang) -> str:
    rule = NO_RULE().text(lang) if finding.rule is None else RULE(number=finding.rule).text(lang)
    return coded(SEVERITIES, finding.severity, lang) + common.REPORT_COMMA().text(lang) + rule


def milliseconds(value: float | None, lang: Lang) -> str:
    return "-" if value is None else MILLISECONDS(value=value).text(lang)


def seconds(ms: float, lang: Lang) -> str:
    return SECONDS(value=ms / 1000).text(lang)


def timing_text(timing: ApiTiming, lang: Lang) -> str:
    median, slowest = milliseconds(timing.median_ms, lang), milliseconds(timing.max_ms, lang)
    return TIMING(calls=timing.calls, median=median, slowest=slowest, late=timing.timed_out).text(lang)


def percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def feature_text(feature: FeatureCoverage, lang: Lang) -> str:
    text = FEATURE(coverage=percent(feature.coverage), weight=f"{feature.weight:g}").text(lang)
    missing = common.COMMA().text(lang).join(feature.missing)
    return FEATURE_MISSING(text=text, missing=missing).text(lang) if missing else text


def utc_time(created_at: str) -> datetime:
    time = datetime.fromisoformat(created_at)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def local_time(created_at: str) -> datetime:
    time = utc_time(created_at)
    try:
        return time.astimezone()
    except (OSError, OverflowError, ValueError):  # Windows has no local time before 1970.
        return time


def zone(created_at: str) -> str:
    """By its offset, since a name such as CST means several."""
    offset = f"{local_time(created_at):%z}"
    return "UTC" if offset == "+0000" else f"UTC{offset[:3]}:{offset[3:5]}"


def moment(created_at: str) -> str:
    return f"{local_time(created_at):%Y-%m-%d %H:%M:%S} {zone(created_at)}"
