"""Several formats share these phrases. Each keeps both languages, and a format chooses one as it writes."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fluency.gate.outcomes import METRIC_NAMES, item_name
from fluency.gate.waivers import offered_waiver
from fluency.messages import Lang, Message, Text, common, joined, worded
from fluency.report import listing, texts, times
from fluency.scoring import turn_of
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.report import Breakdown, Report
from fluency.values.scores import Metric
from fluency.values.tiers import CHALLENGE, MUST_PASS, is_challenge, is_must_pass

GATE = {
    "passed": Text("Gate passed", "门禁通过"),
    "failed": Text("Gate failed", "门禁未通过"),
    "incomplete": Text("Gate incomplete", "门禁结果：不完整"),
}
COUNTS = {
    "passed": Text("{count} passed", "{count} 项通过"),
    "failed": Text("{count} failed", "{count} 项未通过"),
    "pending": Text("{count} pending", "{count} 项待判定"),
    "excluded": Text("{count} excluded", "{count} 项未计入"),
}
# 通过 is WeChat's word for a passed review, which a run without replies cannot predict.
GATE_WITHOUT_REPLIES = Text("Gate passed (no replies were judged)", "门禁达标（未评判回复）")
COUNT_WITHOUT_REPLIES = Text("{count} passed", "{count} 项正常")
UNSCORED = Text("not scored", "暂无得分")
RANGE = Text("between {low:.1f} and {high:.1f}", "将在 {low:.1f} 至 {high:.1f} 之间")
OVERALL = Text("Overall rating", "总体评级")
FIRST_REVIEW = Text("First review", "首次评测")
FIRST_REVIEWS = {
    "passed": Text("通过 (pass)", "通过"),
    "failed": Text("不通过 (fail)", "不通过"),
    "incomplete": Text("undecided, while the evaluation is incomplete", "尚无结论，评测尚不完整"),
}
BASELINE = Text("Against the baseline of {time}", "与 {time} 的基线对比")
BASELINE_COUNTS = Text(
    "{new} new, {known} known, {fixed} fixed, {vanished} vanished",
    "新增 {new} 项，已知 {known} 项，已修复 {fixed} 项，消失的用例 {vanished} 个",
)
TIERS = {MUST_PASS: Text("must-pass", "必过用例"), CHALLENGE: Text("challenge", "挑战用例")}
MARKS = {
    **TIERS,
    "vetoed": Text("veto", "一票否决"),
    "new": Text("new", "新增"),
    "known": Text("known", "已知"),
    "fixed": Text("fixed", "已修复"),
    "doubtful": Text("doubtful", "存疑"),
    "waived": Text("waived", "已豁免"),
}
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
UNDECIDED = Text("undecided", "无法判定")
# An unrelated page is a matter of judgement, and so is not among the report's wrong pages.
KIND_OF_CAUSE = {"unrelated-page": Text("invalid page", "页面无效"), "undecided": UNDECIDED}
FAILURES = (Text("1 failure", "1 项未通过"), Text("{count} failures", "{count} 项未通过"))
ITEMS = (Text("1 item", "1 项"), Text("{count} items", "{count} 项"))
CASES = (Text("1 case", "1 个用例"), Text("{count} cases", "{count} 个用例"))
PROBLEMS = (Text("1 problem", "1 个问题"), Text("{count} problems", "{count} 个问题"))
SPREAD = Text("{failures} in {cases}", "{failures}，涉及 {cases}")
PROBLEMS_OF = Text("{problems}, {failures}", "{problems}，共 {failures}")
WINS_BACK = Text("the fix wins back {points}", "修复后{points}")
POINTS = Text("{points} {metric} points", "{metric} +{points} 分")
SHARED_WEIGHT = Text(
    "Each turn weighs one, and its screenshots share that weight (turns: {turns}, screenshots: {shots}).",
    "每轮权重相同，同一轮的截图平分该轮的权重（{turns} 轮，{shots} 张截图）。",
)
WRONG_PAGES = Text("Wrong pages", "页面有误的轮次")
DECIDED = Text("Items decided by people", "由人工判定的检查项")
OVERRULING = Text("{count} ({overruled} against the checker)", "{count}（其中 {overruled} 项推翻了检测结果）")
SETTINGS = Text("Settings", "设置文件")
MILLISECONDS = Text("{value:,.0f} ms", "{value:,.0f} 毫秒")
SECONDS = Text("{value:.1f} s", "{value:.1f} 秒")


class Row(NamedTuple):
    label: str
    text: str

    @property
    def line(self) -> Message:
        return common.LABELLED(label=self.label, text=self.text)


class Score(NamedTuple):
    key: str
    metric: Metric
    name: str
    figure: str
    rating: str
    """While items are pending, this is the range in which the score can still fall."""
    counts: str
    notes: list[str]


def rows(*pairs: tuple[Text, str | None]) -> list[Row]:
    """Label each text that is there."""
    return [Row(label(), text) for label, text in pairs if text]


def coded(table: Mapping[str, Text], code: str | None) -> str:
    """Put a code into words. One from a later release stands for itself."""
    return table[code]() if code and code in table else code or ""


def gate_text(report: Report) -> str:
    status = report.gate.status
    return (GATE_WITHOUT_REPLIES if status == "passed" and _lacks_replies(report) else GATE[status])()


def scores(report: Report) -> list[Score]:
    """Word each metric, in the specification's order."""
    return [_score(report, key, report.metrics[key]) for key in METRIC_KEYS if key in report.metrics]


