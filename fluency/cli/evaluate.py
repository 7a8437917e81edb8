"""fluency eval"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, note, progress_bar, running, show_json, warn
from fluency.cli.output import show_lines
from fluency.cli.usage import helps
from fluency.messages import Text, common, worded
from fluency.pipeline.evaluating import evaluate
from fluency.pipeline.options import depth_of
from fluency.pipeline.verdicts import Judging
from fluency.report.evaluation import render_evaluation
from fluency.values.options import Options

UNLABELLED = Text(
    "Pictures outside ok/, blocked/, blank/ and black/ were left out: {count}.",
    "有 {count} 张图片不在 ok/、blocked/、blank/ 或 black/ 中，已略过。",
)
NOT_ALL = Text("Incomplete: some labelled pictures could not be judged.", "未完成：部分已标注的图片无法判定。")
NOTHING = Text("Incomplete: no picture was judged.", "未完成：没有判定任何图片。")
TOO_MANY = Text("Failed: --max-mistakes allows {limit}.", "未通过：--max-mistakes 最多允许 {limit} 张。")


def command(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="FOLDER",
            help=helps(
                "Holds ok/, blocked/, blank/ and black/, at any depth.",
                "含有 ok/、blocked/、blank/ 和 black/ 的文件夹，层级不限。",
            ),
        ),
    ],
    max_mistakes: Annotated[
        int | None,
        typer.Option(min=0, help=helps("Fail with more wrong verdicts than this.", "误判多于该数量即不通过。")),
    ] = None,
    format: options.FormatOption = options.Format.text,
    quick: options.QuickOption = False,
    thorough: options.ThoroughOption = False,
    workers: options.WorkersOption = None,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        with progress_bar(common.CHECKING().text(lang)) as progress:
            how = Options(depth=depth_of(quick=quick, thorough=thorough))
            evaluation = worded(evaluate(folder, Judging(how, workers, progress)), lang)
        if format == options.Format.json:
            show_json(asdict(evaluation))
        else:
            show_lines(render_evaluation(evaluation, lang))
        if evaluation.unlabelled:
            warn(UNLABELLED(count=evaluation.unlabelled).text(lang), lang)
        if max_mistakes is not None and len(evaluation.mistakes) > max_mistakes:
            note(TOO_MANY(limit=max_mistakes).text(lang))
            raise typer.Exit(EXIT_CODES["failed"])
        if not evaluation.total or (max_mistakes is not None and evaluation.excluded):
            note((NOT_ALL if evaluation.total else NOTHING)().text(lang))
            raise typer.Exit(EXIT_CODES["incomplete"])
