"""Checking a run or a plan against its model, with errors that name the case and the field."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from fluency.errors import UsageError
from fluency.messages import Message

Model = TypeVar("Model", bound=BaseModel)

# By the start of pydantic's name for the error.
_PROBLEMS = {
    "missing": "required",
    "string_too_short": "empty-text",
    "too_long": "too-many",
    "too_short": "empty",
    "string_": "not-text",
    "int_": "not-whole",
    "float_": "not-number",
    "finite_": "not-number",
    "bool_": "not-boolean",
    "list_": "not-list",
    "dict_": "not-object",
    "model_": "not-object",
    "greater_than_equal": "too-low",
    "less_than_equal": "too-high",
}


def validate(model: type[Model], data: object, path: Path, *, version: int) -> Model:
    found = str(data.get("schema_version")) if isinstance(data, dict) else ""
    if re.fullmatch(r"\d{1,9}(\.\d+)?", found) and float(found) > version:
        raise UsageError("fields.newer", path=path, found=found, known=version)
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    name = next((name for start, name in _PROBLEMS.items() if error["type"].startswith(start)), "wrong")
    problem = Message(f"fields.{name}", {**error.get("ctx", {}), "error": error["msg"]})
    raise field_error(path, data, error["loc"], problem)


def field_error(path: Path, data: Any, location: Sequence[int | str], problem: Message) -> UsageError:
    """`location` leads from the top of `data` to the field. Lists are counted from 1, as reports count turns."""
    if len(location) < 2 or location[0] != "cases":
        return UsageError("fields.in-file", path=path, field=_dotted(location), problem=problem)
    case = data["cases"][location[1]]
    name = case.get("id") if isinstance(case, dict) else None
    label = f'"{name}"' if isinstance(name, str | int) and name else int(location[1]) + 1
    return UsageError("fields.in-case", path=path, case=label, field=_dotted(location[2:]), problem=problem)


def _dotted(location: Sequence[int | str]) -> str | Message:
    text = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location[:8]).lstrip(".")
    return text or Message("fields.whole")
