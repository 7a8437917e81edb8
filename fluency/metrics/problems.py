"""Failures that one fix would cure.

Two failures are one problem if they have the same cause and share a clue: the driver's words, the words at fault,
the picture, the blocker's place, a failed request or the page. Two blockers with the same words are one whatever
their causes, since the classifier may call one advert a dialog on another page.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from fluency.values.evidence import Evidence
from fluency.values.items import CheckItem
from fluency.values.names import stable
from fluency.values.report import Problem

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the picture, so that devices compare."""

# Five Chinese characters or fifteen letters. Unrelated dialogs share shorter lines, such as 温馨提示 and Cancel.
TELLING_LINE_BYTES = 15
# Two, so that one misread line does not split a problem.
TELLING_LINES = 2
# Each of WeChat's own prompts is headed by the app's name and one of these, whatever it asks for.
PROMPT_HEADINGS = ("申请", "申请使用")
# Intersection over union. Above the 0.5 at which object detection takes two boxes for one thing, as blockers crowd
# the middle of the screen.
SAME_PLACE = 0.7


def find_problems(items: Iterable[CheckItem]) -> tuple[Problem, ...]:
    """The gravest and most widespread first. Within each, the failure that matters most to the gate is first."""
    failures = [item for item in items if item.status == "failed"]
    groups = sorted(map(_in_order, _linked(failures)), key=_rank)
    return tuple(Problem(cause=_cause(group[0]), items=tuple(item.id for item in group)) for group in groups)


def _cause(item: CheckItem) -> str:
    return item.cause or item.verdict or item.status


def _in_order(group: Sequence[CheckItem]) -> list[CheckItem]:
    counts = Counter(map(_cause, group))
    return sorted(group, key=lambda item: (_urgency(item), -counts[_cause(item)]))


def _urgency(item: CheckItem) -> tuple[bool, ...]:
    return item.waived is not None, not item.vetoed, item.change == "known", item.doubtful


def _rank(group: Sequence[CheckItem]) -> tuple[object, ...]:
    turns = {(item.case or item.id, item.turn) for item in group}
    return _urgency(group[0]), -len(turns), -len(group), not group[0].screenshot


def _linked(failures: Sequence[CheckItem]) -> Iterable[list[CheckItem]]:
    """Groups that shared clues hold together, by union-find."""
    parents = list(range(len(failures)))

    def leader(position: int) -> int:
        while parents[position] != position:
            parents[position] = parents[parents[position]]
            position = parents[position]
        return position

    first_with: dict[Hashable, int] = {}
    places: list[Box] = []
    for position, item in enumerate(failures):
        clues = [(_cause(item), clue) for clue in _clues(item, places)]
        for clue in (*clues, *_blocker_words(item)):
            parents[leader(position)] = leader(first_with.setdefault(clue, position))
    groups = defaultdict(list)
    for position, item in enumerate(failures):
        groups[leader(position)].append(item)
    return groups.values()


def _clues(item: CheckItem, places: list[Box]) -> Iterator[Hashable]:
    """`places` collects the distinct places of the blockers so far."""
    if item.indicator == "document":
        yield item.reason
    elif item.metric == "delivery" and item.judged_by:
        yield item.page or item.query or item.id
    elif said := _driver_said(item):
        # Two errors leave the same white picture, and need two fixes.
        yield "driver", stable(said)
    elif item.verdict == "blocked" or item.region:
        yield from _look(item, places)
    elif item.verdict:
        yield "page", item.page
        yield "picture", item.sha256 or item.id
        if isinstance(requests := item.evidence.get("failed_requests"), list) and requests:
            yield "request", stable(str(requests[0]).partition("?")[0])
    else:
        # An expired login sends every card to the same page.
        yield ("landed", item.page) if item.card_page else item.reason


def _driver_said(item: CheckItem) -> str | None:
    evidence = Evidence.parse(item.evidence)
    if evidence.fault:
        return f"{evidence.fault} {evidence.error}"
    if evidence.dialog:
        return evidence.dialog.message
    # `pixels` is there when the driver had the last word.
    if "pixels" not in item.evidence:
        return None
    return evidence.mask.element if evidence.mask and item.verdict == "blocked" else evidence.script_error


def _blocker_words(item: CheckItem) -> Iterator[Hashable]:
    """The longest lines, where the picture and not the driver showed the blocker."""
    if item.verdict == "blocked" and not _driver_said(item):
        longest = sorted(_words_at_fault(item), key=len, reverse=True)[:TELLING_LINES]
        yield from (line for line in longest if len(line.encode(errors="replace")) >= TELLING_LINE_BYTES)


def _look(item: CheckItem, places: list[Box]) -> Iterator[Hashable]:
    yield "picture", item.sha256 or item.id
    if lines := _words_at_fault(item):
        yield "words", "".join(lines)
    elif item.region and item.size:
        (x, y, width, height), (across, down) = item.region, item.size
        box = x / across, y / down, (x + width) / across, (y + height) / down
        same = next((place for place in places if _overlap(place, box) >= SAME_PLACE), None)
        if same is None:
            places.append(box)
        yield "place", same or box
    else:
        yield item.reason


def _words_at_fault(item: CheckItem) -> list[str]:
    """The letters of each line whose middle is in the region. Prices and countdowns differ from page to page."""
    if item.region is None:
        return []
    left, top, width, height = item.region
    lines = []
    for line in item.text or ():
        x, y, across, down = line.region
        if 0 <= x + across / 2 - left <= width and 0 <= y + down / 2 - top <= height:
            lines.append(re.sub(r"[\W\d_]", "", line.text).casefold())
    return [line for line in lines if line and not line.endswith(PROMPT_HEADINGS)]


def _overlap(one: Box, other: Box) -> float:
    shared = _area((max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])))
    return shared and shared / (_area(one) + _area(other) - shared)


def _area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])
