"""The frames of a recording that are worth comparing, and how much they differ."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2

from fluency.recordings.playing import Recording
from fluency.vision.decoding import Pixels

# The frame on the screen at each tick is taken, so a change is timed to within one tick.
TICK_MS = 50
# A thumbnail has this many cells, across and down. One cell is about four points of a phone's screen.
CELLS = (96, 160)
# The status bar's clock and the home indicator change by themselves, and are no part of the page.
PAGE_ROWS = slice(10, -6)
# Compression moves a cell by up to 6 levels of 255 between key frames; the faintest scrim moves it by 25.
NOISE = 10


@dataclass(frozen=True)
class Sample:
    start_ms: int
    end_ms: int
    pixels: Pixels
    """They are blue, green and red, at full size."""
    thumbnail: Pixels


def samples(video: Recording) -> Iterator[Sample]:
    for start, end, pixels in video.frames(_spans_a_tick):
        yield Sample(start, end, pixels, _thumbnail(pixels))


def changed(before: Pixels, after: Pixels) -> float:
    """Return the share of two thumbnails' cells that differ."""
    alike = cv2.inRange(cv2.absdiff(before, after), (0, 0, 0), (NOISE, NOISE, NOISE))
    return 1 - cv2.countNonZero(alike) / alike.size


def drawn(thumbnail: Pixels) -> float:
    """Return the share of cells that lie on an edge, which says how much there is on the page."""
    return changed(thumbnail[:, 1:], thumbnail[:, :-1])


def _spans_a_tick(start_ms: int, end_ms: int) -> bool:
    return (start_ms - 1) // TICK_MS != (end_ms - 1) // TICK_MS


def _thumbnail(pixels: Pixels) -> Pixels:
    # Averaging all the pixels would cost as much as decoding them, so each cell averages 16.
    sparse = cv2.resize(pixels, (2 * CELLS[0], 2 * CELLS[1]), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(sparse, CELLS, interpolation=cv2.INTER_AREA)[PAGE_ROWS]
