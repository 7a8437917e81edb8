"""This groups the failures that one fix would cure, and works out what that fix is worth.

Two failures are one problem if they have the same cause and share a clue: the driver's words, the words at fault,
the picture, the blocker's place, a failed request or the page. Two blockers with the same words are one whatever
their causes, since the classifier may call one advert a dialog on another page.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from fluency.scoring import shown, turn_of
from fluency.values.boxes import Box
from fluency.values.evidence import Evidence
from fluency.values.items import CheckItem
from fluency.values.names import stable
from fluency.values.report import Problem
from fluency.values.tiers import is_challenge

# This is five Chinese characters or fifteen letters. Unrelated dialogs share shorter lines, such as 温馨提示.
TELLING_LINE_BYTES = 15
# Two lines are compared, so that one misread line does not split a problem.
TELLING_LINES = 2
LETTERS_COMPARED = 60
# Each of WeChat's own prompts is headed by the app's name and one of these, whatever it asks for.
PROMPT_HEADINGS = ("申请", "申请使用")
# Object detection takes two boxes for one thing at an overlap of 0.5. Blockers crowd the middle, so they need more.
SAME_PLACE = 0.7
# An advert that covers this share of the screen is a splash, whichever kind the classifier called it.
SPLASH_AREA = 0.7


def find_problems(items: Sequence[CheckItem]) -> tuple[Problem, ...]:
    """Put first what matters to the gate and then what costs most, among problems and within each."""
    weights = _weights(items)
    groups = [_in_order(group) for group in _linked([item for item in items if item.status == "failed"])]
    groups.sort(key=lambda group: (_urgency(group[0]), -sum(weights[item.id] for item in group), group[0].doubtful))
    return tuple(
        Problem(cause=_cause(group[0]), items=tuple(item.id for item in group), points=_points(group, weights))
        for group in groups
    )


def _weights(items: Sequence[CheckItem]) -> dict[str, Fraction]:
    """Give the points that each item is worth in its metric."""
    counted = [item for item in items if item.status != "excluded"]
    units: dict[str, dict[Hashable, list[str]]] = defaultdict(lambda: defaultdict(list))
    for item in counted:
        units[item.metric][turn_of(item) if item.metric == "interaction" else item.id].append(item.id)
    totals = {metric: len(found) for metric, found in units.items()}
    if not any(item.indicator == "text" for item in items):
        # With no replies to judge, delivery is the share of turns without a wrong page.
        totals["delivery"] = len({turn_of(item) for item in counted if item.indicator != "document"})
    return {
        id: Fraction(100, totals[metric] * len(ids))
        for metric, found in units.items()
        for ids in found.values()
        for id in ids
    }


def _points(group: Sequence[CheckItem], weights: Mapping[str, Fraction]) -> dict[str, float]:
    points: dict[str, Fraction] = defaultdict(Fraction)
    for item in group:
        points[item.metric] += weights[item.id]
    return {metric: shown(total) for metric, total in points.items()}


def _cause(item: CheckItem) -> str:
    return item.cause or item.verdict or item.status


def _in_order(group: Sequence[CheckItem]) -> list[CheckItem]:
    counts = Counter(map(_cause, group))
    return sorted(group, key=lambda item: (_urgency(item), item.doubtful, -counts[_cause(item)]))


def _urgency(item: CheckItem) -> tuple[bool, ...]:
    return item.waived is not None or is_challenge(item.tags), not item.vetoed, item.change == "known"


def _linked(failures: Sequence[CheckItem]) -> Iterable[list[CheckItem]]:
    """Find the groups that shared clues hold together, by union-find."""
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
        for clue in (*clues, *_blocker_clues(item)):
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
        # Two errors leave the same white picture, and need two fixes. So does one error in two files.
        yield "driver", stable(said), item.location
    elif item.verdict == "blocked" or item.region:
        yield from _look(item, places)
    elif item.verdict:
        yield "page", item.page
        yield "picture", item.sha256 or item.id
        if isinstance(requests := item.evidence.get("failed_requests"), list) and requests:
            yield "request", stable(str(requests[0]).partition("?")[0])
    else:
        # An expired login sends every card to the same page.
        yield ("landed", item.page) if item.card_page else (item.reason, item.location)


def _driver_said(item: CheckItem) -> str | None:
    evidence = Evidence.parse(item.evidence)
    if evidence.fault:
        return f"{evidence.fault} {evidence.error}"
    if evidence.dialog:
        return evidence.dialog.message
    if evidence.mask and item.cause in ("mask", "transparent-mask"):
        return evidence.mask.element
    return evidence.script_error if item.verdict in ("blank", "black") else None


def _blocker_clues(item: CheckItem) -> Iterator[Hashable]:
    """These clues hold across causes, where the picture and not the driver showed the blocker."""
    if item.verdict != "blocked" or _driver_said(item):
        return
    place = _place(item)
    # A splash's lettering is misread in many ways and its artwork rotates, but one fix removes them all.
    if item.cause == "fullscreen-ad" or (item.cause == "promo" and place and place.area >= SPLASH_AREA):
        yield "splash", None
    for line in sorted(_words_at_fault(item), key=len, reverse=True)[:TELLING_LINES]:
        # Two readings that differ in one letter share a form with that letter left out.
        forms = (line, *(line[:place] + line[place + 1 :] for place in range(min(len(line), LETTERS_COMPARED))))
        yield from (form for form in forms if len(form.encode(errors="replace")) >= TELLING_LINE_BYTES)


def _look(item: CheckItem, places: list[Box]) -> Iterator[Hashable]:
    yield "picture", item.sha256 or item.id
    if lines := _words_at_fault(item):
        yield "words", "".join(lines)
    elif place := _place(item):
        same = next((other for other in places if other.overlap(place) >= SAME_PLACE), None)
        if same is None:
            places.append(place)
        yield "place", same or place
    else:
        yield item.reason


def _place(item: CheckItem) -> Box | None:
    """Give the region in shares of the picture, so that devices compare."""
    if not (item.region and item.size and all(item.size)):
        return None
    return Box(*item.region).scaled(1 / item.size[0], 1 / item.size[1])


def _words_at_fault(item: CheckItem) -> list[str]:
    """Give the letters of each line in the region. Digits are dropped, as prices and countdowns change."""
    if item.region is None:
        return []
    inside = (line.text for line in item.text or () if Box(*item.region).holds_middle_of(Box(*line.region)))
    lines = (re.sub(r"[\W\d_]", "", text).casefold() for text in inside)
    return [line for line in lines if line and not line.endswith(PROMPT_HEADINGS)]
