"""What a rule finds, before it is put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from fluency.lint.passages import Passage

Severity = Literal["error", "warning"]


class Place(NamedTuple):
    path: Path
    line: int | None = None
    quote: str | None = None


@dataclass(frozen=True)
class Fault:
    code: str
    """Its texts are `lint.<code>` and `lint.fix-<code>`."""
    severity: Severity
    place: Place
    api: str | None = None
    params: Mapping[str, object] = field(default_factory=dict)


def fault(code: str, at: Passage | Place, api: str | None = None, /, *, certain: bool, **params: object) -> Fault:
    """A false error is worse than a miss, so what is not `certain` is a warning."""
    place = at if isinstance(at, Place) else Place(at.block.path, at.line, at.quote)
    return Fault(code, "error" if certain else "warning", place, api, params)
