"""What pages say, as named phrases. Each has an example, and a test holds the phrase to it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Phrase:
    name: str
    pattern: str
    """A regular expression. A space in it is optional, since the reader loses and invents spaces."""
    example: str
    any_case: bool = True

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        # With re.ASCII, \b also falls between a Latin word and the Chinese beside it.
        return re.compile(self.pattern.replace(" ", r"\s*"), re.ASCII | (re.IGNORECASE if self.any_case else 0))

    def is_in(self, text: str) -> bool:
        return says(text, (self,))


Vocabulary = tuple[Phrase, ...]


def says(text: str, vocabulary: Vocabulary) -> bool:
    plain = _plain(text)
    return any(phrase.compiled.search(plain) for phrase in vocabulary)


def _plain(text: str) -> str:
    """Half-width forms and straight apostrophes, and no spaces inside Chinese."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").strip()
    return re.sub(r"(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])", "", text)
