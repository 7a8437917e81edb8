"""This words the report for a terminal. The result comes last, where the eye lands. Decoration is ASCII."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from fluency.messages import Text, joined, worded
from fluency.messages.shell import shell_word
from fluency.report import explaining, listing, texts, wording
from fluency.report.lines import COLUMNS, Line, Section, columns, indented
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

    def entries(groups: Iterable[listing.Group]) -> list[list[Line]]:
        return [list(_group(report, group, verbose=verbose)) for group in groups]

    problems, found = listing.problems(report), tables(report)
    review = REVIEW(out=shell_word(out.as_posix())) if out else WRITE_AND_REVIEW()
    # Where the failures did not decide the gate, what was not judged needs the room more.
    first = PROBLEMS_FIRST if report.gate.status == "failed" else 1
    return [
        Section(wording.problems_text(problems), entries(problems), first),
        *(_table(table, first=2) for table in found if table.urgent),
        *(
            Section(joined([each.title, review if each.awaits_review else ""], ""), entries(each.groups))
            for each in listing.to_look_at(report)
        ),
        Section(NOTES(), [[indented(2, note)] for score in wording.scores(report) for note in score.notes], first=0),
        *(_table(table, first=0) for table in found if not table.urgent),
    ]


def result(report: Report, *, verbose: bool) -> Iterator[Line]:
    scores, gate = wording.scores(report), report.gate
    cells = [(each.name, each.figure, each.rating, each.counts) for each in scores]
    for row, score in zip(columns(worded(cells, report.lang)), scores, strict=True):
        yield Line(row, f"bold {STYLES.get(score.metric.rating or '', '')}")
    for facts, style in ((wording.overall(report), "bold"), (list(wording.tallies(report)), "")):
        if facts:
            yield Line(joined((row.line for row in facts), "   "), style)
    yield Line(wording.gate_text(report), f"bold {STYLES[gate.status]}")
    whole = verbose or len(gate.reasons) <= REASONS_SHOWN + 1
    for reason in gate.reasons if whole else wording.shortened(gate.reasons, REASONS_SHOWN):
        yield indented(2, "- ", reason)


def _table(table: Table, first: int) -> Section:
    if table.figures:
        head, *body = columns([table.headings, *table.rows])
        entries = [[indented(2, row)] for row in body]
        entries[0].insert(0, indented(2, head, style="dim"))
    else:
        entries = []
        for name, *cells in table.rows:
            labelled = [Row(label, cell) for label, cell in zip(table.headings[1:], cells, strict=True) if cell]
            entries.append([indented(2, name), *(indented(6, row.line) for row in labelled)])
    return Section(f"{table.title} ({len(table.rows)})", entries, first)


def _group(report: Report, group: listing.Group, *, verbose: bool) -> Iterator[Line]:
    first, *rest = group.items
    style = "yellow" if first.status != "failed" else "" if first.waived else "red"
    yield indented(2, " / ".join(wording.group_title(group, report.lang)), style=style)
    if first.reason:
        yield indented(6, first.reason)
    if first.advice:
        yield indented(6, Row(texts.ADVICE(), first.advice).line, rows=3)
    yield from (indented(6, row.line, rows=1) for row in explaining.leads(group.items)[: None if verbose else 1])
    for item in group.items if verbose else [first]:
        yield from _item(report, item, first, verbose=verbose)
    if rest and not verbose:
        names = [wording.title(item) for item in rest[:NAMES_SHOWN]] + ["..."] * (len(rest) > NAMES_SHOWN)
        yield indented(6, "- ", Row(texts.MORE(count=len(rest)), joined(names)).line, rows=1)


def _item(report: Report, item: CheckItem, first: CheckItem, *, verbose: bool) -> Iterator[Line]:
    name = wording.title(item)
    place = (None if name == item.screenshot else name, item.page, wording.path_under(report.root, item.screenshot))
    yield indented(6, "- ", joined(filter(None, (*place, *wording.bracketed_marks(item))), "  "))
    yield from (indented(8, row.line) for row in rows((texts.SOURCE, wording.location(report, item))))
    if verbose:
        own = rows(
            (texts.REASON, item.reason if item.reason != first.reason else None),
            (texts.QUERY, item.query if item.metric == "delivery" else None),
            (texts.WAIVED, item.waived),
            (texts.TRACE, wording.path_under(report.root, item.trace)),
        )
        yield from (indented(8, row.line, style="dim") for row in (*own, *explaining.notes_in_words(item)))
    # The lines keep their own indentation, and are shown whole or not at all, so that they can be pasted.
    paste = explaining.paste(item)
    if paste and (verbose or (len(paste) <= PASTE_SHOWN and max(map(len, paste)) < COLUMNS)):
        yield indented(8, texts.PASTE())
        yield from (Line(line, "cyan", rows=3) for line in paste)
