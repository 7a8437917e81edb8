"""Keeping users' text as text."""

import re

# Controls, line separators, direction overrides, lone surrogates, and the two characters that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line, with each character that a terminal or a parser would act on spelt as its escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
