"""The parts of a report that are not about one item become tables of words that every format can show.

To show a new field of the report everywhere, write one function and add it to `TABLES`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from fluency.gate.outcomes import item_name
from fluency.gate.waivers import waiver_keys
from fluency.messages import Text, common, joined, worded
from fluency.report import texts, wording
from fluency.values.items import CheckItem
from fluency.values.places import Place
from fluency.values.report import Report

UNREAD = Text("Files that could not be read", "未能读取的文件")
LEFT_OUT = Text("Left out", "未纳入检测")
NOT_JUDGED = Text("Files that a flag left out", "被参数排除的文件")
TIMINGS = Text("API timing (not scored)", "接口网络请求（仅展示，不计分）")
FEATURES = Text("Core features", "核心场景覆盖率")
CHANGES = Text("Scores that changed since the baseline", "相比基线有变化的得分")
FIXED = Text("Fixed since the baseline", "相比基线已修复")
VANISHED = Text("Vanished since the baseline", "相比基线已消失")
WAIVERS = Text("Waivers", "豁免")
BY_GROUP = {
    "skills": Text("Scores by skill", "各 SKILL 得分"),
    "apis": Text("Scores by API", "各接口得分"),
    "tags": Text("Scores by tag", "各标签得分"),
}

FILE = Text("File", "文件")
QUOTE = Text("Words", "原文")
CALLS = Text("Calls", "调用次数")
MEDIAN = Text("Median", "耗时中位数")
SLOWEST = Text("Slowest", "最长耗时")
TIMED_OUT = Text("Timed out", "超时次数")
FEATURE = Text("Feature", "核心功能")
WEIGHT = Text("Weight", "权重")
COVERED = Text("Coverage", "覆盖率")
UNCOVERED = Text("Missing", "未覆盖的功能")
BEFORE, NOW = Text("Baseline", "基线"), Text("Now", "本次")

NO_RULE = Text("not scored", "不计分")
RULE = Text("rule {number}", "规则 {number}")
SEVERITIES = {"error": Text("error", "错误"), "warning": Text("warning", "提醒")}
WAIVER_STATES = {
    "used": Text("in use", "生效中"),
    "unused": Text("unused", "未使用"),
    "expired": Text("expired", "已到期"),
}
WAIVER_COVERS = Text("failures matched: {count}", "匹配 {count} 项未通过")
UNTIL = Text("until {date}", "有效期至 {date}")

_SHOT_ID = re.compile(r"(?P<indicator>fluency):(?P<case>.+):(?P<turn>\d+):(?P<device>[^:]*):(?P<trial>\d+)(?:~\d+)?")
_TURN_ID = re.compile(r"(?P<indicator>page|text):(?P<case>.+):(?P<turn>\d+)(?:~\d+)?")


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    headings: Sequence[str]
    """A plain list has none."""
    rows: Sequence[Sequence[str]]
    figures: bool = False
    """The cells after the first are short, and are aligned in columns. Otherwise they are sentences."""
    urgent: bool = False
    """The table may explain why the gate did not pass, so a short output shows it early."""
    metric: str = "interaction"
    """JUnit shows the table in this metric's suite. Every report has an interaction suite."""


def tables(report: Report) -> list[Table]:
    """Give the tables that have rows, in the report's language, with the urgent ones first."""
    found = (table for make in TABLES for table in make(report) if table.rows)
    return worded(sorted(found, key=lambda table: not table.urgent), report.lang)


def _files(report: Report) -> Iterator[Table]:
    def rows(fate: str) -> list[tuple[str, str]]:
        return [(row.file, row.reason or row.cause or "") for row in report.ledger if row.fate == fate]

    yield Table("unread", UNREAD(), (FILE(), texts.REASON()), rows("unread"), urgent=True)
    yield _list("left-out", LEFT_OUT, (each.reason for each in report.left_out))
    yield Table("not-judged", NOT_JUDGED(), (FILE(), texts.REASON()), rows("left-out"))


def _findings(report: Report) -> Iterator[Table]:
    findings = sorted(report.scorecard.findings if report.scorecard else (), key=lambda f: f.severity != "error")
    rows = []
    for each in findings:
        rule = NO_RULE() if each.rule is None else RULE(number=each.rule)
        kind = joined([wording.coded(SEVERITIES, each.severity), rule], common.REPORT_COMMA())
        rows.append((str(Place(each.file, each.line)), kind, each.message, each.quote or "", each.fix or ""))
    headings = (texts.PLACE(), texts.RESULT(), texts.REASON(), QUOTE(), texts.ADVICE())
    # The platform refuses a project for an error that belongs to no rule, and no item stands for it.
    refused = any(each.severity == "error" and each.rule is None for each in findings)
    yield Table("findings", texts.FINDINGS(), headings, rows, urgent=refused, metric="quality")