def _score(report: Report, key: str, metric: Metric) -> Score:
    words = {**COUNTS, "passed": COUNT_WITHOUT_REPLIES} if _lacks_replies(report) else COUNTS
    counts = [text(count=getattr(metric, status)) for status, text in words.items() if getattr(metric, status)]
    notes = list(metric.notes)
    shots = [item for item in report.items if item.metric == key == "interaction" and item.status != "excluded"]
    # The counts alone would then give another score.
    if (turns := len(set(map(turn_of, shots)))) < len(shots):
        notes.append(SHARED_WEIGHT(turns=turns, shots=len(shots)))
    return Score(
        key=key,
        metric=metric,
        name=common.METRICS[key](),
        figure=UNSCORED() if metric.score is None else figure(metric.score),
        rating=RANGE(low=metric.range[0], high=metric.range[1])
        if metric.range
        else coded(common.RATINGS, metric.rating),
        counts=joined(counts, common.REPORT_COMMA()),
        notes=notes,
    )


def overall(report: Report) -> list[Row]:
    """Give a scorecard's results over all four metrics."""
    card = report.scorecard
    if card is None or (_lacks_replies(report) and not card.rating and not card.first_review):
        return []
    return rows(
        (common.COMPOSITE, UNSCORED() if card.composite is None else figure(card.composite)),
        (OVERALL, coded(common.RATINGS, card.rating) or UNSCORED()),
        (FIRST_REVIEW, coded(FIRST_REVIEWS, card.first_review)),
    )


def tallies(report: Report) -> Iterator[Row]:
    """Say what bears on the result, and is in no metric's counts."""
    if report.wrong_pages:
        yield Row(WRONG_PAGES(), str(len(report.wrong_pages)))
    if decided := listing.decided_by_people(report):
        overruled = sum(listing.overruled_by_person(item) and not listing.was_undecided(item) for item in decided)
        count = OVERRULING(count=len(decided), overruled=overruled) if overruled else str(len(decided))
        yield Row(DECIDED(), count)
    if earlier := report.baseline:
        counts = {name: len(getattr(earlier, name)) for name in ("new", "known", "fixed", "vanished")}
        yield Row(BASELINE(time=times.moment(earlier.created_at)), BASELINE_COUNTS(**counts))
    yield from rows((SETTINGS, report.settings_file))


def breakdown(report: Report) -> dict[str, Breakdown]:
    """Give the scores by skill, API and tag, with each API's success rate beside its scores."""
    apis = {name: dict(scores) for name, scores in report.apis.items()}
    for timing in report.scorecard.timings if report.scorecard else ():
        if timing.success is not None:
            apis.setdefault(timing.api, {})["success"] = timing.success
    return {"skills": report.skills, "apis": apis, "tags": report.tags}


def problems_text(problems: Sequence[listing.Group]) -> str:
    failures = _counted(FAILURES, sum(len(problem.items) for problem in problems))
    return PROBLEMS_OF(problems=_counted(PROBLEMS, len(problems)), failures=failures)


