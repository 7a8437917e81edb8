"""The text model: what a page's words say as a whole. `models/notices` trains it."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from fluency.values.verdict import TextLine
from fluency.vision.reader import session

MODEL = "notices.onnx"
ERRORS = ("not-found", "taken-down", "no-network", "failure", "refused", "stack-trace")
LABELS = (*ERRORS, "login-wall", "login-form", "human-check", "wait", "empty", "content")
# A page is wrong from this probability on. It was chosen on the held-out owners.
LISTED_FROM = 0.7

# The model is given the page's opening. A notice in the main region lies within it, whatever follows.
MOST_TOKENS, MOST_IN_A_LINE = 64, 24
# These are shares of the screen: where the bars end, the room that sets a line apart, and how near the middle it lies.
BARS, APART, CENTRED = 0.12, 0.07, 0.06
# A vocabulary begins with the model's own tokens. Each line opens with one of the last four, which tells how it stands.
START, END, MORE, UNKNOWN, FIRST_STANCE, OWN_TOKENS = 0, 1, 2, 3, 4, 8
LONGEST_TOKEN = 16


class Phrase(NamedTuple):
    """A line of text, with the little that the model is told of its layout."""

    text: str
    apart: bool = False
    centred: bool = True


@dataclass(frozen=True)
class Meaning:
    probabilities: dict[str, float]
    """Each of `LABELS` has one."""
    line: int
    """This is the index of the line that says it best."""

    def of(self, *labels: str) -> float:
        return sum(self.probabilities[label] for label in labels)

    def likeliest(self, *labels: str) -> str:
        return max(labels, key=self.probabilities.__getitem__)


class Vocabulary:
    """It cuts text into the longest tokens that it has, reading traditional characters as simplified ones."""

    def __init__(self, tokens: Sequence[str], simplified: dict[str, str]) -> None:
        self._numbers = {token: number for number, token in enumerate(tokens) if number >= OWN_TOKENS}
        self._simplified = str.maketrans(simplified)

    def encode(self, phrases: Sequence[Phrase]) -> tuple[list[int], list[int]]:
        """Return the numbers of the page's first tokens, and the position at which each line opens."""
        numbers = [START]
        openings: list[int] = []
        for phrase in phrases:
            if len(numbers) >= MOST_TOKENS - 2:
                return [*numbers[: MOST_TOKENS - 1], MORE], openings
            openings.append(len(numbers))
            numbers += [FIRST_STANCE + 2 * phrase.apart + phrase.centred, *self.cut(phrase.text)]
        return [*numbers[: MOST_TOKENS - 1], END], openings

    def cut(self, text: str) -> list[int]:
        text = unicodedata.normalize("NFKC", text).lower().replace("’", "'").translate(self._simplified)
        # No number means anything here, unless it could be an HTTP status.
        text = re.sub(r"\d[\d.,:/-]*", lambda number: number[0] if re.fullmatch(r"[45]\d\d", number[0]) else "1", text)
        # A token that begins a word begins with a space. Chinese has none.
        text = re.sub(r" (?![!-~])", "", " " + " ".join(text.split()))
        numbers: list[int] = []
        while text and len(numbers) < MOST_IN_A_LINE:
            length = next((length for length in range(LONGEST_TOKEN, 1, -1) if text[:length] in self._numbers), 1)
            numbers.append(self._numbers.get(text[:length], UNKNOWN))
            text = text[length:]
        return numbers


def phrases_of(lines: Sequence[TextLine]) -> dict[int, Phrase]:
    """Return the lines by their index, without clocks and icons. Their regions must be shares of the screen."""
    phrases, bottom = {}, BARS / 2
    for index, line in enumerate(lines):
        box = line.region
        across, down = box.middle
        if re.search(r"[^\W\d_]{2}", line.text) or (down > BARS and re.search(r"\d\d", line.text)):
            phrases[index] = Phrase(line.text, box.y - bottom > APART, abs(across - 0.5) < CENTRED)
            bottom = box.bottom
    return phrases


@lru_cache(maxsize=256)
def meaning_of(phrases: tuple[Phrase, ...]) -> Meaning:
    """The last answers are kept, since two checks ask about each page."""
    if not phrases:
        return Meaning({label: float(label == "content") for label in LABELS}, 0)
    numbers, openings = _vocabulary().encode(phrases)
    logits, line_scores = session(MODEL).run(None, {"tokens": np.array([numbers], np.int64)})
    odds = np.exp(logits[0].astype(float) - logits.max())
    probabilities = dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True))
    return Meaning(probabilities, int(line_scores[0, openings].argmax()))


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary(**json.loads(session(MODEL).get_modelmeta().custom_metadata_map["vocabulary"]))
