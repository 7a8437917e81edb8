"""The classifier's map of the blocker to one box."""

from typing import NamedTuple

import cv2
import numpy as np

from fluency.values.causes import Region
from fluency.vision.decoding import Pixels, Screen

# The close look was trained on squares about this much larger than their box, and no box under this share of a screen.
AROUND, SMALLEST_BOX = 1.35, 0.28


class Box(NamedTuple):
    """As shares of the screen's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    def region(self, screen: Screen) -> Region:
        """In the original picture."""
        rows, columns = screen.pixels.shape[:2]
        return screen.in_picture(self.left * columns, self.top * rows, self.right * columns, self.bottom * rows)

    def crop(self, screen: Screen) -> Pixels:
        """A square with the box in its middle."""
        rows, columns = screen.pixels.shape[:2]
        shorter = min(rows, columns)
        longest = max((self.right - self.left) * columns, (self.bottom - self.top) * rows, SMALLEST_BOX * shorter)
        side = min(shorter, round(AROUND * longest))
        middle = round((self.left + self.right) / 2 * columns), round((self.top + self.bottom) / 2 * rows)
        return cv2.getRectSubPix(screen.pixels, (side, side), middle)


def blocker_box(blocker: Pixels) -> Box:
    """Around the map's heaviest patch."""
    inside = (blocker >= blocker.max() / 2).astype(np.uint8)
    _, patches = cv2.connectedComponents(inside, connectivity=4)
    weights = np.bincount(patches.ravel(), (blocker * inside).ravel())
    patch = patches == weights.argmax()
    (left, right), (top, bottom) = _span(patch.sum(axis=0)), _span(patch.sum(axis=1))
    return Box(left, top, right, bottom)


def _span(filled: Pixels) -> tuple[float, float]:
    """Without thin spurs, such as a close button that hangs under a coupon."""
    cells = np.flatnonzero(filled >= 0.4 * filled.max())
    return int(cells[0]) / len(filled), int(cells[-1] + 1) / len(filled)