def group_title(group: listing.Group, lang: Lang) -> list[str]:
    """This needs the language, since a cause may have its verdict's name in one and not in the other."""
    items, name = group.items, worded(cause(group.items[0]), lang)
    others = [each for each in worded(kinds(items), lang) if each.casefold() != name.casefold()]
    count = spread(items) if len(items) > 1 else None
    return worded(list(filter(None, (name, *others, count, wins_back(group)))), lang)


def spread(items: Sequence[CheckItem]) -> str:
    count = _counted(FAILURES if items[0].status == "failed" else ITEMS, len(items))
    cases = _counted(CASES, len({item.case or item.id for item in items}))
    return SPREAD(failures=count, cases=cases) if len(items) > 1 else count


def wins_back(group: listing.Group) -> str:
    points = [POINTS(points=figure(value), metric=METRIC_NAMES[key]()) for key, value in group.points.items() if value]
    return WINS_BACK(points=joined(points)) if points else ""


def title(item: CheckItem) -> str:
    """A loose picture is its own case, so its file's name says it all."""
    file = item.screenshot
    if file and item.indicator == "fluency" and not item.device and item.case in (file, file.rpartition(".")[0]):
        return file
    return item_name(item)


def kind(item: CheckItem) -> str:
    """Name the verdict or, without one, what became of the item."""
    if item.cause in KIND_OF_CAUSE:
        return KIND_OF_CAUSE[item.cause]()
    if item.verdict:
        return coded(common.VERDICTS, item.verdict)
    if item.status == "failed" and item.indicator in FAILED:
        return FAILED[item.indicator]()
    return coded(STATUSES, item.status)


def kinds(items: Sequence[CheckItem]) -> list[str]:
    """One fault may leave a page both blank and wrong."""
    return list(dict.fromkeys(kind(item) for item in items))


def cause(item: CheckItem) -> str:
    """Name the cause in a few words. Its code is English, and stands in only there."""
    if item.cause_name or not item.cause:
        return item.cause_name or kind(item)
    return Message(item.cause.replace("-", " ").capitalize(), worded(kind(item), "zh"))


def marks(item: CheckItem) -> dict[str, str]:
    """Give, by code, what the case's tier, the gate and the checker's doubt add to an item."""
    tier = MUST_PASS if is_must_pass(item.tags) else CHALLENGE if is_challenge(item.tags) else None
    codes = (tier, item.vetoed and "vetoed", item.change, item.doubtful and "doubtful", item.waived and "waived")
    return {code: coded(MARKS, code) for code in codes if code}


def bracketed_marks(item: CheckItem) -> list[str]:
    return [joined(["[", mark, "]"], "") for mark in marks(item).values()]


def location(report: Report, item: CheckItem) -> str | None:
    """Give the file and line behind a fault, as they are reached from the run's working folder."""
    return path_under(report.project_root or ".", str(item.location)) if item.location else None


def path_under(root: str, file: str | None) -> str | None:
    return file and (file if root == "." else posixpath.join(root, file))


def waiver_offer(report: Report, item: CheckItem) -> str:
    """It ends in an empty line, since browsers and forges drop the last line break of what is copied."""
    return offered_waiver(item, times.local_time(report.created_at).date()).text(report.lang) + "\n"


def figure(score: float | None) -> str:
    return "-" if score is None else f"{score:.1f}"


def percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def milliseconds(value: float | None) -> str | None:
    return None if value is None else MILLISECONDS(value=value)


def seconds(ms: float) -> str:
    return SECONDS(value=ms / 1000)


def shortened(entries: Sequence[str], shown: int) -> list[str]:
    """Give the first entries, and then the number of the rest."""
    return [*entries[:shown], texts.MORE(count=len(entries) - shown)] if len(entries) > shown else list(entries)


def _counted(forms: tuple[Text, Text], count: int) -> Message:
    one, several = forms
    return (one if count == 1 else several)(count=count)


def _lacks_replies(report: Report) -> bool:
    """Only a scorecard could be taken for WeChat's own result, so a plain check keeps the usual words."""
    return report.scorecard is not None and not any(item.indicator == "text" for item in report.items)
