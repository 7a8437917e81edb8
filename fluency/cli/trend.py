"""This is the command `fluency trend`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import note, running, show_json
from fluency.cli.output import RootOption, show_result, show_warnings
from fluency.cli.usage import helps
from fluency.messages import Text
from fluency.trend.terminal import SCORES_SHOWN, trend_details, trend_result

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
    verbose: options.VerboseOption = False,
    language: options.LangOption = None,
) -> None:
    # Imported here, so that --help starts without pydantic.
    from fluency.pipeline.trending import read_trend

    with running(language) as lang:
        found, warnings = read_trend(reports, root, lang)
        trend = found.trend
        if format == options.Format.json:
            show_json(asdict(trend))
            show_warnings(warnings, lang, verbose=verbose)
        else:
            sections, scores = trend_details(trend, lang), trend_result(trend, lang, verbose=verbose)
            abridged = len(trend.runs) > SCORES_SHOWN
            show_result(sections, scores, lang, verbose=verbose, warnings=warnings, abridged=abridged)
        if out is not None:
            from fluency.trend.chart import write_trend

            write_trend(found, out, separate_assets=separate_assets)
            note(WRITTEN(path=out / "trend.html").text(lang))
