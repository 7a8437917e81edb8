"""An observation finds the answers that hold for it, on its very picture or on an earlier capture of its page."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fluency.answers.likeness import POINTS, differences
from fluency.answers.sketches import near, sketch_of
from fluency.answers.votes import Agreed, majority
from fluency.values.answers import Answer, StoredPicture, answer_key
from fluency.values.causes import LABELS
from fluency.values.frames import UnfitError
from fluency.values.items import CheckItem
from fluency.values.redaction import redacted
from fluency.vision.decoding import decode
from fluency.vision.observation import Observation

# A page that is reviewed after every run has many stored captures, and each comparison decodes one.
MOST_COMPARED = 4

Counts = Callable[[Answer], bool]


def answers_for(seen: Observation) -> list[Agreed]:
    """Give what people agreed of the page's verdict, and each wrong page that they cleared for this query."""
    sets, query = seen.options.sets, redacted(seen.turn.query)
    found = [verdict] if (verdict := _agreed(seen, _gives_verdict)) else []
    for cause in sorted({each.wrong_page for each in sets.answers if each.wrong_page and each.query == query}):
        agreed = _agreed(seen, partial(_is_on_wrong_page, query=query, cause=cause))
        if agreed and agreed.label == "valid":
            found.append(replace(agreed, wrong_page=cause))
    return found


def on_earlier_captures(seen: Observation, item: CheckItem) -> list[Answer]:
    """Give the answers on this page item from runs in which only its picture differed."""
    with suppress(UnfitError):
        return _on_same_page(seen, lambda answer: answer.key == answer_key(replace(item, sha256=answer.sha256)))
    return []


def _gives_verdict(answer: Answer) -> bool:
    """A fault that only the driver saw leaves the same picture once it is mended, so an answer on it must not last."""
    return answer.about_verdict and answer.label in LABELS and not answer.by_evidence


def _is_on_wrong_page(answer: Answer, query: str | None, cause: str) -> bool:
    """A page that is right for one query may be wrong for another, or wrong in a new way."""
    return answer.indicator == "page" and answer.query == query and (answer.wrong_page == cause or not answer.valid)


def _agreed(seen: Observation, counts: Counts) -> Agreed | None:
    on_picture = seen.options.sets.on_picture
    if not on_picture:
        return None
    if agreed := majority(filter(counts, on_picture.get(seen.sha256 or "", ()))):
        return agreed
    if earlier := _on_same_page(seen, counts):
        agreed = majority(earlier)
        return agreed and replace(agreed, earlier=earlier[-1].screenshot or earlier[-1].item)
    return None


def _on_same_page(seen: Observation, counts: Counts) -> list[Answer]:
    """Take the answers on the captures that differ from it in the fewest spots. A reviewer's newest one stands."""
    by_spots: dict[int, list[Answer]] = defaultdict(list)
    for picture, answers in _worth_comparing(seen, counts):
        with suppress(UnfitError):
            spots = differences(decode(picture.frame.read(), POINTS), seen.picture.screen(POINTS))
            if spots is not None:
                by_spots[len(spots)] += answers
    closest = sorted(by_spots[min(by_spots)], key=lambda answer: answer.at) if by_spots else []
    newest = {answer.reviewer: answer.sha256 for answer in closest if answer.reviewer}
    return [answer for answer in closest if newest.get(answer.reviewer, answer.sha256) == answer.sha256]


def _worth_comparing(seen: Observation, counts: Counts) -> list[tuple[StoredPicture, list[Answer]]]:
    """Take the pictures most like it under each label, so that many good captures never crowd out a fault."""
    sets, by_labels = seen.options.sets, defaultdict(list)
    for index in near(sketch_of(seen.whole), [picture.sketch for picture in sets.pictures]):
        picture = sets.pictures[index]
        if answers := list(filter(counts, sets.on_picture[picture.sha256])):
            by_labels[frozenset(answer.label for answer in answers)].append((picture, answers))
    return [each for alike in by_labels.values() for each in alike[:MOST_COMPARED]]
