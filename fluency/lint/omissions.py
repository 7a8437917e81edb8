"""Sentences that let a call go without a parameter that it needs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from fluency.lint.demands import is_conditional
from fluency.lint.documents import Documents
from fluency.lint.language import clause_at, clause_before, has_prohibition, is_forbidden
from fluency.lint.mentions import Mention, Mentions
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field
from fluency.lint.words import omissions as words
from fluency.lint.words.parameters import MUST_PASS, SAID_REQUIRED

# "Either" may speak of two names that are this near, whatever joins them.
_NEAR = 10


class Omission(NamedTuple):
    field: Field
    certain: bool


class Omissions:
    def __init__(self, documents: Documents, mentions: Mentions) -> None:
        self._documents, self._mentions = documents, mentions
        self._needed = {api: self._needed_by(api) for api in documents.apis}
        self._first_with_needs = [api for api, needed in self._needed.items() if needed][:1]

    def allowed_by(self, passage: Passage) -> Omission | None:
        if words.GETS_IT_FIRST.search(passage.text):
            return None
        mentions = self._mentions.of(passage)
        # With no API named, the sentence may be about one that has no such parameter.
        named = {field.api for mention in mentions for field in mention.fields}
        by_another_key = words.OTHER_KEY.search(passage.text) and len(named) == 1
        aimed = bool(self._documents.subjects(passage) or len(self._documents.apis) == 1 or by_another_key)
        for mention in mentions:
            if all(map(self._is_needed, mention.fields)) and _goes_without(passage, mention):
                return Omission(mention.fields[0], aimed)
        return self._either(passage, mentions) or self._only(passage, mentions)

    def _needed_by(self, api: str) -> list[Field]:
        """What every call must pass, by the schema or by the description's own words."""
        stated = {
            field
            for passage in self._documents.descriptions[api].passages
            for start, end, fields in self._mentions.of(passage)
            if MUST_PASS.ends(passage.text[:start]) or SAID_REQUIRED.search(passage.text[end:])
            if not is_conditional(passage.text)
            for field in fields
        }
        fields = self._documents.parameters[api]
        return [field for field in fields if not field.nested and (field.required or field in stated)]

    def _is_needed(self, field: Field) -> bool:
        return field in self._needed[field.api]

    def _either(self, passage: Passage, mentions: Sequence[Mention]) -> Omission | None:
        """订单号或手机号, where one of the two is always needed."""
        text = passage.text
        for first, second in pairwise(mentions):
            choice = words.EITHER.search(text) and second.start - first.end < _NEAR
            if (choice or words.OR.is_all_of(text[first.end : second.start])) and not has_prohibition(text):
                pairs = [(a, b) for a in first.fields for b in second.fields if a.api == b.api and a is not b]
                always = [list(filter(self._is_needed, pair)) for pair in pairs]
                if always and all(len(each) == 1 for each in always):
                    return Omission(always[0][0], bool(choice or words.SUFFICES.search(text)))
        return None

    def _only(self, passage: Passage, mentions: Sequence[Mention]) -> Omission | None:
        """只传手机号即可, where something else is always needed."""
        text = passage.text
        only = words.SUFFICES.search(text) and words.ONLY.search(text)
        if not only or is_forbidden(text, only.start(), passage.block.lead) or _is_denied(text, only.end()):
            return None
        given = [
            field for start, end, fields in mentions if start < only.end() and end > only.start() for field in fields
        ]
        mentioned = [field for mention in mentions for field in mention.fields]
        other_key = words.OTHER_KEY.search(only[0])
        # Where no API takes what is given, the sentence is about one that needs something else.
        needing = [*self._first_with_needs, *(field.api for field in mentioned if self._needed[field.api])]
        apis = self._documents.subjects(passage) or [field.api for field in given] or needing
        lacking = [[field for field in self._needed[api] if field not in mentioned] for api in apis]
        if not (given or other_key) or not lacking or not all(lacking):
            return None
        # "The user need only give the size" leaves the rest to the AI. A phone number in an id's place does not.
        field = lacking[0][0]
        in_an_ids_place = other_key and field.is_id and words.LOOKING_UP.search(f"{text} {field.api}")
        return Omission(field, bool(words.PASSES_ONLY.starts(only[0]) or in_an_ids_place))


def _is_denied(text: str, position: int) -> bool:
    """As in "only the phone is not enough"."""
    denial = words.DOES_NOT_SUFFICE
    return bool(denial.search(clause_at(text, position)) or denial.starts(text[position:].lstrip(",")))


def _goes_without(passage: Passage, mention: Mention) -> bool:
    text, after = passage.text, passage.text[mention.end :]
    before = clause_before(text, mention.start)
    if (found := words.MAY_LEAVE_OUT.ends(before)) or words.MAY_BE_LEFT_OUT.starts(after):
        return not is_forbidden(text, mention.start - (len(found[0]) if found else 0), passage.block.lead)
    lacking = words.LACKING.ends(before)
    if not lacking and not words.IS_LACKING.starts(after):
        return False
    rest = text[: mention.start - (len(lacking[0]) if lacking else 0)] + after
    works = words.STILL_WORKS.search(after) or words.CAN.search(before) or words.LOOKS_UP_BY_OTHER_KEY.search(rest)
    return bool(works) and not has_prohibition(rest)
