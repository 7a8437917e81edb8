"""What pages say, as named phrases. Each has an example, and a test holds the phrase to it."""

import re
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Phrase:
    name: str
    pattern: str
    """A regular expression. A space in it is optional, since the reader loses and invents spaces."""
    example: str
    any_case: bool = True

    def is_in(self, text: str) -> bool:
        pattern = self.pattern.replace(" ", r"\s*")
        # With re.ASCII, \b also falls between a Latin word and the Chinese beside it.
        return re.search(pattern, _plain(text), re.ASCII | (re.IGNORECASE if self.any_case else 0)) is not None


Vocabulary = tuple[Phrase, ...]


def says(text: str, vocabulary: Vocabulary) -> bool:
    return any(phrase.is_in(text) for phrase in vocabulary)


def _plain(text: str) -> str:
    """Half-width forms and straight apostrophes, and no spaces inside Chinese."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").strip()
    return re.sub(r"(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])", "", text)
