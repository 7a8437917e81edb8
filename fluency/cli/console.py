"""What every command does around its work: language, errors, progress and safe printing."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from fluency.cli.options import Language
from fluency.errors import UsageError
from fluency.messages import Lang, Text, default_lang
from fluency.values.text import printable

ERROR = Text("Error: {message}", "错误：{message}")
INTERRUPTED = Text("Interrupted.", "已中断。")
INTERNAL = Text(
    "Internal error. This is a fault in fluency; please report it with the lines above.",
    "内部错误。这是 fluency 自身的问题，请附上以上内容反馈。",
)
WARNING = Text("Warning: {message}", "警告：{message}")


EXIT_CODES = {"passed": 0, "failed": 1, "incomplete": 3}
EXIT_USAGE, EXIT_INTERNAL, EXIT_INTERRUPTED = 2, 4, 130


@contextmanager
def running(language: Language | None) -> Iterator[Lang]:
    """Give the language, and turn whatever goes wrong into the contract's exit codes."""
    lang: Lang = default_lang() if language is None else "zh" if language == Language.zh else "en"
    try:
        yield lang
    except (typer.Exit, typer.BadParameter):
        raise
    except UsageError as error:
        note(ERROR(message=error.text(lang)).text(lang))
        raise typer.Exit(EXIT_USAGE) from None
    except KeyboardInterrupt:
        note(INTERRUPTED().text(lang))
        raise typer.Exit(EXIT_INTERRUPTED) from None
    except Exception:
        traceback.print_exc()
        note(INTERNAL().text(lang))
        raise typer.Exit(EXIT_INTERNAL) from None


def note(text: str) -> None:
    """One line on standard error."""
    print(printable(text), file=sys.stderr)


def warn(text: str, lang: Lang) -> None:
    note(WARNING(message=text).text(lang))


def show(text: str) -> None:
    """Print the result. A reader that stops early, such as `head`, must not change the exit code."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
