"""This words the report for a terminal. The result comes last, where the eye lands. Decoration is ASCII."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from fluency.messages import Lang, Text, common, joined
from fluency.messages.shell import shell_word
from fluency.report import explaining, listing, texts, wording
from fluency.report.lines import COLUMNS, Line, Section, columns
from fluency.report.tables import Table, tables
from fluency.report.wording import Row, rows
from fluency.values.items import CheckItem
from fluency.values.report import Report

NOTES = Text("About the scores", "得分说明")
REVIEW = Text(". Run: fluency review {out}", "。请运行：fluency review {out}")
WRITE_AND_REVIEW = Text(
    ". Add --out DIR, then run: fluency review DIR", "。请加上 --out DIR，再运行：fluency review DIR"
)

STYLES = {
    "passed": "green",
    "excellent": "green",
    "incomplete": "yellow",
    "needs-work": "yellow",
    "failed": "red",
    "insufficient": "red",
}
# Without --verbose, these many get their room before anything else does.
PROBLEMS_FIRST, REASONS_SHOWN, NAMES_SHOWN, PASTE_SHOWN = 3, 3, 4, 4


def details(report: Report, out: Path | None, *, verbose: bool) -> list[Section]:
    """Give what leads up to the result. What decided the gate comes first."""
    lang, problems = report.lang, listing.problems(report)
    entries = [list(_group(report, problem, verbose=verbose)) for problem in problems]
    # Where the failures did not decide the gate, what was not judged needs the room more.
    failures = Section(
        wording.problems_text(problems, lang), entries, PROBLEMS_FIRST if report.gate.status == "failed" else 1
    )
    review = (REVIEW(out=shell_word(out.as_posix())) if out else WRITE_AND_REVIEW()).text(lang)
    listed = [
        Section(
            f"{each.heading().text(lang)} ({len(each.items)}){review if each.awaits_review else ''}",
            [list(_group(report, group, verbose=verbose)) for group in each.groups],
        )
        for each in listing.to_look_at(report)
    ]
    notes = [
        [Line(f"  {note}")] for key, _ in wording.ordered_metrics(report) for note in wording.metric_notes(report, key)
    ]
    found = tables(report)
    urgent = [_table(table, lang, first=2) for table in found if table.urgent]
    others = [_table(table, lang, first=0) for table in found if not table.urgent]
    return [failures, *urgent, *listed, Section(NOTES().text(lang), notes, first=0), *others]


def result(report: Report, *, verbose: bool) -> list[Line]:
    lang, metrics, gate = report.lang, wording.ordered_metrics(report), report.gate
    cells = [
        (
            common.METRICS[key]().text(lang),
            wording.score_text(metric, lang),
            wording.rating_text(metric, lang),
            wording.counts_text(report, metric),
        )
        for key, metric in metrics
    ]
    styles = [f"bold {STYLES.get(metric.rating or '', '')}" for _, metric in metrics]
    lines = [Line(row, style) for row, style in zip(columns(cells), styles, strict=True)]
    for facts, style in ((wording.overall(report), "bold"), (list(wording.tallies(report)), "")):
        if facts:
            lines.append(Line("   ".join(row.line(lang) for row in facts), style))
    reasons = list(gate.reasons)
    if not verbose and len(reasons) > REASONS_SHOWN + 1:
        reasons[REASONS_SHOWN:] = [texts.MORE(count=len(reasons) - REASONS_SHOWN).text(lang)]
    outcome = Line(wording.gate_text(report), f"bold {STYLES[gate.status]}")
    return [*lines, outcome, *(Line(f"  - {reason}") for reason in reasons)]


def _group(report: Report, group: listing.Group, *, verbose: bool) -> Iterator[Line]:
    lang, (first, *rest) = report.lang, group.items
    style = "yellow" if first.status != "failed" else "" if first.waived else "red"
    yield Line("  " + " / ".join(wording.group_title(group, lang)), style)
    if first.reason:
        yield Line(f"      {first.reason}")
    yield from _rows(rows(lang, (texts.ADVICE, first.advice)), 6, lang, height=3)
    leads = explaining.leads(group.items, lang)
    yield from _rows(leads if verbose else leads[:1], 6, lang, height=1)
    for item in group.items if verbose else [first]:
        yield from _item(report, item, first, verbose=verbose)
    if rest and not verbose:
        names = [wording.title(item, lang) for item in rest[:NAMES_SHOWN]] + ["..."] * (len(rest) > NAMES_SHOWN)
        more = Row(texts.MORE(count=len(rest)).text(lang), joined(names).text(lang))
        yield Line(f"      - {more.line(lang)}", rows=1)


def _item(report: Report, item: CheckItem, first: CheckItem, *, verbose: bool) -> Iterator[Line]:
    lang, name = report.lang, wording.title(item, report.lang)
    place = (None if name == item.screenshot else name, item.page, wording.path_under(report.root, item.screenshot))
    marks = [f"[{mark}]" for mark in wording.marks(item, lang).values()]
    yield Line("      - " + "  ".join(filter(None, (*place, *marks))))
    yield from _rows(rows(lang, (texts.SOURCE, wording.location(report, item))), 8, lang)
    if verbose:
        own = rows(
            lang,
            (texts.REASON, item.reason if item.reason != first.reason else None),
            (texts.QUERY, item.query if item.metric == "delivery" else None),
            (texts.WAIVED, item.waived),
            (texts.TRACE, wording.path_under(report.root, item.trace)),
        )
        yield from _rows([*own, *explaining.notes_in_words(item, lang)], 8, lang, "dim")
    # The lines keep their own indentation, and are shown whole or not at all, so that they can be pasted.
    paste = explaining.paste(item)
    if paste and (verbose or (len(paste) <= PASTE_SHOWN and max(map(len, paste)) < COLUMNS)):
        yield Line(f"        {texts.PASTE().text(lang)}")
        yield from (Line(line, "cyan", rows=3) for line in paste)


def _rows(found: Iterable[Row], indent: int, lang: Lang, style: str = "", height: int = 2) -> list[Line]:
    return [Line(" " * indent + row.line(lang), style, height) for row in found]


def _table(table: Table, lang: Lang, first: int) -> Section:
    if table.figures:
        head, *body = (Line(f"  {row}") for row in columns([table.headings, *table.rows]))
        entries = [[head._replace(style="dim"), body[0]], *([line] for line in body[1:])]
    else:
        entries = []
        for name, *cells in table.rows:
            labelled = [Row(label, cell) for label, cell in zip(table.headings[1:], cells, strict=True) if cell]
            entries.append([Line(f"  {name}"), *_rows(labelled, 6, lang)])
    return Section(f"{table.title} ({len(table.rows)})", entries, first)
