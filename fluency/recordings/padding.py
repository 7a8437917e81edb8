"""Playwright fills a video with mid grey, to the right and below, where the viewport is smaller than the video."""

import numpy as np

from fluency.vision.damage import MIN_LONG_SIDE
from fluency.vision.decoding import Pixels

# Compression moves the grey by a few levels, and smears the page's edge over a few pixels.
GREY, NOISE, SMEAR = 128, 8, 2
# Looking at every so many rows and columns is enough.
STEP = 8


def without_padding(pixels: Pixels) -> Pixels:
    """Return the viewport's part. It starts at the frame's own corner, so no region moves."""
    if not _is_grey(pixels[-1, -1]).all():
        return pixels
    height, width = _extent(pixels), _extent(pixels.swapaxes(0, 1))
    return pixels[:height, :width] if min(height, width) >= MIN_LONG_SIDE else pixels


def _extent(pixels: Pixels) -> int:
    """Count the rows down to the last that is not all grey."""
    drawn = np.flatnonzero(~_is_grey(pixels[:, ::STEP]).all(axis=(1, 2)))
    end = int(drawn[-1]) + 1 if len(drawn) else 0
    return end if end == len(pixels) else end - SMEAR


def _is_grey(pixels: Pixels) -> Pixels:
    return (pixels >= GREY - NOISE) & (pixels <= GREY + NOISE)
