"""How a command that makes a report ends."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from fluency.cli.console import EXIT_CODES, note, progress_bar, show, show_json, warn
from fluency.cli.options import Format
from fluency.cli.usage import helps
from fluency.messages import Lang, Text
from fluency.report.terminal import Line, render_terminal
from fluency.values.report import Report
from fluency.values.text import printable

BASELINE_REPLACED = Text(
    "--out replaces the baseline {path}, so the next run will take this run's failures as known.",
    "--out 将覆盖基线 {path}，下次运行会把本次的未通过项当作已知问题。",
)
WRITING = Text("Writing the report", "正在生成报告")
WRITTEN = Text("Report: {path}", "报告：{path}")
ASSETS_NEED_OUT = Text(
    "--separate-assets does nothing without --out.",
    "未指定 --out 时，--separate-assets 不起作用。",
)


RootOption = Annotated[
    Path | None,
    typer.Option(
        "--root", help=helps("Where the report's pictures lie, if they have moved.", "报告的截图移动后所在的位置。")
    ),
]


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

        with progress_bar(WRITING().text(lang)) as progress:
            write_report(report, out, separate_assets=separate_assets, progress=progress)
        note(WRITTEN(path=out / "report.html").text(lang))
    elif separate_assets:
        warn(ASSETS_NEED_OUT().text(lang), lang)
    raise typer.Exit(EXIT_CODES[report.gate.status])


def warn_if_replaced(baseline: Path | None, out: Path | None, lang: Lang) -> None:
    if baseline and out and baseline.resolve() in (out.resolve(), (out / "report.json").resolve()):
        warn(BASELINE_REPLACED(path=baseline).text(lang), lang)


def show_lines(lines: Iterable[Line]) -> None:
    """In colour on a terminal, and as plain text anywhere else."""
    if not sys.stdout.isatty():
        show("\n".join(printable(line.text) for line in lines))
        return
    from rich.console import Console
    from rich.text import Text as Styled

    Console().print(Styled("\n").join(Styled(printable(line.text), line.style) for line in lines), soft_wrap=True)
