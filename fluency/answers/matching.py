"""The answers that were given on earlier captures of a page."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from fluency.answers.likeness import POINTS, differences
from fluency.answers.sketches import near, sketch_of
from fluency.values.answers import Answer, StoredPicture
from fluency.values.frames import UnfitError
from fluency.vision.decoding import decode
from fluency.vision.observation import Observation

# A page that is reviewed after every run has many stored captures, and each comparison decodes one.
MOST_COMPARED = 4

Candidate = tuple[StoredPicture, list[Answer]]


def candidates(seen: Observation, counts: Callable[[Answer], bool]) -> list[Candidate]:
    """The stored pictures that may show this page, each with those of its answers that count. This costs little."""
    sets = seen.options.sets
    if not sets.pictures:
        return []
    indexes = near(sketch_of(seen.screen), [picture.sketch for picture in sets.pictures])
    pictures = (sets.pictures[index] for index in indexes)
    found = ((picture, list(filter(counts, sets.on_picture[picture.sha256]))) for picture in pictures)
    return [(picture, answers) for picture, answers in found if answers]


def on_same_page(seen: Observation, found: list[Candidate]) -> list[Answer]:
    """The answers on the captures that differ from it in the fewest spots. A reviewer's newest one stands."""
    by_spots: dict[int, list[Answer]] = defaultdict(list)
    for picture, answers in _worth_comparing(found):
        with suppress(UnfitError):
            spots = differences(decode(picture.frame.read(), POINTS), seen.pixels(POINTS))
            if spots is not None:
                by_spots[len(spots)] += answers
    closest = sorted(by_spots[min(by_spots)], key=lambda answer: answer.at) if by_spots else []
    newest = {answer.reviewer: answer.sha256 for answer in closest if answer.reviewer}
    return [answer for answer in closest if newest.get(answer.reviewer, answer.sha256) == answer.sha256]


def _worth_comparing(found: list[Candidate]) -> list[Candidate]:
    """The most like it under each label, so that many good captures never crowd out a fault."""
    by_labels = defaultdict(list)
    for picture, answers in found:
        by_labels[frozenset(answer.label for answer in answers)].append((picture, answers))
    return [candidate for alike in by_labels.values() for candidate in alike[:MOST_COMPARED]]
