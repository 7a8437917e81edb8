"""The classifier's map of the blocker to one box."""

import cv2
import numpy as np

from fluency.values.causes import Region
from fluency.vision.decoding import Pixels, Screen


def blocker_region(blocker: Pixels, screen: Screen) -> Region:
    """The box of the map's heaviest patch, in the original picture."""
    inside = (blocker >= blocker.max() / 2).astype(np.uint8)
    _, patches = cv2.connectedComponents(inside, connectivity=4)
    weights = np.bincount(patches.ravel(), (blocker * inside).ravel())
    patch = patches == weights.argmax()
    left, right = _span(patch.sum(axis=0), screen.pixels.shape[1])
    top, bottom = _span(patch.sum(axis=1), screen.pixels.shape[0])
    return screen.in_picture(left, top, right, bottom)


def _span(filled: Pixels, length: int) -> tuple[float, float]:
    """Without thin spurs, such as a close button that hangs under a coupon."""
    cells = np.flatnonzero(filled >= 0.4 * filled.max())
    return int(cells[0]) / len(filled) * length, int(cells[-1] + 1) / len(filled) * length
