"""Several people's answers on one thing come to what most of them said."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fluency.values.answers import Answer


@dataclass(frozen=True)
class Agreed:
    label: str | None
    """It is None where the reviewers are evenly split."""
    answers: tuple[Answer, ...] = ()
    """These gave that label. The oldest comes first."""
    dissent: bool = False
    earlier: str | None = None
    """This names the earlier capture of the same page that they saw. It is None for the very same picture."""
    wrong_page: str | None = None
    """This is the code of the wrong page that they cleared."""

    @property
    def names(self) -> str | None:
        return ", ".join(sorted({answer.reviewer for answer in self.answers if answer.reviewer})) or None

    @property
    def note(self) -> str | None:
        return next((answer.note for answer in reversed(self.answers) if answer.note), None)


def standing(answers: Iterable[Answer]) -> list[Answer]:
    """Keep one answer for each reviewer, from answers that are oldest first.

    A reviewer may meet one picture in several items. A correction was surely meant, so it outranks a confirmation.
    """
    ranked = sorted(answers, key=lambda answer: (answer.corrects, not answer.by_evidence))
    # Each picture that was put in a set by hand is a vote of its own.
    return list({(answer.reviewer, answer.reviewer or answer.item): answer for answer in ranked}.values())


def majority(answers: Iterable[Answer]) -> Agreed | None:
    """Give None where nobody has answered."""
    votes = standing(answers)
    if not votes:
        return None
    (label, most), *others = Counter(answer.label for answer in votes).most_common()
    if others and others[0][1] == most:
        return Agreed(None, dissent=True)
    agreeing = sorted((answer for answer in votes if answer.label == label), key=lambda answer: answer.at)
    return Agreed(label, tuple(agreeing), dissent=bool(others))
