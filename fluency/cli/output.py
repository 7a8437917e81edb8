"""Commands print their results here, and those that make a report end here."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from fluency.cli.console import EXIT_CODES, WARNING, note, progress_bar, show, show_json
from fluency.cli.options import Format
from fluency.cli.usage import helps
from fluency.messages import Lang, Text, worded
from fluency.report.lines import ROWS, Line, Section, clipped, fitted, height, in_full
from fluency.report.terminal import details, result
from fluency.report.writing import write_report
from fluency.values.report import Report
from fluency.values.text import printable

WRITING = Text("Writing the report", "正在生成报告")
WRITTEN = Text("Report: {path}", "报告：{path}")
ASSETS_NEED_OUT = Text("--separate-assets does nothing without --out.", "未指定 --out 时，--separate-assets 不起作用。")
NOT_SHOWN = Text(
    "Not shown: {count} more. Add --verbose to see all.", "另有 {count} 项未显示，加 --verbose 可查看全部。"
)
SHORTENED = Text("Add --verbose to see all.", "加 --verbose 可查看全部。")
MORE_WARNINGS = Text("and {count} more; add --verbose to see them.", "另有 {count} 条，加 --verbose 可查看。")

WARNINGS_SHOWN, WARNING_ROWS = 3, 6

RootOption = Annotated[
    Path | None,
    typer.Option(
        "--root", help=helps("Where the report's pictures lie, if they have moved.", "报告的截图移动后所在的位置。")
    ),
]


def finish(
    report: Report, *, format: Format, out: Path | None, separate_assets: bool, verbose: bool = False
) -> NoReturn:
    """Print and write the report, and exit with its gate's code."""
    lang = report.lang
    warnings = [*report.gate.warnings, *report.warnings]
    if separate_assets and out is None:
        warnings.insert(0, ASSETS_NEED_OUT())
    # The result is printed first, so that a folder which cannot be written does not cost it.
    if format == Format.json:
        show_json(asdict(report))
        show_warnings(warnings, lang, verbose=verbose)
    else:
        sections, outcome = details(report, out, verbose=verbose), list(result(report, verbose=verbose))
        abridged = not verbose and any(item.status != "passed" for item in (*report.items, *report.wrong_pages))
        show_result(sections, outcome, lang, verbose=verbose, warnings=warnings, abridged=abridged)
    if out is not None:
        with progress_bar(WRITING().text(lang)) as progress:
            write_report(report, out, separate_assets=separate_assets, progress=progress)
        note(WRITTEN(path=out / "report.html").text(lang))
    raise typer.Exit(EXIT_CODES[report.gate.status])


def show_result(
    sections: Sequence[Section],
    outcome: Sequence[Line],
    lang: Lang,
    *,
    verbose: bool,
    warnings: Sequence[str] = (),
    abridged: bool = False,
) -> None:
    """Print the sections and then the outcome, with the warnings on standard error.

    Unless `verbose`, all of it fits one screen: the outcome stays, and the sections give way. `abridged` says that
    the caller has shortened the entries itself.
    """
    sections, outcome = worded(sections, lang), worded(outcome, lang)
    if verbose:
        show_lines([*in_full(sections), *outcome])
    else:
        kept = [clipped(line) for line in outcome]
        room = ROWS - height([*kept, *_warning_lines(warnings, lang, verbose=False)]) - 1
        lines, hidden = fitted(sections, room)
        hint = NOT_SHOWN(count=hidden) if hidden else SHORTENED() if abridged else None
        show_lines([*lines, *kept, *([Line(hint.text(lang), "dim")] if hint else [])])
    show_warnings(warnings, lang, verbose=verbose)


def show_warnings(warnings: Sequence[str], lang: Lang, *, verbose: bool) -> None:
    for line in _warning_lines(warnings, lang, verbose=verbose):
        note(line.text)


def show_lines(lines: Iterable[Line]) -> None:
    """Print in colour on a terminal, and as plain text anywhere else."""
    if not sys.stdout.isatty():
        show("\n".join(printable(line.text) for line in lines))
        return
    from rich.console import Console
    from rich.text import Text as Styled

    Console().print(Styled("\n").join(Styled(printable(line.text), line.style) for line in lines), soft_wrap=True)


def _warning_lines(warnings: Sequence[str], lang: Lang, *, verbose: bool) -> list[Line]:
    if not verbose and len(warnings) > WARNINGS_SHOWN:
        warnings = [*warnings[: WARNINGS_SHOWN - 1], MORE_WARNINGS(count=len(warnings) - WARNINGS_SHOWN + 1)]
    # The warnings share their rows, so that a lone one keeps its remedy whole.
    rows = WARNING_ROWS // max(1, len(warnings))
    lines = [Line(WARNING(message=worded(warning, lang)).text(lang), rows=rows) for warning in warnings]
    return lines if verbose else [clipped(line) for line in lines]
