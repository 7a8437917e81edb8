"""A toast will pass. If it tells of a failure and nothing lies under it, the page is blank."""

import cv2
import numpy as np

from fluency.checks.flatness import FLAT_CAUSES
from fluency.checks.page import TAB_BAR, TITLE_BAR, is_centred, sparse_page
from fluency.checks.quoting import quoting
from fluency.checks.vocabulary import says
from fluency.checks.vocabulary.errors import ERRORS, FAILURE
from fluency.checks.vocabulary.states import INVITATIONS, LOADING
from fluency.values.causes import Finding
from fluency.vision.histogram import INK_CONTRAST
from fluency.vision.lines import Line
from fluency.vision.observation import Observation

MOST_LINES = 2
# How far a toast's box reaches above its words, where its icon is, and below them, as shares of the height.
ABOVE, BELOW = 0.12, 0.04
# What a test rig's floating ball and badge cover in `screens/train`.
STRAY_INK = 0.03


def lone_toast(seen: Observation, so_far: Finding) -> Finding | None:
    page = sparse_page(seen) if so_far.label == "ok" else None
    # The rig's badge may be a line too. Counting first spares reading the others.
    if not page or len(page.body) > MOST_LINES + 1 or not 0 < len(page.words) <= MOST_LINES:
        return None
    lines = page.words
    words = " ".join(line.text for line in lines)
    # A lone button looks the same, so the words must be a toast's.
    if not says(words, ERRORS + FAILURE + LOADING) or says(words, INVITATIONS):
        return None
    if not all(page.is_boxed(line) and is_centred(line) for line in lines) or _ink_around(seen, lines) > STRAY_INK:
        return None
    return quoting(FLAT_CAUSES[seen.histogram.colour](confidence=0.9, region=lines[0].region), words)


def _ink_around(seen: Observation, toast: list[Line]) -> float:
    pixels, background = seen.screen.pixels, np.array(seen.histogram.background)
    ink = cv2.inRange(pixels, background - INK_CONTRAST, background + INK_CONTRAST) == 0
    heights = np.linspace(0, 1, len(ink))
    in_toast = (heights > toast[0].top - ABOVE) & (heights < toast[-1].bottom + BELOW)
    # The tallest title bars end a little below where their words do.
    return float(ink[(heights > TITLE_BAR + 0.03) & (heights < TAB_BAR) & ~in_toast].mean())
