"""Sentences that say that no call may go without a parameter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fluency.lint.flaws import Certainty, sure_if
from fluency.lint.language import clause_after, clause_before, has_prohibition
from fluency.lint.mentions import Mention
from fluency.lint.passages import Passage
from fluency.lint.words import parameters as words
from fluency.lint.words.common import CALL, CONDITION


class Listed(NamedTuple):
    """A mention, and the span of the list that it stands in, which may be only itself."""

    mention: Mention
    start: int
    end: int


def in_their_lists(text: str, mentions: Sequence[Mention]) -> Iterator[Listed]:
    """What is said before or after "city, street and phone" is said of each."""
    lists: list[list[Mention]] = []
    for mention in reversed(mentions):
        between = text[mention.end : lists[-1][0].start] if lists else ""
        # A comma also parts clauses, so it joins only a list that goes on, or that ends the sentence.
        goes_on = lists and (len(lists[-1]) > 1 or not text[lists[-1][0].end :].strip(" ."))
        if lists and (words.AND.is_all_of(between) or (goes_on and words.ENGLISH_COMMA.is_all_of(between))):
            lists[-1].insert(0, mention)
        else:
            lists.append([mention])
    for members in reversed(lists):
        # In "requires a and b is optional", the last name begins a clause of its own.
        if words.MUST_PASS.ends(text[: members[0].start]) and words.SAID_OPTIONAL.search(text[members[-1].end :]):
            last = members.pop()
            yield Listed(last, last.start, last.end)
        yield from (Listed(mention, members[0].start, members[-1].end) for mention in members)


def demand(passage: Passage, listed: Listed, *, of_one_api: bool) -> Certainty:
    """How surely the words round a parameter's name demand it of every call."""
    text, block = passage.text, passage.block
    before, after = clause_before(text, listed.start), text[listed.end :]
    if words.NO_CALL_WITHOUT.search(before) and CALL.search(clause_after(text, listed.end)):
        return sure_if(not words.ALTERNATIVE.search(text) and _is_general(passage, listed))
    if CONDITION.search(block.lead):
        return Certainty.NO
    if _is_listed_as_required(passage, listed):
        return Certainty.NO if is_conditional(text) else Certainty.SURE
    if lacking := words.IS_LACKING.starts(after):
        after = after[lacking.end() :]
    if lacking or (words.WITHOUT.ends(before) and not words.NEVER_WITHOUT.ends(before)):
        return _demand_by_consequence(passage, listed, after)
    if is_conditional(text):
        return Certainty.NO
    if words.NEVER_WITHOUT.ends(before) or (words.ONLY_WITH.ends(before) and words.MAY_THEN_CALL.search(after)):
        return sure_if(_is_general(passage, listed))
    if has_prohibition(before) or words.SAID_OPTIONAL.search(after):
        return Certainty.NO
    # 必须传 status=new demands a value, and not the parameter.
    passed = not words.A_VALUE_FOLLOWS.starts(after)
    if words.SAID_REQUIRED.search(after) or (passed and words.MUST_PASS.ends(text[: listed.start])):
        return sure_if(_is_general(passage, listed))
    if passed and words.NEEDS_TO_PASS.ends(text[: listed.start]):
        return sure_if(
            of_one_api and _is_general(passage, listed) and words.NOTHING_FOLLOWS.search(clause_after(text, listed.end))
        )
    return Certainty.MAYBE if passed and words.MUST_OBTAIN.ends(text[: listed.start]) else Certainty.NO


def is_conditional(text: str) -> bool:
    """Whether a requirement holds for some calls only, which a schema may rightly leave open."""
    text = words.NO_CONDITION.cut_from(words.ON_DOING.cut_from(text) if words.ALWAYS.search(text) else text)
    return bool(CONDITION.search(text) or words.ALTERNATIVE.search(text))


def _demand_by_consequence(passage: Passage, listed: Listed, rest: str) -> Certainty:
    """As in "without it, the call fails". Going without is the sentence's condition, so it may have no other."""
    consequence = words.IS_REFUSED.search(rest) or words.IS_ASKED_FOR.search(rest)
    lead_in = words.PLAIN_LEAD_IN.cut_from(passage.text[: listed.start])
    if not consequence or is_conditional(lead_in + rest[consequence.end() :]):
        return Certainty.NO
    return sure_if(words.IS_REFUSED.search(rest) and _is_general(passage, listed))


def _is_listed_as_required(passage: Passage, listed: Listed) -> bool:
    """It opens an item under 必填参数, or stands in a column of that title."""
    block, written = passage.block, passage.text[listed.mention.start : listed.mention.end]
    if block.kind == "item":
        return passage is block.passages[0] and listed.start == 0 and bool(words.REQUIRED_ONES.ends(block.lead))
    return any(written in cell for title, cell in block.cells.items() if words.REQUIRED_ONES.is_all_of(title))


def _is_general(passage: Passage, listed: Listed) -> bool:
    """加急件必须传 phone has its condition in its subject, and a table's row has it in its first cell."""
    text = passage.text
    lead_in = clause_before(text, listed.start) if passage.block.kind == "api" else text[: listed.start]
    narrowed = words.PLAIN_LEAD_IN.cut_from(words.NO_CALL_WITHOUT.cut_from(lead_in))
    own_label = lead_in.strip().lower() in listed.mention.fields[0].labels
    return bool(words.ALWAYS.search(text)) or not (
        (narrowed and not own_label) or words.FOR_SOME_CALLS.search(text[listed.end :])
    )
