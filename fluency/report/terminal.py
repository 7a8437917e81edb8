"""The report as lines for a terminal. The result comes last, where the eye lands. Decoration is ASCII."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from fluency.messages import Text, common, say
from fluency.report import wording
from fluency.values.items import CheckItem
from fluency.values.report import Report

LEFT_OUT = Text("Left out", "未纳入检测")
MORE = Text("and {count} more", "另有 {count} 项")
PENDING = Text("Awaiting a judgement", "待判定")
FINDINGS = Text("Document findings", "文档质量问题")
TIMINGS = Text("API timing (not scored)", "接口网络请求（仅展示，不计分）")
FEATURES = Text("Core features", "核心场景覆盖率")


STYLES = {
    "passed": "green",
    "excellent": "green",
    "incomplete": "yellow",
    "needs-work": "yellow",
    "failed": "red",
    "insufficient": "red",
}
PENDING_SHOWN = 10


class Line(NamedTuple):
    text: str = ""
    style: str = ""
    """In the words of rich."""


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows with their cells aligned, counting a Chinese character as two."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return ["  ".join(row).rstrip() for row in padded]


def section(heading: str, lines: Sequence[Line]) -> list[Line]:
    return [Line(heading, "bold"), *lines, Line()] if lines else []


def render_terminal(report: Report) -> list[Line]:
    lang = report.lang
    lines = []
    for code, items, style in (
        ("failures", wording.failures(report), "red"),
        ("doubtful-passes", wording.doubtful_passes(report), "yellow"),
        ("exclusions", wording.with_status(report, "excluded"), "yellow"),
    ):
        lines += section(f"{say(f'report.{code}', lang)} ({len(items)})", list(_items(report, items, style)))
    lines += _pending(report) + _scorecard_details(report) + _changes(report)
    lines += section(LEFT_OUT().text(lang), [Line(f"  {each.reason}") for each in report.left_out])
    return [*lines, *_results(report)]


def _items(report: Report, items: Sequence[CheckItem], style: str) -> Iterator[Line]:
    """Items with the same fault stand together, above its one reason and advice."""
    lang = report.lang
    alike = defaultdict(list)
    for item in items:
        alike[item.reason, item.advice, item.waived].append(item)
    for (reason, advice, waived), group in alike.items():
        for item in group:
            marks = "".join(f"  [{mark}]" for mark in wording.marks(item, lang).values())
            yield Line(f"  {wording.kind(item, lang)}  {_place(report, item)}{marks}", "" if waived else style)
            if item.query and item.metric == "delivery":
                yield Line("      " + _labelled(report, "query", item.query), "dim")
            if item.trace and item.status == "failed":
                yield Line("      " + _labelled(report, "trace", _path(report, item.trace)), "dim")
        if reason:
            yield Line(f"      {reason}")
        for code, text in (("advice", advice), ("waiver", waived)):
            if text:
                yield Line("      " + _labelled(report, code, text))


def _place(report: Report, item: CheckItem) -> str:
    file = _path(report, item.screenshot) if item.screenshot else None
    name = wording.title(item, report.lang)
    return "  ".join(filter(None, (None if name == item.screenshot else name, item.page, file)))


def _path(report: Report, file: str) -> str:
    return str(PurePosixPath(report.root, file))


def _labelled(report: Report, code: str, text: str) -> str:
    return common.LABELLED(label=say(f"report.{code}", report.lang), text=text).text(report.lang)


def _pending(report: Report) -> list[Line]:
    lang, items = report.lang, wording.with_status(report, "pending")
    lines = [Line(f"  {wording.title(item, lang)}  {item.query or ''}".rstrip()) for item in items[:PENDING_SHOWN]]
    if len(items) > PENDING_SHOWN:
        lines.append(Line("  " + MORE(count=len(items) - PENDING_SHOWN).text(lang)))
    return section(f"{PENDING().text(lang)} ({len(items)})", lines)


def _scorecard_details(report: Report) -> list[Line]:
    if (card := report.scorecard) is None:
        return []
    lang = report.lang
    findings = []
    for finding in wording.findings(report):
        style = "red" if finding.severity == "error" else "yellow"
        findings.append(Line(f"  {wording.finding_place(finding)}  {wording.finding_kind(finding, lang)}", style))
        findings.append(Line(f"      {finding.message}"))
        details = (("quote", finding.quote), ("advice", finding.fix))
        findings += [Line("      " + _labelled(report, code, text)) for code, text in details if text]
    timings = columns([(timing.api, wording.timing_text(timing, lang)) for timing in card.timings])
    features = columns([(feature.name, wording.feature_text(feature, lang)) for feature in card.features])
    return [
        *section(f"{FINDINGS().text(lang)} ({len(card.findings)})", findings),
        *section(TIMINGS().text(lang), [Line(f"  {row}") for row in timings]),
        *section(FEATURES().text(lang), [Line(f"  {row}") for row in features]),
    ]


def _changes(report: Report) -> list[Line]:
    lang = report.lang
    flaky = [common.TALLY(name=t.name, passed=t.passed, total=t.total).text(lang) for t in report.gate.flaky]
    vanished = report.baseline.vanished + report.baseline.vanished_items if report.baseline else ()
    lines = []
    for code, names in (("flaky", flaky), ("fixed", wording.fixed_titles(report)), ("vanished", vanished)):
        lines += section(f"{say(f'report.{code}', lang)} ({len(names)})", [Line(f"  {name}") for name in names])
    return lines


def _results(report: Report) -> Iterator[Line]:
    lang, metrics = report.lang, wording.ordered_metrics(report)
    rows = [
        (
            say(f"common.metric-{key}", lang),
            wording.score_text(metric, lang),
            wording.rating_text(metric, lang),
            wording.counts_text(metric, lang),
        )
        for key, metric in metrics
    ]
    for row, (_, metric) in zip(columns(rows), metrics, strict=True):
        yield Line(row, f"bold {STYLES.get(metric.rating or '', '')}")
        yield from (Line(f"    {note}", "dim") for note in metric.notes)
    for label, text in wording.overall(report):
        yield Line(common.LABELLED(label=label, text=text).text(lang), "bold")
    if against := wording.baseline_text(report):
        yield Line(_labelled(report, "baseline", against))
    yield Line(say(f"report.gate-{report.gate.status}", lang), f"bold {STYLES[report.gate.status]}")
    yield from (Line(f"  - {reason}") for reason in report.gate.reasons)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
