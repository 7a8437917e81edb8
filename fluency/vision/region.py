"""Turns the classifier's map of a blocker into one box, in shares of the screen's width and height."""

import cv2
import numpy as np

from fluency.values.boxes import Box
from fluency.vision.decoding import Pixels, Screen

# The close look was trained on squares about this much larger than their box, and no box under this share of a screen.
AROUND, SMALLEST_BOX = 1.35, 0.28


def region_of(box: Box, screen: Screen) -> Box:
    """Convert the box to the pixels of the original picture."""
    rows, columns = screen.pixels.shape[:2]
    return screen.in_picture(*box.scaled(columns, rows).edges)


def square_around(box: Box, screen: Screen) -> Pixels:
    rows, columns = screen.pixels.shape[:2]
    box, shorter = box.scaled(columns, rows), min(rows, columns)
    side = min(shorter, round(AROUND * max(box.width, box.height, SMALLEST_BOX * shorter)))
    return cv2.getRectSubPix(screen.pixels, (side, side), [round(each) for each in box.middle])


def blocker_box(blocker: Pixels) -> Box:
    """Return the box around the map's heaviest patch."""
    inside = (blocker >= blocker.max() / 2).astype(np.uint8)
    _, patches = cv2.connectedComponents(inside, connectivity=4)
    weights = np.bincount(patches.ravel(), (blocker * inside).ravel())
    patch = patches == weights.argmax()
    (left, right), (top, bottom) = _span(patch.sum(axis=0)), _span(patch.sum(axis=1))
    return Box.between(left, top, right, bottom)


def _span(filled: Pixels) -> tuple[float, float]:
    """Thin spurs, such as a close button that hangs under a coupon, are left out."""
    cells = np.flatnonzero(filled >= 0.4 * filled.max())
    return int(cells[0]) / len(filled), int(cells[-1] + 1) / len(filled)