def _breakdown(report: Report) -> Iterator[Table]:
    """The worst name comes first, since that is whom to call."""
    for group, scores in wording.breakdown(report).items():
        keys = [key for key in texts.GROUP_METRICS if any(own.get(key) is not None for own in scores.values())]
        worst = {name: min((s for s in own.values() if s is not None), default=100) for name, own in scores.items()}
        rows = [
            (name, *(wording.figure(scores[name].get(key)) for key in keys))
            for name in sorted(scores, key=worst.__getitem__)
        ]
        headings = (texts.GROUPS[group](), *(texts.GROUP_METRICS[key]() for key in keys))
        yield Table(group, BY_GROUP[group](), headings, rows if keys else [], figures=True)


def _timings(report: Report) -> Iterator[Table]:
    rows = [
        (t.api, str(t.calls), *(wording.milliseconds(ms) or "-" for ms in (t.median_ms, t.max_ms)), str(t.timed_out))
        for t in (report.scorecard.timings if report.scorecard else ())
    ]
    headings = (texts.GROUPS["apis"](), CALLS(), MEDIAN(), SLOWEST(), TIMED_OUT())
    yield Table("timings", TIMINGS(), headings, rows, figures=True, metric="quality")


def _features(report: Report) -> Iterator[Table]:
    rows = [
        (each.name, f"{each.weight:g}", wording.percent(each.coverage), joined(each.missing))
        for each in (report.scorecard.features if report.scorecard else ())
    ]
    yield Table("features", FEATURES(), (FEATURE(), WEIGHT(), COVERED(), UNCOVERED()), rows, metric="coverage")


def _since_baseline(report: Report) -> Iterator[Table]:
    if (earlier := report.baseline) is None:
        return
    rows = [
        (
            common.LABELLED(label=texts.GROUPS[each.group](), text=each.name),
            texts.GROUP_METRICS[each.metric](),
            wording.figure(each.before),
            wording.figure(each.after),
        )
        for each in sorted(earlier.changes, key=lambda each: each.after - each.before)
    ]
    yield Table("changes", CHANGES(), (texts.ITEM(), texts.METRIC(), BEFORE(), NOW()), rows, figures=True)
    # A wrong page that was mended has no item in this report, and nor has what vanished.
    items = {item.id: item for item in report.items}
    fixed = (wording.title(items[id]) if id in items else _title_of(id) for id in earlier.fixed)
    yield _list("fixed", FIXED, fixed)
    yield _list("vanished", VANISHED, [*earlier.vanished, *map(_title_of, earlier.vanished_items)])


def _flaky(report: Report) -> Iterator[Table]:
    yield _list(
        "flaky", texts.FLAKY, (common.TALLY(name=t.name, passed=t.passed, total=t.total) for t in report.gate.flaky)
    )


def _waivers(report: Report) -> Iterator[Table]:
    rows = []
    for use in report.gate.waivers:
        parts = [
            wording.coded(WAIVER_STATES, use.state),
            WAIVER_COVERS(count=use.failures) if use.failures else None,
            UNTIL(date=use.until) if use.until else None,
        ]
        rows.append((waiver_keys(use), use.reason, joined(filter(None, parts), common.REPORT_COMMA())))
    yield Table("waivers", WAIVERS(), (texts.ITEM(), texts.REASON(), texts.RESULT()), rows)


def _list(id: str, title: Text, entries: Iterable[str]) -> Table:
    return Table(id, title(), (), [(entry,) for entry in entries])


def _title_of(id: str) -> str:
    """Name an item of which only the id is left."""
    if not (found := _SHOT_ID.fullmatch(id) or _TURN_ID.fullmatch(id)):
        return id.removeprefix("document:")
    fields: dict[str, Any] = {key: int(v) if key in ("turn", "trial") else v for key, v in found.groupdict().items()}
    return item_name(CheckItem(id=id, metric="interaction", status="passed", **fields))


TABLES = (_findings, _breakdown, _since_baseline, _timings, _features, _flaky, _waivers, _files)
