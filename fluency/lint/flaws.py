"""What a check finds: the kinds of flaw with their texts, and each one found with its place."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Protocol

from fluency.messages import Text, joined
from fluency.project import Project
from fluency.values.places import Place


class Quoted(Protocol):
    @property
    def place(self) -> Place: ...

    @property
    def quote(self) -> str | None: ...


class Excerpt(NamedTuple):
    place: Place
    quote: str | None = None


def shown_path(project: Project, path: Path) -> str:
    """The path starts at the folder that the user named, so that a finding is the same on every machine."""
    return Path(os.path.relpath(path, project.root)).as_posix()


def excerpt(project: Project, path: Path, line: int | None = None, quote: str | None = None) -> Excerpt:
    return Excerpt(Place(shown_path(project, path), line), quote)


@dataclass(frozen=True, eq=False)
class FlawKind:
    """Each is declared beside the check that finds it. Both texts may use `{api}`, and the values given to `at`."""

    code: str
    message: Text
    fix: Text
    topic: str = ""
    """Kinds with the same topic are different views of one flaw, when they are found in the same words."""
    once_for_a_name: bool = False
    """One fix cures it everywhere, so it is reported once for each API and `name`, however often it is said."""

    def at(self, where: Quoted, api: str | None = None, /, *, certain: object, **values: object) -> "Flaw":
        """A false error is worse than a miss, so what is not `certain` is a warning."""
        return Flaw(self, bool(certain), where.place, where.quote, api, values)


@dataclass(frozen=True, eq=False)
class Flaw:
    kind: FlawKind
    certain: bool
    place: Place
    quote: str | None
    api: str | None
    values: Mapping[str, object]


def distinct(flaws: Iterable[Flaw]) -> list[Flaw]:
    """Keeps one report of each flaw: an error before a warning, and then the first."""
    kept = sorted(flaws, key=lambda flaw: not flaw.certain)
    for key in (_same_name, _same_words):
        kept = [group[0] for group in _grouped(kept, key)]
    return [_with_every_name(*group) for group in _grouped(kept, _same_but_for_the_name)]


def _same_name(flaw: Flaw) -> Hashable:
    return (flaw.kind, flaw.api, flaw.values["name"]) if flaw.kind.once_for_a_name else flaw


def _same_words(flaw: Flaw) -> Hashable:
    return flaw.kind.topic or flaw.kind, flaw.place, flaw.api, flaw.values.get("name"), flaw.values.get("value")


def _same_but_for_the_name(flaw: Flaw) -> Hashable:
    """One sentence may say the same wrong thing of several parameters."""
    others = tuple(str(value) for key, value in flaw.values.items() if key != "name")
    return flaw.kind, flaw.certain, flaw.place, flaw.quote, flaw.api, others


def _with_every_name(first: Flaw, *rest: Flaw) -> Flaw:
    names = (str(flaw.values["name"]) for flaw in (first, *rest))
    return replace(first, values={**first.values, "name": joined(names)}) if rest else first


def _grouped(flaws: Iterable[Flaw], key: Callable[[Flaw], Hashable]) -> Iterable[list[Flaw]]:
    groups = defaultdict(list)
    for flaw in flaws:
        groups[key(flaw)].append(flaw)
    return groups.values()
