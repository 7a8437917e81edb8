"""Several people's answers on one thing, to the one that decides."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fluency.values.answers import Answer


@dataclass(frozen=True)
class Majority:
    label: str
    answers: tuple[Answer, ...]
    """Of those who gave that label, oldest first."""
    dissent: bool

    @property
    def names(self) -> str | None:
        return ", ".join(sorted({answer.reviewer for answer in self.answers if answer.reviewer})) or None

    @property
    def note(self) -> str | None:
        return next((answer.note for answer in reversed(self.answers) if answer.note), None)


def standing(answers: Iterable[Answer]) -> list[Answer]:
    """One for each reviewer, from answers that are oldest first.

    A reviewer may meet one picture in several items. A correction was surely meant, so it outranks a confirmation.
    """
    ranked = sorted(answers, key=lambda answer: (answer.corrects, not answer.by_evidence))
    # Each picture that was put in a set by hand is a vote of its own.
    return list({(answer.reviewer, answer.reviewer or answer.item): answer for answer in ranked}.values())


def majority(answers: Iterable[Answer]) -> Majority | None:
    """None where there are no answers, or reviewers are evenly split."""
    votes = standing(answers)
    counts = Counter(answer.label for answer in votes).most_common()
    if not counts or (len(counts) > 1 and counts[0][1] == counts[1][1]):
        return None
    label = counts[0][0]
    agreeing = sorted((answer for answer in votes if answer.label == label), key=lambda answer: answer.at)
    return Majority(label, tuple(agreeing), dissent=len(counts) > 1)
