"""Where a review stands at one moment. It is read from disk each time, since other reviewers write there too."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from fluency.answers.judgements import Opinions
from fluency.answers.sets import Contents
from fluency.answers.votes import standing
from fluency.review.agreement import Agreement, agreements
from fluency.review.queue import Question
from fluency.sources.judgements import Entry
from fluency.values.answers import FAULTS, Answer


@dataclass(frozen=True, kw_only=True)
class Summary:
    schema_version: int = 1
    reviewer: str
    queued: int
    answered: int
    unsampled: int
    """Passes that the sample left out."""
    sets: dict[str, int]
    faults: dict[str, int]
    agreement: list[Agreement]


class Standing:
    def __init__(self, reviewer: str, contents: Contents, entries: Collection[Entry]) -> None:
        self.reviewer, self.contents = reviewer, contents
        self.opinions = Opinions(contents.answers, entries)
        self._own = {answer.key: answer for answer in contents.answers if answer.reviewer == reviewer}

    def stored(self, question: Question) -> list[Answer]:
        """The reviewer's answers in the store, on this item and on others that show the very same picture."""
        on_picture = self.contents.on_picture.get(question.subject, ())
        found = [each for each in on_picture if (each.reviewer, each.subject) == (self.reviewer, question.subject)]
        on_item = self._own.get(question.key)
        return [*found, on_item] if on_item and on_item not in found else found

    def own(self, question: Question) -> Answer | None:
        said = standing(self.stored(question)) if question.about_verdict else self.opinions.on(question.item)
        return next((answer for answer in said if answer.reviewer == self.reviewer), None)

    def summary(self, questions: Collection[Question], unsampled: int) -> Summary:
        faults = Counter(answer.fault for answer in self.contents.answers)
        return Summary(
            reviewer=self.reviewer,
            queued=len(questions),
            answered=sum(self.own(question) is not None for question in questions),
            unsampled=unsampled,
            sets=self.contents.sizes(),
            faults={fault: faults[fault] for fault in FAULTS},
            agreement=agreements(self.contents.answers),
        )
