"""fluency check"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import progress_bar, running
from fluency.cli.output import finish
from fluency.messages import say
from fluency.pipeline.checking import check_run
from fluency.pipeline.loading import select_run
from fluency.pipeline.reporting import load_baseline
from fluency.settings import load_settings


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Screenshots, folders or test runs.")],
    format: options.FormatOption = options.Format.text,
    out: options.OutOption = None,
    separate_assets: options.AssetsOption = False,
    min_score: options.MinScoreOption = None,
    baseline: options.BaselineOption = None,
    latest: Annotated[bool, typer.Option("--latest", help="Keep only the newest of several test runs.")] = False,
    include: Annotated[list[str] | None, typer.Option(help="Keep only this name or route. Repeatable.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="Leave out this name or route. Repeatable.")] = None,
    project: Annotated[Path | None, typer.Option(help="Keep only this mini-program's handoff pages.")] = None,
    workers: options.WorkersOption = None,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    """Find blocked, blank and black pages, and score interaction experience."""
    with running(language) as lang:
        settings = load_settings(config)
        earlier = load_baseline(baseline)
        run = select_run(paths, latest=latest, include=include or (), exclude=exclude or (), project=project)
        with progress_bar(say("common.checking", lang)) as progress:
            report = check_run(
                run,
                settings=settings,
                lang=lang,
                min_score=min_score,
                baseline=earlier,
                workers=workers,
                progress=progress,
            )
        finish(report, format=format, out=out, separate_assets=separate_assets)
