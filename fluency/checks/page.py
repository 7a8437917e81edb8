"""A page's words, where they stand, and what the text model makes of them."""

import numpy as np

from fluency.values.boxes import Box
from fluency.values.verdict import TextLine
from fluency.vision.lines import on_screen
from fluency.vision.notices import BARS, meaning_of, phrases_of
from fluency.vision.observation import Observation

# The tab bar and the system's own buttons begin at this share of the height.
TAB_BAR = 0.88
# This many grey levels lie between the page and a toast's or a button's box. A tinted banner or a card is nearer.
BOX_CONTRAST = 70


class Page:
    def __init__(self, seen: Observation) -> None:
        self._seen = seen
        placed = on_screen(seen.text, seen.place)
        phrases = phrases_of(placed)
        self.boxes: dict[TextLine, Box] = {line: share.region for line, share in zip(seen.text, placed, strict=True)}
        """Each line has its box here, in shares of the screen."""
        self.words = [seen.text[index] for index in phrases]
        """These are the lines that are no clocks or icons."""
        self.body = [line for line in self.words if BARS < self.boxes[line].middle[1] < TAB_BAR]
        self.meaning = meaning_of(tuple(phrases.values()))
        self.headline = self.words[self.meaning.line] if self.words else None
        """This line says best what the page means."""

    def is_boxed(self, line: TextLine) -> bool:
        """Tell whether the line stands on a box of its own, as a toast's does. Letters cover under half of it."""
        pixels = self._seen.screen.pixels
        patch = pixels[self.boxes[line].scaled(pixels.shape[1], pixels.shape[0]).slices]
        if not patch.size:
            return False
        return bool(np.abs(np.median(patch, axis=(0, 1)) - self._seen.histogram.background).max() > BOX_CONTRAST)
