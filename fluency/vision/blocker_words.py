"""A pop-up has words of its own, such as 取消 or Skip, which give it away where its scrim does not show."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from fluency.values.verdict import TextLine
from fluency.vision.card import MODELS

FILE = "blocker-words.json"
# A line of up to this many bytes may be a button's label. That is five Chinese characters, or a short English phrase.
LABEL_BYTES = 15
# These heights part the title bar, the body and the bottom of the screen.
TOP, BOTTOM = 0.14, 0.82
# A word within a line counts for this much, against a whole label.
WITHIN = 0.4
# The log odds stay within these, so words cannot overturn a picture that is plain. The lower lies just under that of a
# page with no telling words, since a drawer is full of a good page's words.
LOWEST, HIGHEST = -1.5, 2


def terms(lines: Iterable[TextLine]) -> dict[str, float]:
    """Return what the model weighs, and how much each counts. The lines' regions are in shares of the screen."""
    found = {"": 1.0}
    for line in lines:
        text, height = re.sub(r"[\W\d]+", " ", line.text.lower()).strip(), line.region.middle[1]
        if text and len(text.encode()) <= LABEL_BYTES:
            place = "top" if height < TOP else "body" if height < BOTTOM else "bottom"
            found |= {f"label:{text}": 1, f"{place}:{text}": 1}
        pairs = (first + second for run in re.findall("[\u4e00-\u9fff]+", text) for first, second in pairwise(run))
        found |= dict.fromkeys((*re.findall("[a-z]+", text), *pairs), WITHIN)
    return found


def blocker_odds(lines: Iterable[TextLine]) -> float:
    """Return the log odds that the page is covered, by its words alone. `models/combination` fits the weights."""
    weights = _weights()
    odds = sum(count * weights.get(term, 0) for term, count in terms(lines).items())
    return max(LOWEST, min(odds, HIGHEST))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((MODELS / FILE).read_bytes())
    return weights
