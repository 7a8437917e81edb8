"""The commands, as one Typer application."""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

from fluency.cli.console import EXIT_USAGE, note, show
from fluency.cli.usage import Command, Group, helps, worded_error

# Each command has a module and a summary.
COMMANDS = {
    "run": ("run", helps("Run a mini-program from its source, and score it.", "从源码运行小程序并评分。")),
    "check": (
        "check",
        helps("Find blocked, blank, black and wrong pages.", "检测被拦截、白屏、黑屏和内容有误的页面。"),
    ),
    "eval": (
        "evaluate",
        helps("Measure the checker against labelled screenshots.", "用已标注的截图测量检测的准确度。"),
    ),
    "init": (
        "init",
        helps("Write a capture plan and settings, overwriting nothing.", "生成采集计划和设置文件，不覆盖已有文件。"),
    ),
    "capture": ("capture", helps("Open each handoff page, and record a run.", "逐一打开 handoff 页面并保存记录。")),
    "lint": (
        "lint",
        helps("Check SKILL.md and mcp.json against WeChat's rules.", "按微信的规则检查 SKILL.md 和 mcp.json。"),
    ),
    "score": ("score", helps("Predict all four metrics of WeChat's review.", "预估微信评测的四项关键指标。")),
    "review": (
        "review",
        helps("Confirm or correct a report's verdicts in the browser.", "在浏览器中确认或纠正报告的判定。"),
    ),
    "add": (
        "add",
        helps(
            "Add a failed turn to the team's plan, as a must-pass case.", "把未通过的一轮加入团队的计划，作为必过用例。"
        ),
    ),
    "trend": (
        "trend",
        helps("Show scores, failures and flaky cases over time.", "查看得分、未通过项和不稳定用例的变化。"),
    ),
}
ABOUT = helps(
    "Find blocked, blank, black and wrong mini-program handoff pages, and predict WeChat's review scores.",
    "检测小程序 handoff 页面的拦截、白屏、黑屏和内容错误，并预估微信评测得分。",
)
# Typer exports this class under no name that all of its releases share.
ParsingError: Any = typer.BadParameter.__base__


def application(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        cls=Group, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback(help=ABOUT)(_root)
    for name in names:
        module, summary = COMMANDS[name]
        app.command(name, cls=Command, help=summary)(import_module(f"fluency.cli.{module}").command)
    return app


def run() -> None:
    # Only the command that was asked for is imported: start-up is most of the time that one file takes.
    app = application([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)
    try:
        sys.exit(app(prog_name="fluency", standalone_mode=False))
    except ParsingError as error:
        for line in worded_error(error).splitlines():
            note(line)
        sys.exit(EXIT_USAGE)


def _print_version(wanted: bool) -> None:
    if wanted:
        from fluency.version import __version__
        from fluency.vision.card import model_card

        show(f"fluency {__version__}, model {model_card().version}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help=helps("Show the version.", "显示版本。")
        ),
    ] = False,
    # `asked_language` reads this flag wherever it stands.
    lang: Annotated[str | None, typer.Option("--lang", hidden=True)] = None,
) -> None:
    pass
