"""fluency check"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import progress_bar, running
from fluency.cli.output import finish
from fluency.cli.usage import helps
from fluency.messages import common
from fluency.pipeline.assessing import Assessor, Flags
from fluency.pipeline.loading import select_run
from fluency.report.writing import refuse_foreign_files


def command(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            parser=options.path,
            help=helps(
                "Screenshots, recordings, folders, zips, sheets or test runs; - for standard input.",
                "截图、录屏、文件夹、zip、表格或测试记录；- 表示标准输入。",
            ),
        ),
    ],
    format: options.FormatOption = options.Format.text,
    verbose: options.VerboseOption = False,
    out: options.OutOption = None,
    separate_assets: options.AssetsOption = False,
    min_score: options.MinScoreOption = None,
    baseline: options.BaselineOption = None,
    latest: options.LatestOption = False,
    include: options.IncludeOption = None,
    exclude: options.ExcludeOption = None,
    project: Annotated[
        Path | None,
        typer.Option(help=helps("Keep only this mini-program's handoff pages.", "只保留该小程序的 handoff 页面。")),
    ] = None,
    quick: options.QuickOption = False,
    thorough: options.ThoroughOption = False,
    sets: options.SetsOption = None,
    encoding: options.EncodingOption = None,
    workers: options.WorkersOption = None,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        flags = Flags(
            lang=lang,
            config=config,
            min_score=min_score,
            baseline=baseline,
            project=project,
            workers=workers,
            quick=quick,
            thorough=thorough,
            sets=sets,
        )
        refuse_foreign_files(out, baseline)
        assessor = Assessor(flags)
        run = select_run(
            paths,
            latest=latest,
            include=include or (),
            exclude=exclude or (),
            project=assessor.project,
            encoding=encoding,
            sets=assessor.options.sets.folder,
        )
        with progress_bar(common.CHECKING().text(lang)) as progress:
            report = assessor.check(run, progress)
        finish(report, format=format, out=out, separate_assets=separate_assets, verbose=verbose)
