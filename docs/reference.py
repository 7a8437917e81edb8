"""`python -m docs.reference` writes reference.md from the commands and the settings themselves."""

import ast
import inspect
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from itertools import pairwise
from pathlib import Path

import typer

from fluency.cli.app import COMMANDS, application
from fluency.settings import Settings

PAGE = Path(__file__).with_name("reference.md")
SETTINGS_INTRODUCTION = (
    "fluency reads the nearest `fluency.toml` in the working folder or above it, or the file that `--config` names. "
    "Failing those, `run` reads the project's own, unless it names a model or a browser. "
    "The report says which. Every setting is optional, and an unknown one is an error."
)


def flag_rows() -> Iterator[str]:
    """A flag that means the same in several commands stands once."""
    commands = defaultdict(list)
    for name, command in typer.main.get_command(application(COMMANDS)).commands.items():
        for option in command.params:
            if option.param_type_name == "option" and not option.hidden:
                commands[option.opts[0], option.help].append(name)
    for (flag, meaning), names in sorted(commands.items()):
        yield f"| `{flag}` | {'all' if len(names) == len(COMMANDS) else ', '.join(names)} | {meaning} |"


def docstrings(table: type) -> dict[str, str]:
    """Give the sentence under each field of a table, inherited ones included."""
    bodies = [ast.parse(inspect.getsource(each)).body[0].body for each in table.__mro__ if is_dataclass(each)]
    return {
        field.target.id: after.value.value
        for body in bodies
        for field, after in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def setting_rows() -> Iterator[str]:
    tables = defaultdict(list)
    for name, table in vars(Settings()).items():
        meanings = docstrings(type(table))
        for field in fields(table):
            value = getattr(table, field.name)
            if is_dataclass(value):
                default = "keys " + ", ".join(f"`{inner.name}`" for inner in fields(value))
            else:
                default = "" if value in (None, (), {}) else f"`{json.dumps(value)}`"
            tables[field.name, default, meanings.get(field.name, "")].append(f"`[{name}]`")
    for (key, default, meaning), names in tables.items():
        yield f"| {', '.join(names)} | `{key}` | {default} | {meaning} |"


def page() -> str:
    flags = ["| Flag | Commands | Meaning |", "|---|---|---|", *flag_rows()]
    settings = ["| Table | Key | Default | Meaning |", "|---|---|---|---|", *setting_rows()]
    parts = ["# Flags and settings", "## Flags", "\n".join(flags), "## Settings", SETTINGS_INTRODUCTION]
    return "\n\n".join([*parts, "\n".join(settings)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
