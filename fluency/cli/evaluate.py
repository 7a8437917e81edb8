"""fluency eval"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, note, progress_bar, running, show_json, warn
from fluency.cli.output import show_lines
from fluency.messages import say
from fluency.pipeline.evaluating import evaluate
from fluency.report.evaluation import render_evaluation


def command(
    folder: Annotated[Path, typer.Argument(help="Holds ok/, blocked/, blank/ and black/, at any depth.")],
    max_mistakes: Annotated[int | None, typer.Option(min=0, help="Fail with more wrong verdicts than this.")] = None,
    format: options.FormatOption = options.Format.text,
    workers: options.WorkersOption = None,
    language: options.LangOption = None,
) -> None:
    """Measure the checker against labelled screenshots."""
    with running(language) as lang:
        with progress_bar(say("common.checking", lang)) as progress:
            evaluation = evaluate(folder, lang, workers=workers, progress=progress)
        if format == options.Format.json:
            show_json(asdict(evaluation))
        else:
            show_lines(render_evaluation(evaluation, lang))
        if evaluation.unlabelled:
            warn(say("evaluation.unlabelled", lang, count=evaluation.unlabelled), lang)
        if max_mistakes is not None and len(evaluation.mistakes) > max_mistakes:
            note(say("evaluation.too-many", lang, limit=max_mistakes))
            raise typer.Exit(EXIT_CODES["failed"])
        if not evaluation.total or (max_mistakes is not None and evaluation.excluded):
            note(say("evaluation.not-all" if evaluation.total else "evaluation.nothing", lang))
            raise typer.Exit(EXIT_CODES["incomplete"])
