"""Vocabularies: the ways in which documents say one thing, each with a sentence that says it so.

    FAILS = Vocabulary(
        zh("失败|出错|报错", "提交失败时返回 errorCode"),
        en("fails?|times? out", "If the call fails, say so"),
    )

An entry is a short regular expression and its example. A test runs every example against its own entry. An entry
may build on another vocabulary, in an f-string.

Vocabularies see one sentence at a time, of bounded length, after `language.fold`. So they need to know only the
ASCII `,` and `:`, and matching takes time in proportion to the document.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

# ASCII, so that there is a word boundary between a name and the Chinese round it.
FLAGS = re.IGNORECASE | re.ASCII


class Entry(NamedTuple):
    pattern: str
    example: str


def zh(words: str, example: str, *, not_in: str = "", not_after: str = "", not_before: str = "") -> Entry:
    """Chinese words. Chinese has no spaces, so the keywords say where the characters mean something else.

    `not_in` lists longer words that hold one of these, as 小时 holds 时. `not_after` and `not_before` list what may
    not stand directly before or after them. All three are separated by `|`.
    """
    guards = [f"(?<!{word})" for word in not_after.split("|") if word]
    for longer in filter(None, not_in.split("|")):
        start = next(longer.index(word) for word in words.split("|") if word in longer)
        guards.append(f"(?!(?<={longer[:start]}){longer[start:]})" if start else f"(?!{longer})")
    return Entry("".join(guards) + f"(?:{words})" + (f"(?!{not_before})" if not_before else ""), example)


def en(words: str, example: str, *, not_after: str = "", not_before: str = "") -> Entry:
    """English words, which match only whole. The keywords list the words that may not stand before or after them."""
    before = "".join(f"(?<!{word} )" for word in not_after.split("|") if word)
    return Entry(rf"{before}\b(?:{words})\b" + (f"(?! (?:{not_before}))" if not_before else ""), example)


def form(pattern: str, example: str) -> Entry:
    """Punctuation, or a turn of phrase built from other vocabularies, which holds in either language."""
    return Entry(f"(?:{pattern})", example)


def code(pattern: str, example: str) -> Entry:
    """The shape of a name in code, in which case matters."""
    return Entry(f"(?-i:{pattern})", example)


def within(characters: int) -> str:
    """A gap that stays in its clause."""
    return f"[^,;|。]{{0,{characters}}}?"


def word_set(words: str) -> frozenset[str]:
    """Whole words, such as those of an API's name, which need no pattern."""
    return frozenset(words.split())


class Vocabulary:
    """Matches where any of its entries does, or any of those of the vocabularies that it includes."""

    def __init__(self, *parts: "Entry | Vocabulary") -> None:
        self.parts = parts

    @cached_property
    def pattern(self) -> str:
        return "(?:" + ("|".join(part.pattern for part in self.parts) or "(?!)") + ")"

    def __str__(self) -> str:
        return self.pattern

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text)

    def find_all(self, text: str) -> Iterator[re.Match[str]]:
        return self._compiled.finditer(text)

    def is_all_of(self, text: str) -> bool:
        return bool(self._compiled.fullmatch(text))

    def starts(self, text: str) -> re.Match[str] | None:
        """At the very start, but for spaces."""
        return self._compiled.match(text, len(text) - len(text.lstrip(" ")))

    def ends(self, text: str) -> re.Match[str] | None:
        """At the very end, but for a space and an article: the words that lead up to a name."""
        return self._at_the_end.search(text)

    def split(self, text: str) -> list[str]:
        return self._compiled.split(text)

    def cut_from(self, text: str, leaving: str = "") -> str:
        return self._compiled.sub(leaving, text)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, FLAGS)

    @cached_property
    def _at_the_end(self) -> re.Pattern[str]:
        return re.compile(f"{self.pattern} ?(?:the |an? |their )?$", FLAGS)
