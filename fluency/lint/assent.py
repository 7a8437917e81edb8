"""How far a sentence has the user confirm, and whether it orders the AI not to ask."""

from enum import IntEnum

from fluency.lint.language import clause_after, clause_at, has_prohibition, is_forbidden
from fluency.lint.passages import Passage
from fluency.lint.words import assent as words
from fluency.lint.words.common import READING, YES


class Assent(IntEnum):
    NONE = 0
    WHEN_UNCLEAR = 1
    """The AI asks for a detail that it lacks, and otherwise goes ahead."""
    HINTED = 2
    REQUIRED = 3


def assent_in(passage: Passage) -> Assent:
    text, block = passage.text, passage.block
    if skips_confirmation(passage):
        return Assent.NONE
    ticked = any(words.CONFIRMATION_COLUMN.search(title) and YES.is_all_of(cell) for title, cell in block.cells.items())
    # A heading, or the line above a list, holds for what stands under it.
    if ticked or words.BYPASSES_ASKING.search(text) or words.ASKS.search(_questions(block.lead)):
        return Assent.REQUIRED
    questions = _questions(text)
    assent = _assent_in_words(questions)
    if assent and block.parameter and words.MISSING_DETAIL.search(questions):
        return Assent.WHEN_UNCLEAR
    if assent and words.ASKS_WHEN_UNCLEAR.search(questions):
        return max(Assent.WHEN_UNCLEAR, _assent_in_words(words.ASKS_WHEN_UNCLEAR.cut_from(questions, " ")))
    return assent


def turn_before(text: str, call: int) -> Assent:
    """Whether the AI speaks to the user, and waits for them, before the call at that position."""
    before = words.WHAT_THE_USER_SAYS.cut_from(text[:call], " ")
    speaks = words.SPEAKS_OR_ASKS.search(before) or words.SPEAKS_BEFOREHAND.search(text[call:])
    hears = words.HEARS_BACK.search(text)
    if speaks and hears:
        return Assent.REQUIRED
    return Assent.HINTED if speaks or hears or words.HOLDS_BACK.search(text) else Assent.NONE


def asks_too_late(text: str, name: str) -> bool:
    """As in "call it, then have the user confirm"."""
    before, named, after = text.rpartition(name)
    later = words.THEN_AGREES.search(after)
    if not named or not later or not words.JUST_CALLED.ends(before):
        return False
    holds_back = words.AGREES_AND_GOES_ON.search(after[later.start("agreeing") :])
    return not (holds_back or words.HINTS.search(before) or has_prohibition(text))


def skips_confirmation(passage: Passage) -> str | None:
    """The clause that tells the AI not to ask, if there is one."""
    text = passage.text
    found = words.WAIVES_ASKING.search(text) or (None if has_prohibition(text) else words.BYPASSES_ASKING.search(text))
    if (
        not found
        or words.ASKS_NO_MORE_THAN_NEEDED.search(text)
        or is_forbidden(text, found.start(), passage.block.lead)
    ):
        return None
    clause = clause_at(text, found.start())
    return None if READING.search(clause) else clause


def runs_at_once(passage: Passage) -> bool:
    """As in "when the values are clear, make the change at once"."""
    text = passage.text
    if not words.AT_ONCE_WHEN_CLEAR.search(text) or not (at_once := words.AT_ONCE.search(text)):
        return False
    only_reads = READING.starts(clause_after(text, at_once.end()))
    answered = words.AN_ANSWER.search(text[: at_once.start()])
    return not only_reads and not answered and not is_forbidden(text, at_once.start(), passage.block.lead)


def _assent_in_words(text: str) -> Assent:
    if words.ASKS.search(text):
        return Assent.REQUIRED
    return Assent.HINTED if words.HINTS.search(text) else Assent.NONE


def _questions(text: str) -> str:
    """The text without the words that only look like a question to the user."""
    if (found := words.WAIVES_ASKING.search(text)) and not is_forbidden(text, found.start()):
        text = words.WAIVES_ASKING.cut_from(text, " ")
    return words.ONLY_LOOKS_LIKE_ASKING.cut_from(text, " ")
