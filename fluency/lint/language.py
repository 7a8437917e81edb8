"""Words, clauses and negation, for all the rules."""

import re
import unicodedata

from fluency.lint.words import prohibitions
from fluency.lint.words.common import CLAUSE_BREAK

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


def fold(text: str) -> str:
    """Without full-width forms, curly quotes and bold marks, and with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).replace("**", "").split())


def name_words(name: str) -> list[str]:
    """`getHTTPOrder_v2` as get, http, order, v, 2."""
    return [word.lower() for word in _NAME_WORD.findall(name)]


def clause_before(text: str, position: int) -> str:
    return CLAUSE_BREAK.split(text[:position])[-1]


def clause_after(text: str, position: int) -> str:
    return CLAUSE_BREAK.split(text[position:])[0]


def clause_at(text: str, position: int) -> str:
    return clause_before(text, position) + clause_after(text, position)


def is_forbidden(text: str, position: int, lead: str = "") -> bool:
    """Whether the words at `position` are what the sentence, or the list that it is in, says not to do."""
    return bool(
        has_prohibition(prohibitions.NEGATIVE_CONDITION.cut_from(clause_before(text, position)))
        or prohibitions.IS_FORBIDDEN.search(text[position:])
        or prohibitions.MARKED_AS_WRONG.starts(text)
        or prohibitions.INTRODUCES_WRONG_WAYS.search(lead)
    )


def has_prohibition(text: str) -> bool:
    return bool(prohibitions.PROHIBITION.search(text))
