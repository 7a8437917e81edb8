"""The report as lines for a terminal. The result comes last, where the eye lands. Decoration is ASCII."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from fluency.gate.waivers import waiver_keys
from fluency.messages import Lang, Text, common, joined
from fluency.report import explaining, listing, texts, wording
from fluency.report.explaining import Row
from fluency.report.lines import Line, Section, columns, section
from fluency.values.items import CheckItem
from fluency.values.report import Report

QUOTE = Text("Words", "原文")

STYLES = {
    "passed": "green",
    "excellent": "green",
    "incomplete": "yellow",
    "needs-work": "yellow",
    "failed": "red",
    "insufficient": "red",
}
# A long list gives this many items a line each, and names this many more on one line.
ITEMS_SHOWN, MORE_NAMED = 10, 50


def render_terminal(report: Report) -> list[Line]:
    lang = report.lang
    return [
        *_problems(report),
        *_alike(report, texts.DOUBTFUL_PASSES, listing.doubtful_passes(report)),
        *_alike(report, texts.EXCLUSIONS, listing.with_status(report, "excluded")),
        *_first_few(report, texts.BY_PEOPLE, listing.screenshots_decided_by_people(report)),
        *_first_few(report, texts.PENDING, listing.with_status(report, "pending")),
        *_scorecard_details(report),
        *_changes(report),
        *section(texts.LEFT_OUT().text(lang), [Line(f"  {each.reason}") for each in report.left_out]),
    ]


def details(report: Report, *, verbose: bool) -> list[Section]:
    lines = render_terminal(report)
    return [Section(lines[0].text, [[line] for line in lines[1:]], 100)] if lines else []


def result(report: Report, *, verbose: bool) -> list[Line]:
    return list(_results(report))


def _counted(heading: Text, count: int, lang: Lang) -> str:
    return f"{heading().text(lang)} ({count})"


def _problems(report: Report) -> list[Line]:
    lang, problems = report.lang, listing.problems(report)
    lines = []
    for failures in problems:
        first = failures[0]
        lines.append(Line("  " + " / ".join(wording.problem_title(failures, lang)), "" if first.waived else "red"))
        lines += _remedy(first, lang) + _rows(explaining.leads(failures, lang), 6, lang)
        lines += _items(report, failures, 6, ITEMS_SHOWN)
    return section(wording.problems_text(problems, lang), lines)


def _alike(report: Report, heading: Text, items: Sequence[CheckItem]) -> list[Line]:
    """Items with the same reason stand together, under it."""
    lang, alike, lines = report.lang, defaultdict(list), []
    for item in items:
        alike[wording.cause(item, lang), item.reason, item.advice].append(item)
    for (cause, _, _), group in alike.items():
        lines += [Line(f"  {cause}", "yellow"), *_remedy(group[0], lang), *_items(report, group, 6, len(group))]
    return section(_counted(heading, len(items), lang), lines)


def _first_few(report: Report, heading: Text, items: Sequence[CheckItem]) -> list[Line]:
    return section(_counted(heading, len(items), report.lang), list(_items(report, items, 2, ITEMS_SHOWN)))


def _remedy(item: CheckItem, lang: Lang) -> list[Line]:
    reason = [Line(f"      {item.reason}")] if item.reason else []
    return reason + _rows([Row(texts.ADVICE().text(lang), item.advice or "")], 6, lang)


def _items(report: Report, items: Sequence[CheckItem], indent: int, shown: int) -> Iterator[Line]:
    lang = report.lang
    for item in items[:shown]:
        marks = "".join(f"  [{mark}]" for mark in wording.marks(item, lang).values())
        yield Line(f"{' ' * indent}- {_place(report, item)}{marks}")
        own = (
            (texts.QUERY, item.metric == "delivery" and item.query),
            (texts.WAIVED, item.waived),
            (texts.TRACE, item.status == "failed" and item.trace and _path(report, item.trace)),
        )
        rows = [Row(label().text(lang), text) for label, text in own if text]
        yield from _rows([*rows, *explaining.notes(item, lang)], indent + 4, lang, "dim")
    if rest := items[shown:]:
        names = [wording.title(item, lang) for item in rest[:MORE_NAMED]] + ["..."] * (len(rest) > MORE_NAMED)
        more = wording.labelled(texts.MORE(count=len(rest)).text(lang), joined(names).text(lang), lang)
        yield Line(f"{' ' * indent}- {more}")


def _rows(rows: Iterable[Row], indent: int, lang: Lang, style: str = "") -> list[Line]:
    return [Line(" " * indent + wording.labelled(label, text, lang), style) for label, text in rows if text]


def _place(report: Report, item: CheckItem) -> str:
    file = _path(report, item.screenshot) if item.screenshot else None
    name = wording.title(item, report.lang)
    return "  ".join(filter(None, (None if name == item.screenshot else name, item.page, file)))


def _path(report: Report, file: str) -> str:
    return str(PurePosixPath(report.root, file))


def _scorecard_details(report: Report) -> list[Line]:
    if (card := report.scorecard) is None:
        return []
    lang = report.lang
    findings = []
    for finding in listing.findings(report):
        style = "red" if finding.severity == "error" else "yellow"
        findings.append(Line(f"  {wording.finding_place(finding)}  {wording.finding_kind(finding, lang)}", style))
        findings.append(Line(f"      {finding.message}"))
        details = ((QUOTE, finding.quote), (texts.ADVICE, finding.fix))
        findings += _rows((Row(label().text(lang), text or "") for label, text in details), 6, lang)
    timings = columns([(timing.api, wording.timing_text(timing, lang)) for timing in card.timings])
    features = columns([(feature.name, wording.feature_text(feature, lang)) for feature in card.features])
    return [
        *section(_counted(texts.FINDINGS, len(card.findings), lang), findings),
        *section(texts.TIMINGS().text(lang), [Line(f"  {row}") for row in timings]),
        *section(texts.FEATURES().text(lang), [Line(f"  {row}") for row in features]),
    ]


def _changes(report: Report) -> Iterator[Line]:
    lang, gate = report.lang, report.gate
    for heading, names in (
        (texts.FLAKY, wording.flaky_titles(report)),
        (texts.FIXED, wording.fixed_titles(report)),
        (texts.VANISHED, wording.vanished_titles(report)),
        (texts.WAIVERS, [f"{waiver_keys(use)}  {wording.waiver_text(use, lang)}" for use in gate.waivers]),
    ):
        yield from section(_counted(heading, len(names), lang), [Line(f"  {name}") for name in names])


def _results(report: Report) -> Iterator[Line]:
    lang, metrics = report.lang, wording.ordered_metrics(report)
    rows = [
        (
            common.METRICS[key]().text(lang),
            wording.score_text(metric, lang),
            wording.rating_text(metric, lang),
            wording.counts_text(metric, lang),
        )
        for key, metric in metrics
    ]
    for row, (key, metric) in zip(columns(rows), metrics, strict=True):
        yield Line(row, f"bold {STYLES.get(metric.rating or '', '')}")
        yield from (Line(f"    {note}", "dim") for note in wording.metric_notes(report, key))
    yield from (Line(wording.labelled(label, text, lang)) for label, text in wording.tallies(report))
    yield from (Line(wording.labelled(label, text, lang), "bold") for label, text in wording.overall(report))
    if against := wording.baseline_text(report):
        yield Line(wording.labelled(texts.BASELINE().text(lang), against, lang))
    yield Line(texts.GATE[report.gate.status]().text(lang), f"bold {STYLES[report.gate.status]}")
    yield from (Line(f"  - {reason}") for reason in report.gate.reasons)


