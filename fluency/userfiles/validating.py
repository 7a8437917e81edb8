"""A document, checked against its shape and its format's version."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import is_dataclass
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, SchemaValidator

from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.userfiles.document import MUST_BE, Document, Location, dotted

NEWER = Text(
    "{path} has schema_version {found}, and this release reads up to {known}. Upgrade fluency.",
    "{path} 的 schema_version 为 {found}，当前版本最高支持 {known}，请升级 fluency。",
)
REQUIRED = Text("is required", "为必填项")
EMPTY = Text("must not be empty", "不能为空")
EMPTY_TEXT = Text(
    "must not be empty (in YAML, quote a value that starts with #)", "不能为空（在 YAML 中，以 # 开头的值须加引号）"
)
TOO_MANY = Text("may hold {max_length} at most", "最多 {max_length} 项")
TOO_LOW = Text("must be {ge} or more", "不能小于 {ge}")
TOO_HIGH = Text("must be {le} or less", "不能大于 {le}")
WRONG = Text("is wrong: {error}", "有误：{error}")
UNKNOWN = Text("is no known setting", "不是已知的设置项")
MISSPELT = Text("is no known setting; the nearest is {guess}", "不是已知的设置项，最接近的是 {guess}")
NOT_ABOVE = Text("must be above {gt}", "须大于 {gt}")
NOT_ONE_OF = Text("must be one of {expected}", "须为以下之一：{expected}")
NOT_DATE = Text("must be a date such as 2027-01-31", "须为 2027-01-31 这样的日期")

T = TypeVar("T")

UNKNOWN_KEY = "unexpected_keyword_argument"
# By the start of pydantic's name for the error.
PROBLEMS = {
    "missing": REQUIRED,
    "string_too_short": EMPTY_TEXT,
    "too_long": TOO_MANY,
    "too_short": EMPTY,
    "string_": MUST_BE[str],
    "int_": MUST_BE[int],
    "float_": MUST_BE[float],
    "finite_": MUST_BE[float],
    "bool_": MUST_BE[bool],
    "list_": MUST_BE[list],
    "tuple_": MUST_BE[list],
    "dict_": MUST_BE[dict],
    "mapping_": MUST_BE[dict],
    "model_": MUST_BE[dict],
    "dataclass_": MUST_BE[dict],
    "date_": NOT_DATE,
    "greater_than_equal": TOO_LOW,
    "greater_than": NOT_ABOVE,
    "less_than_equal": TOO_HIGH,
}


def validate(document: Document, shape: type[T], *, version: int | None = None, open_codes: bool = False) -> T:
    """`shape` is a pydantic model or a dataclass. A check of its own raises `ValueError` with a `Message`.

    `version` is the newest `schema_version` that this release reads. `open_codes` accepts a later release's codes.
    """
    if version is not None:
        _refuse_newer(document, version)
    adapter = TypeAdapter(shape)
    validator = SchemaValidator(_with_open_codes(adapter.core_schema)) if open_codes else adapter
    try:
        value: T = validator.validate_python(document.data)
    except ValidationError as invalid:
        errors = invalid.errors()
    else:
        return value
    # A misspelt key also makes the right one go missing; the misspelling is the cause.
    error = next((each for each in errors if each["type"] == UNKNOWN_KEY), errors[0])
    raise document.error(error["loc"], _problem(error, shape))


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The field that was probably meant."""
    return next(iter(difflib.get_close_matches(name.lower()[:40], known, n=1, cutoff=0.7)), None)


def _refuse_newer(document: Document, version: int) -> None:
    found = str(document.data.get("schema_version")) if isinstance(document.data, dict) else ""
    if re.fullmatch(r"\d{1,9}(\.\d+)?", found) and float(found) > version:
        raise UsageError(NEWER(path=document.path, found=found, known=version))


def _problem(error: ErrorDetails, shape: type) -> Message:
    context = error.get("ctx", {})
    if error["type"] == UNKNOWN_KEY:
        table, name = error["loc"][:-1], str(error["loc"][-1])
        guess = nearest(name, _keys_at(shape, table))
        return MISSPELT(guess=dotted([*table, guess])) if guess else UNKNOWN()
    if error["type"] == "literal_error":
        # pydantic joins the last choice with an English word.
        return NOT_ONE_OF(expected=context["expected"].replace(" or ", ", "))
    if text := next((text for start, text in PROBLEMS.items() if error["type"].startswith(start)), None):
        return text(**context)
    raised = context.get("error")
    return WRONG(error=raised.args[0] if isinstance(raised, ValueError) and raised.args else error["msg"])


def _keys_at(table: Any, location: Location) -> list[str]:
    for part in location:
        if isinstance(part, str):
            hint = get_type_hints(table).get(part)
            table = next(filter(is_dataclass, (hint, *get_args(hint))), None)
            if table is None:
                return []
    return [name for name in get_type_hints(table) if not name.startswith("_")]


def _with_open_codes(schema: Any) -> Any:
    """The same schema, with any text allowed where our types list today's codes."""
    if isinstance(schema, list):
        return [_with_open_codes(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "literal":
        return {"type": "str"}
    return {key: _with_open_codes(part) for key, part in schema.items()}
