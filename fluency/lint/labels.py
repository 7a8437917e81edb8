"""Finds the words by which prose names parameters, in a time that does not depend on how many there are."""

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Unlike `str.lower`, this keeps every character in its place.
_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_IN_A_WORD = frozenset(string.ascii_letters + string.digits + "_")


class Label(NamedTuple):
    start: int
    end: int
    text: str


class Labels:
    """Labels are in lower case, and have two characters or more."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._labels = frozenset(labels)
        lengths = defaultdict(set)
        for label in self._labels:
            lengths[label[:2]].add(len(label))
        self._lengths = {opening: sorted(found, reverse=True) for opening, found in lengths.items()}

    def anywhere_in(self, text: str) -> Iterator[Label]:
        """Every occurrence, and at each place the longest first."""
        lowered = text.translate(_LOWER_CASE)
        for start in range(len(text)):
            for length in self._lengths.get(lowered[start : start + 2], ()):
                if start + length <= len(text) and (found := lowered[start : start + length]) in self._labels:
                    yield Label(start, start + length, found)

    def named_in(self, text: str) -> Iterator[Label]:
        """Those that are not part of a longer label, a longer word, or a path such as `items[].id`."""
        reached = 0
        for label in self.anywhere_in(text):
            before, after = text[label.start - 1 : label.start], text[label.end : label.end + 1]
            joins_before = label.text[0] in _IN_A_WORD and (before in _IN_A_WORD or before == ".")
            joins_after = label.text[-1] in _IN_A_WORD and after in _IN_A_WORD
            if label.start >= reached and not joins_before and not joins_after:
                reached = label.end
                yield label
