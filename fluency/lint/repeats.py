"""One flaw is reported once, however many checks find it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from fluency.lint.flaws import Flaw
from fluency.messages import joined


def distinct(flaws: Iterable[Flaw]) -> list[Flaw]:
    """Of several reports of one flaw, an error is kept before a warning, and then the first."""
    kept = sorted(flaws, key=lambda flaw: not flaw.certain)
    for key in (_same_name, _same_words):
        kept = [group[0] for group in _grouped(kept, key)]
    return [_with_every_name(group) for group in _grouped(kept, _same_but_for_the_name)]


def _same_name(flaw: Flaw) -> Hashable:
    return (flaw.kind, flaw.api, flaw.values["name"]) if flaw.kind.once_for_a_name else flaw


def _same_words(flaw: Flaw) -> Hashable:
    about = flaw.api, flaw.values.get("name"), flaw.values.get("value")
    return flaw.kind.topic or flaw.kind, flaw.place.path, flaw.place.line, about


def _same_but_for_the_name(flaw: Flaw) -> Hashable:
    """One sentence may say the same wrong thing of several parameters."""
    others = tuple(str(value) for key, value in flaw.values.items() if key != "name")
    return flaw.kind, flaw.certain, flaw.place, flaw.api, others


def _with_every_name(group: list[Flaw]) -> Flaw:
    first = group[0]
    if len(group) == 1:
        return first
    return replace(first, values={**first.values, "name": joined(str(flaw.values["name"]) for flaw in group)})


def _grouped(flaws: Iterable[Flaw], key: Callable[[Flaw], Hashable]) -> Iterable[list[Flaw]]:
    groups = defaultdict(list)
    for flaw in flaws:
        groups[key(flaw)].append(flaw)
    return groups.values()
