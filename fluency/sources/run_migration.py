"""A run may hold any fields of a rig's own, so an older one may use a name that a later release gave a meaning."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter, ValidationError

from fluency.sources import run_schema as schema
from fluency.userfiles.document import Location

_LATER_FIELDS: dict[Location, TypeAdapter[Any]] = {
    ("tags",): TypeAdapter(schema.Words),
    ("turns", "expect"): TypeAdapter(dict[str, Any] | None),
    ("turns", "conversation"): TypeAdapter(schema.Conversation | None),
    ("turns", "card", "title"): TypeAdapter(str | None),
    ("turns", "calls", "arguments"): TypeAdapter(dict[str, Any] | None),
}


def migrate(run: Any) -> Iterator[Location]:
    """Bring a run's data to today's format, in place. Yield the place of each value that had to be set aside."""
    for path, shape in _LATER_FIELDS.items():
        for holder, location in _holders(run, ("cases", *path), ()):
            try:
                shape.validate_python(holder[path[-1]])
            except ValidationError:
                if holder.pop(path[-1]):
                    yield location
    for call, _ in _holders(run, ("cases", "turns", "calls", "error"), ()):
        if not isinstance(call["error"], str):
            call["error"] = json.dumps(call["error"], ensure_ascii=False) if call["error"] else None


def _holders(value: Any, path: Location, location: Location) -> Iterator[tuple[dict[Any, Any], Location]]:
    """Yield each object that has the last field of the path, which leads through any lists on its way."""
    if isinstance(value, list):
        for index, each in enumerate(value):
            yield from _holders(each, path, (*location, index))
    elif isinstance(value, dict) and path[0] in value:
        below = (*location, path[0])
        yield from _holders(value[path[0]], path[1:], below) if path[1:] else [(value, below)]
