"""fluency trend"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import note, running, show_json, warn
from fluency.cli.output import RootOption, show_lines
from fluency.cli.usage import helps
from fluency.messages import Text
from fluency.trend.terminal import trend_lines

WRITTEN = Text("Chart: {path}", "趋势图：{path}")


def command(
    reports: Annotated[
        list[Path],
        typer.Argument(
            metavar="REPORT...",
            help=helps("Reports, or folders to search for report.json.", "报告，或要在其中查找 report.json 的文件夹。"),
        ),
    ],
    format: options.FormatOption = options.Format.text,
    out: Annotated[
        Path | None,
        typer.Option(
            help=helps(
                "Write trend.html, trend.svg and trend.json to this folder.",
                "把 trend.html、trend.svg 和 trend.json 写入该文件夹。",
            )
        ),
    ] = None,
    separate_assets: options.AssetsOption = False,
    root: RootOption = None,
    language: options.LangOption = None,
) -> None:
    # Imported here, so that --help starts without pydantic.
    from fluency.pipeline.trending import read_trend

    with running(language) as lang:
        found = read_trend(reports, root, lang)
        if format == options.Format.json:
            show_json(asdict(found.trend))
        else:
            show_lines(trend_lines(found.trend, lang))
        for warning in found.warnings:
            warn(warning.text(lang), lang)
        if out is not None:
            from fluency.trend.chart import write_trend

            write_trend(found.trend, found.failing, found.root, out, lang, separate_assets=separate_assets)
            note(WRITTEN(path=out / "trend.html").text(lang))
