"""This is the command `fluency review`."""

import getpass
import os
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fluency.cli import options
from fluency.cli.console import note, running, show_json, warn
from fluency.cli.output import RootOption, show_lines
from fluency.cli.usage import helps
from fluency.errors import UsageError
from fluency.messages import Lang, Text
from fluency.report.lines import Line

NOTHING = Text("This report has nothing to review.", "这份报告没有需要复核的内容。")
NO_REVIEWER = Text("Give your name with --reviewer.", "请用 --reviewer 指定复核人。")
SERVING = Text("Reviewing as {name} at {url}", "复核人 {name}，请打开 {url}")
SERVING_HOW = Text(
    "{done} of {total} answered. Each answer is saved to {sets} at once. Press Ctrl+C to stop.",
    "已复核 {done} / {total} 项。每个回答都会立即保存到 {sets}。按 Ctrl+C 结束。",
)


if TYPE_CHECKING:
    from fluency.review.session import Review


def command(
    report: Annotated[
        Path,
        typer.Argument(
            metavar="REPORT",
            help=helps("A report.json, or the folder that holds it.", "report.json 或它所在的文件夹。"),
        ),
    ],
    sets: Annotated[
        Path | None,
        typer.Option(
            help=helps(
                "Folder for the answers and the labelled sets. Default: the one in the settings, else fluency-sets.",
                "保存复核结果和标注集的文件夹。默认为设置中指定的文件夹，未指定时为 fluency-sets。",
            )
        ),
    ] = None,
    reviewer: Annotated[
        str | None, typer.Option(help=helps("Your name. Default: your login name.", "你的名字。默认为登录名。"))
    ] = None,
    sample: Annotated[
        int, typer.Option(min=0, help=helps("How many passes to draw at random.", "随机抽查多少个通过项。"))
    ] = 20,
    seed: Annotated[
        int, typer.Option(help=helps("The same seed draws the same passes.", "种子相同则抽到的通过项相同。"))
    ] = 0,
    root: RootOption = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help=helps(
                "Port on 127.0.0.1. 0 takes any free one. Default: the same as last time, if it is free.",
                "127.0.0.1 上的端口。0 表示任选空闲端口。默认沿用上次的端口，被占用时另选。",
            ),
        ),
    ] = None,
    no_open: Annotated[
        bool, typer.Option("--no-open", help=helps("Do not open the page in a browser.", "不自动打开浏览器。"))
    ] = False,
    summary: Annotated[
        bool,
        typer.Option(
            "--summary", help=helps("Print progress and agreement; serve nothing.", "只输出进度和一致率，不启动页面。")
        ),
    ] = False,
    format: options.FormatOption = options.Format.text,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    # Importing these here lets --help start without the decoders.
    from fluency.pipeline.reviewing import open_review
    from fluency.review.summary import summary_lines, summary_of

    with running(language) as lang:
        review, warnings = open_review(
            report,
            moved_to=root,
            sets=sets,
            config=config,
            reviewer=_name(reviewer),
            sample=sample,
            seed=seed,
            need_pictures=not summary,
        )
        for warning in warnings:
            warn(warning.text(lang), lang)
        if not review.questions:
            note(NOTHING().text(lang))
        elif not summary:
            _serve(review, port, lang, format=format, open_page=not no_open)
        if format == options.Format.json:
            show_json(asdict(summary_of(review)))
        else:
            show_lines(summary_lines(review, lang))


def _name(reviewer: str | None) -> str:
    if reviewer is None:
        with suppress(OSError, KeyError, ImportError):  # A container's user may have no name.
            reviewer = getpass.getuser()
    if not reviewer or not reviewer.strip():
        raise UsageError(NO_REVIEWER())
    return reviewer.strip()


def _serve(review: "Review", port: int | None, lang: Lang, *, format: options.Format, open_page: bool) -> None:
    from fluency.review.server import open_server
    from fluency.review.summary import summary_of

    # Ctrl+C is how a review ends, so it is no interruption.
    with open_server(review, port, lang) as server, suppress(KeyboardInterrupt):
        address = SERVING(name=review.reviewer, url=server.url).text(lang)
        if format == options.Format.json:
            note(address)
        else:
            show_lines([Line(address, "bold")])
        done, total = summary_of(review).answered, len(review.questions)
        note(SERVING_HOW(done=done, total=total, sets=review.sets).text(lang))
        has_desktop = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
        if open_page and has_desktop and sys.stdout.isatty():
            typer.launch(server.url)
        server.serve_forever()
