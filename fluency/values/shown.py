"""Whether a page shows some words, allowing for what reading it may change."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from fluency.values.verdict import TextLine

# The reader cannot tell these apart in most typefaces.
LOOK_ALIKES = ("1il", "0o")


def is_shown(words: str, lines: Sequence[TextLine]) -> bool:
    """`lines` are in reading order. The words may run from one into the next, or wrap within their own column."""
    return any(is_in(words, text) for text in ("\n".join(line.text for line in lines), *_wrapped(lines)))


def is_in(words: str, text: str) -> bool:
    """Case, width, spaces and punctuation do not count. A number must be whole: 28 is in 28.00, and not in 128."""
    words, text = (unicodedata.normalize("NFKC", each).casefold() for each in (words, text))
    tokens = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?|[^\W_]", words)
    if not tokens:
        return words.strip() in text
    pattern = r"[\W_]*".join(map(_pattern, tokens))
    before = r"(?<!\d)(?<!\d\.)(?<![a-z](?=[a-z]))" if tokens[0][0].isdigit() else ""
    after = r"(?!\.?\d)" if tokens[-1][0].isdigit() else ""
    return re.search(before + pattern + after, re.sub(r"(?<=\d),(?=\d{3})", "", text)) is not None


def _pattern(token: str) -> str:
    if not token[0].isdigit():
        return _alike(token)
    whole, _, fraction = token.replace(",", "").partition(".")
    fraction = fraction.rstrip("0")
    return " ?".join(map(_alike, whole)) + (rf" ?\. ?{fraction}0*" if fraction else r"(?:\.0+)?")


def _alike(character: str) -> str:
    return next((f"[{group}]" for group in LOOK_ALIKES if character in group), re.escape(character))


def _wrapped(lines: Sequence[TextLine]) -> Iterator[str]:
    """Yield each line, with the nearest one that lies right under it."""
    for index, line in enumerate(lines):
        x, y, width, height = line.region
        for below in lines[index + 1 :]:
            left, top, across, _ = below.region
            if y + height / 2 < top < y + 2 * height and left < x + width and x < left + across:
                yield f"{line.text}\n{below.text}"
                break
