"""Words, clauses and negation, for all the rules."""

import re
import unicodedata

from fluency.lint.wordlists import WordLists

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
COMPOUND_NAME = re.compile(r"\b[a-z]+[A-Z_]\w*", re.ASCII)

_CLAUSE_BREAK = re.compile(r"[,;:|。]|\bbut\b", re.ASCII)
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")

words = WordLists("common")


def fold(text: str) -> str:
    """Removes full-width forms, curly quotes, bold marks and repeated spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).replace("**", "").split())


def name_words(name: str) -> list[str]:
    """Splits `getHTTPOrder_v2` into get, http, order, v and 2."""
    return [word.lower() for word in _NAME_WORD.findall(name)]


def clause_before(text: str, position: int) -> str:
    return _CLAUSE_BREAK.split(text[:position])[-1]


def clause_after(text: str, position: int) -> str:
    return _CLAUSE_BREAK.split(text[position:])[0]


def is_forbidden(text: str, position: int, lead: str = "") -> bool:
    """Says whether the words at `position` are what the sentence, or the list that it is in, says not to do."""
    return bool(
        words.prohibition.search(words.negative_condition.cut_from(clause_before(text, position)))
        or words.marked_as_wrong.search(text)
        or words.introduces_wrong_ways.search(lead)
    )


def only_reads(name: str, opening: str) -> bool:
    """Says whether an API's name, or the first sentence of its description, shows that it changes nothing."""
    return bool(words.reading.starts(" ".join(name_words(name)[:1])) or words.only_reads.starts(opening))
