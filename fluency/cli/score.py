"""fluency score"""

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
            metavar="RUN...",
            parser=options.path,
            help=helps(
                "A run.json or its folder, or a sheet of turns.", "run.json、它所在的文件夹，或记录各轮对话的表格。"
            ),
        ),
    ],
    project: Annotated[
        Path | None,
        typer.Option(
            help=helps("The mini-program project, or one skill's folder.", "小程序项目，或单个 SKILL 的文件夹。")
        ),
    ] = None,
    first_review: options.FirstReviewOption = False,
    encoding: options.EncodingOption = None,
    latest: options.LatestOption = False,
    include: options.IncludeOption = None,
    exclude: options.ExcludeOption = None,
    sets: options.SetsOption = None,
    format: options.FormatOption = options.Format.text,
    verbose: options.VerboseOption = False,
    out: options.OutOption = None,
    separate_assets: options.AssetsOption = False,
    min_score: options.MinScoreOption = None,
    baseline: options.BaselineOption = None,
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
            sets=sets,
            first_review=first_review,
        )
        refuse_foreign_files(out, baseline)
        assessor = Assessor(flags)
        run = select_run(
            paths,
            latest=latest,
            include=include or (),
            exclude=exclude or (),
            encoding=encoding,
            sets=assessor.options.sets.folder,
        )
        with progress_bar(common.CHECKING().text(lang)) as progress:
            report = assessor.score(run, progress)
        finish(report, format=format, out=out, separate_assets=separate_assets, verbose=verbose)
