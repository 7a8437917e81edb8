"""The command line. Each command is the function `command` of its own module."""

import atexit
import gc
import io
import sys
from importlib import import_module

import typer

# Command name to module.
COMMANDS = {
    "check": "check",
    "eval": "evaluate",
    "init": "init",
    "capture": "capture",
    "lint": "lint",
    "score": "score",
    "review": "review",
    "trend": "trend",
}


def main() -> None:
    # A GBK or cp1252 console cannot show every file name, and must not end the run.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Sweeping every imported module on the way out takes as long as judging a picture.
    atexit.register(gc.freeze)
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    # Only the command that was asked for is imported: start-up is most of the time that one file takes.
    for name in [name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS:
        app.command(name)(import_module(f"{__name__}.{COMMANDS[name]}").command)
    app(prog_name="fluency")


def _print_version(wanted: bool) -> None:
    if wanted:
        from fluency.version import __version__
        from fluency.vision.card import model_card

        print(f"fluency {__version__}, model {model_card().version}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Show the version."),
) -> None:
    """Find blocked, blank and black mini-program handoff pages, and predict WeChat's review scores."""
