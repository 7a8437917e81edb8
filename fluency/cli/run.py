"""fluency run"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import progress_bar, running
from fluency.cli.output import finish
from fluency.cli.usage import helps
from fluency.messages import Text
from fluency.pipeline.assessing import Flags

RUNNING = Text("Running", "运行中")


def command(
    project: Annotated[
        Path,
        typer.Argument(
            metavar="PROJECT",
            parser=options.path,
            help=helps("The mini-program's source folder.", "小程序的源码文件夹。"),
        ),
    ],
    plan: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=helps("Run these cases, in place of generated ones.", "运行该计划中的用例，不再自动生成。"),
        ),
    ] = None,
    cases: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=helps(
                "Put the intents of WeChat's test-case file to [agent].", "把微信测试用例文件中的意图交给 [agent]。"
            ),
        ),
    ] = None,
    tags: Annotated[
        list[str] | None,
        typer.Option(
            "--tag",
            metavar="TAG",
            help=helps("Run only the cases with this tag. Repeatable.", "只运行带有该标签的用例。可重复。"),
        ),
    ] = None,
    record: Annotated[
        bool,
        typer.Option(
            "--record",
            help=helps("Save the allowed hosts' answers in the saved plan.", "把 allow 所列主机的响应写入保存的计划。"),
        ),
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="DIR",
            parser=options.path,
            help=helps("Write the run, its plan.yaml and the reports here.", "把记录、plan.yaml 和报告写入该文件夹。"),
        ),
    ] = None,
    first_review: options.FirstReviewOption = False,
    sets: options.SetsOption = None,
    format: options.FormatOption = options.Format.text,
    verbose: options.VerboseOption = False,
    separate_assets: options.AssetsOption = False,
    min_score: options.MinScoreOption = None,
    baseline: options.BaselineOption = None,
    workers: options.WorkersOption = None,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        from fluency.pipeline.running import run_project

        flags = Flags(
            lang=lang,
            config=config,
            min_score=min_score,
            baseline=baseline,
            project=project,
            workers=workers,
            sets=sets,
            first_review=first_review,
            tags=tuple(tags or ()),
        )
        with progress_bar(RUNNING().text(lang)) as progress:
            report = run_project(flags, out, plan, cases, record, progress)
        finish(report, format=format, out=out, separate_assets=separate_assets, verbose=verbose)
