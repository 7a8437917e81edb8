"""Arguments that name a value in an earlier call's result, as `{$ref: /API/structuredContent/…}`.

The pointer is a JSON Pointer (RFC 6901) into an object that holds each API's latest successful result in the case.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from jsonpointer import EndOfList, JsonPointer, JsonPointerException, resolve_pointer

from fluency.simulator.outcome import Outcome
from fluency.values.redaction import REDACTED, redacted

REF = "$ref"

Results = dict[str, Any]
"""Each API's latest successful result, the most recent last."""

_IDENTIFIER = re.compile(r"(^|_)(?i:id|no|sn|code|uuid)s?$|[a-z](Id|ID|No|Sn|Code)s?$")


class Unresolved(Exception):
    """Its argument is a pointer that names nothing in the earlier results."""


class Field(NamedTuple):
    api: str
    path: tuple[str | int, ...]
    value: Any

    @property
    def name(self) -> str:
        return next((part for part in reversed(self.path) if isinstance(part, str)), "")

    @property
    def reference(self) -> dict[str, str]:
        return {REF: JsonPointer.from_parts([self.api, *self.path]).path}


def is_identifier(name: str) -> bool:
    return _IDENTIFIER.search(name) is not None


def plain(name: str) -> str:
    """Gives `drinkId` and `drink_id` the same spelling."""
    return re.sub(r"[\W_]", "", name).lower()


def remember(results: Results, outcome: Outcome) -> None:
    for call, result in zip(outcome.calls, outcome.results, strict=False):
        if call.error is None:
            results.pop(call.api, None)
            results[call.api] = result


def fields(results: Results) -> Iterator[Field]:
    """Yields each plain value that a model could see in the results' data, the most recent result first."""

    def within(api: str, path: tuple[str | int, ...], value: Any) -> Iterator[Field]:
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from within(api, (*path, key), inner) if key != "_meta" else ()
        elif value is not None and value != "":
            yield Field(api, path, value)

    for api, result in reversed(results.items()):
        if isinstance(result, dict):
            yield from within(api, ("structuredContent",), result.get("structuredContent"))


def resolved(value: Any, schema: Any, results: Results) -> Any:
    """Gives the arguments with each reference replaced. Raises `Unresolved`.

    YAML reads an unquoted phone number as a number, so a number becomes text where the schema asks for text.
    """
    schema = schema if isinstance(schema, Mapping) else {}
    if isinstance(value, dict) and isinstance(pointer := value.get(REF), str):
        try:
            value = resolve_pointer(results, pointer.removeprefix("#"))
        except (JsonPointerException, TypeError):
            raise Unresolved(pointer) from None
        if isinstance(value, EndOfList):
            raise Unresolved(pointer)
        if isinstance(value, str) and schema.get("type") in ("integer", "number"):
            with suppress(ValueError):
                value = int(value)
    elif isinstance(value, dict):
        return {name: resolved(inner, properties(schema).get(name), results) for name, inner in value.items()}
    elif isinstance(value, list):
        return [resolved(inner, schema.get("items"), results) for inner in value]
    return str(value) if type(value) in (int, float) and schema.get("type") == "string" else value


def with_references(arguments: Mapping[str, Any], results: Results) -> dict[str, Any]:
    """Turns the identifiers and hidden secrets that a model copied from a result into references.

    A replay then follows an order's new id, and a secret reaches the API without the model or the plan holding it.
    """
    seen = list(fields(redacted(results)))

    def referring(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: referring(key, inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [referring(name, inner) for inner in value]
        if not (is_identifier(name) or REDACTED in str(value)):
            return value
        equal = [field for field in seen if field.value == value and type(field.value) is type(value)]
        named = [field for field in equal if plain(field.name) == plain(name)]
        # A small number equals many an unrelated field.
        others = [field for field in equal if isinstance(value, str) or field.name == "id"]
        return next((field.reference for field in (*named, *others)), value)

    return {name: referring(name, value) for name, value in arguments.items()}


def referred_apis(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(pointer := value.get(REF), str):
        yield JsonPointer(pointer).parts[0]
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from referred_apis(inner)


def properties(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    declared = schema.get("properties")
    return declared if isinstance(declared, Mapping) else {}
