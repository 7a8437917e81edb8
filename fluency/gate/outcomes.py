"""What each of the gate's rules has to say, and the words that they share."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from fluency.messages import Message, Text, joined
from fluency.values.items import CheckItem

TURN = Text("turn {number}", "第 {number} 轮")
TRIAL = Text("trial {number}", "第 {number} 次")
AND_MORE = Text("{names} and {count} more", "{names}，另有 {count} 项")
INDICATORS = {"text": Text("text validity", "文字有效性"), "page": Text("page validity", "页面有效性")}
METRIC_NAMES = {
    "interaction": Text("interaction", "交互体验"),
    "delivery": Text("delivery", "服务交付"),
    "quality": Text("quality", "性能质量"),
    "coverage": Text("coverage", "场景覆盖"),
}

NAMES_SHOWN = 5


class Outcome(NamedTuple):
    kind: Literal["failed", "incomplete", "passed", "warning"]
    reason: Message


def item_name(item: CheckItem, *, trial: bool = True) -> Message:
    """The case, and whatever tells this item from the case's others."""
    parts = [
        item.case or item.id,
        TURN(number=item.turn) if item.turn and item.turn > 1 else None,
        INDICATORS[item.indicator]() if item.indicator in INDICATORS else None,
        item.step,
        item.device,
        TRIAL(number=item.trial) if trial and item.trial and item.trial > 1 else None,
    ]
    return joined(filter(None, parts), " / ")


def some(names: Iterable[str]) -> Message:
    """The first few names, so that a reason stays one sentence."""
    distinct = list(dict.fromkeys(names))
    first, rest = joined(distinct[:NAMES_SHOWN]), len(distinct) - NAMES_SHOWN
    return AND_MORE(names=first, count=rest) if rest > 0 else first


def about(text: Text, items: Sequence[CheckItem], **values: object) -> Message:
    """A sentence that counts and names items."""
    return text(count=len(items), names=some(map(item_name, items)), **values)
