"""What a check finds: the kinds of flaw with their texts, and each one found with its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from fluency.lint.passages import Passage
from fluency.messages import Text


class Certainty(IntEnum):
    """How sure a reading of the words is."""

    NO = 0
    MAYBE = 1
    SURE = 2


def sure_if(evidence: object) -> Certainty:
    return Certainty.SURE if evidence else Certainty.MAYBE


class Place(NamedTuple):
    path: Path
    line: int | None = None
    quote: str | None = None


@dataclass(frozen=True, eq=False)
class FlawKind:
    """Declared at the top of the check that finds it. Both texts may use `{api}`, and the values given to `at`."""

    code: str
    message: Text
    fix: Text
    topic: str = ""
    """Kinds with the same topic are different views of one flaw, when they are found in the same words."""
    once_for_a_name: bool = False
    """One fix cures it everywhere, so it is reported once for each API and `name`, however often it is said."""

    def at(self, where: Passage | Place, api: str | None = None, /, *, certain: bool, **values: object) -> "Flaw":
        """A false error is worse than a miss, so what is not `certain` is a warning."""
        place = where if isinstance(where, Place) else Place(where.block.path, where.line, where.quote)
        return Flaw(self, certain, place, api, values)


@dataclass(frozen=True, eq=False)
class Flaw:
    kind: FlawKind
    certain: bool
    place: Place
    api: str | None
    values: Mapping[str, object]
