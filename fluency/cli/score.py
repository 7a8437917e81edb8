"""fluency score"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import progress_bar, running
from fluency.cli.output import finish, warn_if_replaced
from fluency.cli.usage import helps
from fluency.messages import common
from fluency.pipeline.loading import select_run
from fluency.pipeline.options import judging_options
from fluency.pipeline.reporting import in_language, load_policy
from fluency.pipeline.verdicts import Judging
from fluency.settings import load_settings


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
    first_review: Annotated[
        bool,
        typer.Option(
            "--first-review",
            help=helps("Say 通过 or 不通过, as a first review does.", "像首次评测一样给出通过或不通过。"),
        ),
    ] = False,
    encoding: options.EncodingOption = None,
    latest: options.LatestOption = False,
    include: options.IncludeOption = None,
    exclude: options.ExcludeOption = None,
    sets: options.SetsOption = None,
    format: options.FormatOption = options.Format.text,
    out: options.OutOption = None,
    separate_assets: options.AssetsOption = False,
    min_score: options.MinScoreOption = None,
    baseline: options.BaselineOption = None,
    workers: options.WorkersOption = None,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    from fluency.pipeline.scorecard import score_run

    with running(language) as lang:
        settings = load_settings(config)
        policy = load_policy(settings, min_score, baseline)
        run = select_run(paths, latest=latest, include=include or (), exclude=exclude or (), encoding=encoding)
        how = judging_options(settings, "thorough", sets=sets, project=project)
        warn_if_replaced(baseline, out, lang)
        with progress_bar(common.CHECKING().text(lang)) as progress:
            judging = Judging(how, workers, progress)
            report = score_run(run, project, judging, policy, settings=settings, lang=lang, first_review=first_review)
        finish(in_language(report, lang), format=format, out=out, separate_assets=separate_assets)
