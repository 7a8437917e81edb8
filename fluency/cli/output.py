"""How a command that makes a report ends."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from fluency.cli.console import EXIT_CODES, note, progress_bar, show, show_json, warn
from fluency.cli.options import Format
from fluency.messages import say
from fluency.report.terminal import Line, render_terminal
from fluency.values.report import Report
from fluency.values.text import printable

RootOption = Annotated[Path | None, typer.Option("--root", help="Where the report's pictures lie, if they have moved.")]


def finish(report: Report, *, format: Format, out: Path | None, separate_assets: bool) -> NoReturn:
    """Print and write the report, and exit with its gate's code."""
    lang = report.lang
    # Printed first, so that a folder which cannot be written does not cost the result.
    if format == Format.json:
        show_json(asdict(report))
    else:
        show_lines(render_terminal(report))
    for warning in (*report.warnings, *report.gate.warnings):
        warn(warning, lang)
    if out is not None:
        # Imported here, so that a check without --out starts without the renderers' libraries.
        from fluency.report.writing import write_report

        with progress_bar(say("report.writing", lang)) as progress:
            write_report(report, out, separate_assets=separate_assets, progress=progress)
        note(say("report.written", lang, path=out / "report.html"))
    elif separate_assets:
        warn(say("report.assets-need-out", lang), lang)
    raise typer.Exit(EXIT_CODES[report.gate.status])


def show_lines(lines: Iterable[Line]) -> None:
    """In colour on a terminal, and as plain text anywhere else."""
    if not sys.stdout.isatty():
        show("\n".join(printable(line.text) for line in lines))
        return
    from rich.console import Console
    from rich.text import Text

    Console().print(Text("\n").join(Text(printable(line.text), line.style) for line in lines), soft_wrap=True)
