"""What each of the gate's rules has to say, and the words that they share."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from fluency.messages import Lang, say
from fluency.values.items import CheckItem

NAMES_SHOWN = 5


class Outcome(NamedTuple):
    kind: Literal["failed", "incomplete", "passed", "warning"]
    reason: str


def item_name(item: CheckItem, lang: Lang, *, trial: bool = True) -> str:
    """The case, and whatever tells this item from the case's others."""
    parts = [
        item.case or item.id,
        say("gate.turn", lang, number=item.turn) if item.turn and item.turn > 1 else None,
        say(f"gate.indicator-{item.indicator}", lang) if item.indicator in ("text", "page") else None,
        item.step,
        item.device,
        say("gate.trial", lang, number=item.trial) if trial and item.trial and item.trial > 1 else None,
    ]
    return " / ".join(filter(None, parts))


def some(names: Iterable[str], lang: Lang) -> str:
    """The first few names, so that a reason stays one sentence."""
    distinct = list(dict.fromkeys(names))
    first = say("gate.comma", lang).join(distinct[:NAMES_SHOWN])
    rest = len(distinct) - NAMES_SHOWN
    return say("gate.and-more", lang, names=first, count=rest) if rest > 0 else first


def about(code: str, items: list[CheckItem], lang: Lang, **params: object) -> str:
    """A sentence that counts and names items."""
    return say(code, lang, count=len(items), names=some((item_name(item, lang) for item in items), lang), **params)
