"""Filters narrow report.html with no script, as Jenkins's policy demands.

Each choice of a drop-down has a name. What matches the choice has that name as a class, and a style rule hides every
other `.entry` while the choice is selected.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fluency.messages import Lang, worded
from fluency.report import texts, wording
from fluency.values.items import CheckItem

# The browser tests each rule against each entry, and nobody reads a longer drop-down.
MAX_CHOICES = 300

Names = tuple[str, ...]
"""An item has one name for each drop-down. Where it matches no choice, that is the name of the choice "All"."""


class Facet(NamedTuple):
    key: str
    label: str
    choices: dict[str, str]
    """It maps each choice's words to its name."""


class Filters:
    def __init__(self, items: Sequence[CheckItem], lang: Lang) -> None:
        """The first items' values are the first choices."""
        self.facets: list[Facet] = []
        self._names: dict[str, Names] = {item.id: () for item in items}
        self._mixed: dict[frozenset[Names], str] = {}
        for key, label, values in (
            ("verdict", texts.VERDICT, [wording.kind(item) for item in items]),
            ("cause", texts.CAUSE, [item.cause and wording.cause(item) for item in items]),
            ("case", texts.CASE, [item.case for item in items]),
            ("device", texts.DEVICE, [item.device for item in items]),
        ):
            if len(set(values)) < 2:
                continue
            words = worded(values, lang)
            distinct = list(dict.fromkeys(filter(None, words)))[:MAX_CHOICES]
            choices = {value: f"{key}-{number}" for number, value in enumerate(distinct, 1)}
            self.facets.append(Facet(key, label(), choices))
            for item, value in zip(items, words, strict=True):
                self._names[item.id] += (choices.get(value or "", f"{key}-0"),)

    def classes(self, items: Iterable[CheckItem]) -> str:
        """Give the classes of an element that stays while any of these items matches."""
        found = frozenset(self._names[item.id] for item in items)
        columns = [sorted(set(column)) for column in zip(*found, strict=True)]
        classes = ["entry", *(name for column in columns for name in column)]
        # One item may match the case and another the device, while none matches both. That needs a rule of its own.
        if sum(len(column) > 1 for column in columns) > 1:
            classes.append(self._mixed.setdefault(found, f"mixed-{len(self._mixed)}"))
        return " ".join(classes)

    def css(self) -> str:
        """Call this once the page has asked for all its classes."""
        if not self.facets:
            return ""
        names = [name for facet in self.facets for name in facet.choices.values()]
        hidden = [f".filters:has(#{name}:checked) ~ .listed .entry:not(.{name})" for name in names]
        hidden += [f".filters:not({self._any_of(found)}) ~ .listed .{name}" for found, name in self._mixed.items()]
        hidden.append(f".filters:is({self._any_of(set(self._names.values()))}) .no-match")
        return "".join(f"{selector} {{ display: none !important; }}\n" for selector in hidden)

    def _any_of(self, found: Iterable[Names]) -> str:
        """Give a selector that holds while any of these items matches. To keep it short, cases are pooled."""
        cases: dict[Names, set[str]] = defaultdict(set)
        for names in found:
            others = tuple(name for name in names if not name.startswith("case-"))
            cases[others].update(set(names) - set(others))
        return ", ".join(
            "".join(_chosen(names) for names in (*({name} for name in others), own) if names)
            for others, own in sorted(cases.items())
        )


def _chosen(names: set[str]) -> str:
    """Give a selector that holds while one drop-down shows "All" or one of these choices."""
    everything = min(names).partition("-")[0] + "-0"
    return ":has(:is({}):checked)".format(", ".join(f"#{name}" for name in sorted({everything, *names})))
