"""Reads the word lists in `words/`, which hold the usual ways in which documents say one thing.

A list is one line of phrases or several, in this notation:

    a|b      either phrase          (a|b)   a choice inside a phrase      [a|b]   an optional choice
    <name>   another list           call*   any ending of a word          …       a short gap within the clause
    ^ and $  the start and the end of the text

English words match only whole, and in any case. A line that starts with `except:` holds longer words in which the
list's own do not count, as 空调 holds 调. Lists see one sentence of bounded length at a time, after `language.fold`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

# Word boundaries are ASCII, so that there is one between a name and the Chinese round it.
_FLAGS = re.IGNORECASE | re.ASCII
_TOKEN = re.compile(r"<(?P<list>\w+)>|(?P<word>[a-z*][a-z'*_-]*)|.", _FLAGS)
# A gap holds a few English words or Chinese characters.
_GAP = r"(?:\w++ ?+|[^\w,;|]){0,16}?"
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "^": "^", "$": "$", " ": " ?", "…": _GAP}
_EXCEPT = "except: "


class Words:
    def __init__(self, lines: Sequence[str], lists: "WordLists") -> None:
        self._lines, self._lists = lines, lists

    def search(self, text: str) -> re.Match[str] | None:
        return self._anywhere.search(self._masked(text))

    def find_all(self, text: str) -> Iterator[re.Match[str]]:
        return self._anywhere.finditer(self._masked(text))

    def is_all_of(self, text: str) -> bool:
        return bool(self._anywhere.fullmatch(text))

    def starts(self, text: str) -> re.Match[str] | None:
        return self._anywhere.match(self._masked(text), len(text) - len(text.lstrip(" ")))

    def ends(self, text: str) -> re.Match[str] | None:
        """Matches the words that lead up to a name, which an article or a quotation mark may follow."""
        return self._at_the_end.search(self._masked(text))

    def cut_from(self, text: str) -> str:
        for found in reversed([*self.find_all(text)]):
            text = f"{text[: found.start()]} {text[found.end() :]}"
        return text

    def each_line(self) -> list["Words"]:
        return [Words([line], self._lists) for line in self._lines]

    @cached_property
    def _pattern(self) -> str:
        return "|".join(self._translated(line) for line in self._lines if not line.startswith(_EXCEPT))

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        return re.compile(self._pattern, _FLAGS)

    @cached_property
    def _at_the_end(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self._pattern}):? ?(?:the |an? |their )?[ `\"'「【(]*$", _FLAGS)

    @cached_property
    def _exceptions(self) -> re.Pattern[str] | None:
        lines = [self._translated(line.removeprefix(_EXCEPT)) for line in self._lines if line.startswith(_EXCEPT)]
        return re.compile("|".join(lines), _FLAGS) if lines else None

    def _masked(self, text: str) -> str:
        """Blots out the exceptions, and keeps every other character in its place."""
        return self._exceptions.sub(lambda found: "□" * len(found[0]), text) if self._exceptions else text

    def _translated(self, line: str) -> str:
        def translate(token: re.Match[str]) -> str:
            if token["list"]:
                return f"(?:{self._lists[token['list']]._pattern})"
            if token["word"]:
                return r"\b" + token["word"].replace("*", r"\w*") + r"\b"
            return _SYNTAX.get(token[0]) or re.escape(token[0])

        return _TOKEN.sub(translate, line)


class WordLists:
    """Gives the lists of one file, and those of `common.toml`, as attributes."""

    def __init__(self, file: str) -> None:
        self._lines = {**_read("common"), **_read(file)}

    def __getitem__(self, name: str) -> Words:
        words: Words = getattr(self, name)
        return words

    def __getattr__(self, name: str) -> Words:
        if name.startswith("_") or name not in self._lines:
            raise AttributeError(name)
        lines = self._lines[name]
        words = self.__dict__[name] = Words([lines] if isinstance(lines, str) else lines, self)
        return words


@cache
def _read(file: str) -> Mapping[str, str | list[str]]:
    return tomllib.loads((Path(__file__).parent / "words" / f"{file}.toml").read_text(encoding="utf-8"))
