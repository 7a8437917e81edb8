"""A TOML file to a validated table, with errors that name the key."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from fluency.errors import UsageError
from fluency.files import read_text

T = TypeVar("T")

# What a Chinese input method or a word processor types in place of TOML's own punctuation.
_LOOK_ALIKES = re.compile("[＝“”‘’，：【】［］\u3000\u00a0０-９]")


def read_table(path: Path, table: type[T]) -> T:
    data = _parse(path)
    try:
        return TypeAdapter(table).validate_python(data)
    except ValidationError as invalid:
        errors = invalid.errors()
    # A misspelt key also makes the right one go missing; the misspelling is the cause.
    error = next((each for each in errors if each["type"] == "unexpected_keyword_argument"), errors[0])
    key = _dotted(error["loc"])
    if error["type"] == "missing":
        raise UsageError("common.missing-setting", path=path, key=key)
    if error["type"] != "unexpected_keyword_argument":
        raise UsageError("common.bad-setting", path=path, key=key, error=error["msg"].removeprefix("Value error, "))
    *parents, name = error["loc"]
    if guesses := difflib.get_close_matches(str(name).lower(), _keys_at(table, parents), n=1):
        raise UsageError("common.misspelt-setting", path=path, key=key, guess=_dotted([*parents, guesses[0]]))
    raise UsageError("common.unknown-setting", path=path, key=key)


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path, limit_mb=1)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise UsageError("common.bad-toml", path=path, error=error) from None
    except ValueError as error:
        at = re.search(r"at line (\d+), column (\d+)", str(error))
        if at and (found := _LOOK_ALIKES.search(text.split("\n")[int(at[1]) - 1], int(at[2]) - 1)):
            raise UsageError("common.bad-toml-punctuation", path=path, error=error, found=found[0]) from None
        raise UsageError("common.bad-toml", path=path, error=error) from None


def _dotted(location: Sequence[int | str]) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def _keys_at(table: Any, location: Sequence[int | str]) -> list[str]:
    for part in location:
        if isinstance(part, str):
            hint = get_type_hints(table).get(part)
            table = next(filter(is_dataclass, (hint, *get_args(hint))), None)
            if table is None:
                return []
    return [name for name in get_type_hints(table) if not name.startswith("_")]
