"""A JSON file that can say on which line each of its values stands."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.files import read_text

Location = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\],\n]|[^\s{}\[\],:"]+')
_LOOK_ALIKES = "“”‘’，：【】｛｝［］\u3000\u00a0"
_MAX_DEPTH = 64


@dataclass(frozen=True)
class JsonDocument:
    path: Path
    text: str
    data: Any

    def line(self, location: Location) -> int:
        """The line of that value or, where it is absent, of the nearest one that would hold it."""
        while location and location not in self._lines:
            location = location[:-1]
        return self._lines[location]

    def expect(self, value: object, kind: type, location: Location) -> Any:
        """`value`, if it is of the JSON type that the format has at `location`."""
        if not isinstance(value, kind):
            field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
            raise UsageError(
                f"project.not-{kind.__name__}", path=self.path, line=self.line(location), field=field or "$"
            )
        return value

    @cached_property
    def _lines(self) -> dict[Location, int]:
        # The text is known to be valid, so brackets and commas alone give its structure.
        lines: dict[Location, int] = {}
        trail: list[str | int] = []
        line, wants_key = 1, False
        for found in _TOKEN.finditer(self.text):
            token = found[0]
            if token == "\n":
                line += 1
            elif token in ("}", "]"):
                trail.pop()
                wants_key = False
            elif token == ",":
                if isinstance(trail[-1], int):
                    trail[-1] += 1
                else:
                    wants_key = True
            elif wants_key:
                trail[-1], wants_key = json.loads(token), False
            else:
                lines[tuple(trail)] = line
                if token in ("{", "["):
                    wants_key = token == "{"
                    trail.append("" if wants_key else 0)
                    if len(trail) > _MAX_DEPTH:
                        raise UsageError("project.too-deep", path=self.path, line=line, limit=_MAX_DEPTH)
        return lines


def read_json_document(path: Path, *, limit_mb: int = 2) -> JsonDocument:
    text = read_text(path, limit_mb=limit_mb)
    try:
        document = JsonDocument(path, text, json.loads(text))
    except json.JSONDecodeError as error:
        where = {"path": path, "line": error.lineno, "column": error.colno}
        found = text[error.pos : error.pos + 1]
        if found and found in _LOOK_ALIKES:
            raise UsageError("project.json-punctuation", found=found, **where) from None
        if found == "/":
            raise UsageError("project.json-comment", **where) from None
        raise UsageError("project.bad-json", error=error.msg, **where) from None
    except RecursionError:
        raise UsageError("project.too-deep", path=path, line=1, limit=_MAX_DEPTH) from None
    except ValueError as error:
        raise UsageError("project.bad-json", path=path, line=1, column=1, error=error) from None
    # Refuses a depth that would exhaust the stack of whatever walks the data later.
    document.line(())
    return document
