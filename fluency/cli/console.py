"""What every command does around its work: language, errors, progress and safe printing."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

import typer

from fluency.cli import EXIT_INTERRUPTED
from fluency.cli.options import Language
from fluency.cli.usage import asked_language
from fluency.errors import UsageError
from fluency.messages import Lang, Text
from fluency.values.text import printable

ERROR = Text("Error: {message}", "错误：{message}")
INTERRUPTED = Text("Interrupted.", "已中断。")
INTERNAL = Text(
    "Internal error. This is a fault in fluency; please report it with the lines above.",
    "内部错误。这是 fluency 自身的问题，请附上以上内容反馈。",
)
NOT_PRINTED = Text("Cannot print the result: {error}.", "无法输出结果：{error}。")
WARNING = Text("Warning: {message}", "警告：{message}")


EXIT_CODES = {"passed": 0, "failed": 1, "incomplete": 3}
EXIT_USAGE, EXIT_INTERNAL = 2, 4


@contextmanager
def running(language: Language | None) -> Iterator[Lang]:
    """Give the language, and turn whatever goes wrong into the contract's exit codes."""
    lang: Lang = asked_language() if language is None else "zh" if language == Language.zh else "en"
    try:
        yield lang
    except (typer.Exit, typer.BadParameter):
        raise
    except UsageError as error:
        note(ERROR(message=error.text(lang)).text(lang))
        raise typer.Exit(EXIT_USAGE) from None
    except (KeyboardInterrupt, Exception) as error:
        if _was_interrupted(error):
            note(INTERRUPTED().text(lang))
            raise typer.Exit(EXIT_INTERRUPTED) from None
        _print(traceback.format_exc().rstrip(), sys.stderr)
        note(INTERNAL().text(lang))
        raise typer.Exit(EXIT_INTERNAL) from None


def _was_interrupted(error: BaseException | None) -> bool:
    """A compiled library that is interrupted while it loads raises its own error, with Ctrl+C as the cause."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def note(text: str) -> None:
    """One line on standard error."""
    _print(printable(text), sys.stderr)


def warn(text: str, lang: Lang) -> None:
    note(WARNING(message=text).text(lang))


def show(text: str) -> None:
    """Print the result. A reader that stops early, such as `head`, or a full disk does not change the exit code."""
    error = _print(text, sys.stdout)
    if error and not isinstance(error, BrokenPipeError):
        lang = asked_language()
        warn(NOT_PRINTED(error=error.strerror).text(lang), lang)


def _print(text: str, stream: TextIO) -> OSError | None:
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # Python flushes the stream again on the way out, and would exit with 120 if that failed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None


def show_json(value: object) -> None:
    """In ASCII, which every console and every reader decodes alike."""
    show(json.dumps(value, indent=2))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar on standard error, if that is a terminal. Call it with the number done and the total."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
