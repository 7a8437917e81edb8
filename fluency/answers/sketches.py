"""A sketch is a picture in 128 bytes, which finds the few stored pictures that are worth a closer look."""

import re
from collections.abc import Sequence

import cv2
import numpy as np

from fluency.vision.decoding import Pixels, Screen, decode

COLUMNS, ROWS = 8, 16
# This is a mean difference, in levels of 255. A new clock, price, size and compression stay under it.
NEAR = 3
# So few cells need no larger picture.
_SHORT_SIDE = 64


def sketch_of(screen: Screen) -> str:
    """Give it in hexadecimal, as answers store it."""
    grey = cv2.cvtColor(screen.pixels, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA).tobytes().hex()


def sketch_of_file(source: bytes | Pixels) -> str:
    """This raises `UnfitError` for what is no picture."""
    return sketch_of(decode(source, _SHORT_SIDE))


def is_sketch(text: str) -> bool:
    return len(text) == 2 * COLUMNS * ROWS and re.fullmatch("[0-9a-f]+", text) is not None


def near(sketch: str, others: Sequence[str]) -> list[int]:
    """Give the indexes of the others that are like it, the most like first."""
    grids = np.frombuffer(bytes.fromhex("".join([sketch, *others])), np.uint8).reshape(-1, ROWS, COLUMNS)
    # The first row holds the status bar.
    gaps = np.abs(grids[1:, 1:].astype(np.int16) - grids[0, 1:]).mean(axis=(1, 2))
    return [int(index) for index in np.argsort(gaps, kind="stable") if gaps[index] < NEAR]
