"""fluency score"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import progress_bar, running
from fluency.cli.output import finish
from fluency.messages import say
from fluency.pipeline.reporting import load_baseline
from fluency.settings import load_settings


def command(
    run: Annotated[Path, typer.Argument(help="A run.json or its folder, or a CSV of query, reply and screenshot.")],
    project: Annotated[Path | None, typer.Option(help="The mini-program project, or one skill's folder.")] = None,
    first_review: Annotated[
        bool, typer.Option("--first-review", help="Say 通过 or 不通过, as a first review does.")
    ] = False,
    encoding: Annotated[str | None, typer.Option(help="The CSV's encoding, such as gbk. Default: UTF-8.")] = None,
    format: options.FormatOption = options.Format.text,
    out: options.OutOption = None,
    separate_assets: options.AssetsOption = False,
    min_score: options.MinScoreOption = None,
    baseline: options.BaselineOption = None,
    workers: options.WorkersOption = None,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    """Predict all four metrics of WeChat's review."""
    from fluency.pipeline.scorecard import score_run

    with running(language) as lang:
        settings, earlier = load_settings(config), load_baseline(baseline)
        with progress_bar(say("common.checking", lang)) as progress:
            report = score_run(
                run,
                project,
                first_review=first_review,
                encoding=encoding,
                settings=settings,
                lang=lang,
                baseline=earlier,
                min_score=min_score,
                workers=workers,
                progress=progress,
            )
        finish(report, format=format, out=out, separate_assets=separate_assets)
