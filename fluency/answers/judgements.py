"""Answers on text validity and page validity, from the store and from judgements.json, to the judgement."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from fluency.answers.votes import majority
from fluency.sources.judgements import Entry
from fluency.values.answers import NAMELESS, Answer, answer_key
from fluency.values.items import CheckItem
from fluency.values.judgements import key_of
from fluency.values.run import Judgement

VALIDITY = ("valid", "invalid")


class Opinions:
    """Finds all that was said of an item. A reviewer's answer in the store replaces theirs in the file."""

    def __init__(self, answers: Iterable[Answer], entries: Iterable[Entry]) -> None:
        self._stored = defaultdict(list)
        for answer in answers:
            self._stored[answer.key].append(answer)
        self._filed = defaultdict(list)
        for entry in entries:
            self._filed[entry.item, entry.content].append(entry)

    def on(self, item: CheckItem) -> list[Answer]:
        """One answer for each reviewer."""
        filed = [_as_answer(item, entry) for entry in self._filed.get(key_of(item), ())]
        stored = self._stored.get(answer_key(item), [])
        return list({answer.reviewer: answer for answer in (*filed, *stored) if answer.label in VALIDITY}.values())

    def unfiled(self, items: Iterable[CheckItem]) -> list[Entry]:
        """What judgements.json lacks of the store's answers on these items."""
        return [
            entry
            for item in items
            for answer in self.on(item)
            if (entry := _as_entry(item, answer)) not in self._filed.get(key_of(item), ())
        ]


def judgement_from(answers: Sequence[Answer], *, is_wrong_page: bool) -> Judgement | None:
    """The majority's. To confirm a wrong page says nothing of that page once it is mended."""
    agreed = majority(
        answer for answer in answers if is_wrong_page or not (answer.wrong_page and answer.label == "invalid")
    )
    return Judgement(agreed.label == "valid", agreed.note, agreed.names) if agreed else None


def _as_answer(item: CheckItem, entry: Entry) -> Answer:
    return Answer(
        key=answer_key(item),
        item=item.id,
        indicator=item.indicator,
        reviewer=entry.by or NAMELESS,
        at="",
        label="valid" if entry.valid else "invalid",
        note=entry.reason,
        wrong_page=entry.wrong_page,
    )


def _as_entry(item: CheckItem, answer: Answer) -> Entry:
    return Entry(*key_of(item), answer.label == "valid", answer.note, answer.reviewer or None, answer.wrong_page)
