"""Narrowing report.html with no script, as Jenkins's policy demands.

Each choice of a drop-down has a name. What matches the choice has that name as a class, and a style rule hides every
other `.entry` while the choice is selected.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fluency.messages import Lang
from fluency.report import texts, wording
from fluency.values.items import CheckItem

# The browser tests each rule against each entry, and nobody reads a longer drop-down.
MAX_CHOICES = 300


class Facet(NamedTuple):
    label: str
    choices: dict[str, str]
    """Each choice's words, to its name."""


class Filters:
    def __init__(self, items: Sequence[CheckItem], lang: Lang) -> None:
        """The first items' values are the first choices."""
        self.facets: list[Facet] = []
        self._names: dict[str, list[str]] = {item.id: [] for item in items}
        for key, label, values in (
            ("verdict", texts.VERDICT, [wording.kind(item, lang) for item in items]),
            ("cause", texts.CAUSE, [item.cause and wording.cause(item, lang) for item in items]),
            ("case", texts.CASE, [item.case for item in items]),
            ("device", texts.DEVICE, [item.device for item in items]),
        ):
            if len(set(values)) < 2:
                continue
            distinct = list(dict.fromkeys(filter(None, values)))[:MAX_CHOICES]
            choices = {value: f"{key}-{number}" for number, value in enumerate(distinct, 1)}
            self.facets.append(Facet(label().text(lang), choices))
            for item, value in zip(items, values, strict=True):
                if value in choices:
                    self._names[item.id].append(choices[value])

    def classes(self, items: Iterable[CheckItem]) -> str:
        """For an element that stays while any of these items matches."""
        return " ".join(["entry", *dict.fromkeys(name for item in items for name in self._names[item.id])])

    def css(self) -> str:
        return "".join(
            f".filters:has(#{name}:checked) ~ .listed .entry:not(.{name}) {{ display: none; }}\n"
            for facet in self.facets
            for name in facet.choices.values()
        )
