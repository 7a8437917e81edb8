"""The classifier's map of the blocker to one box."""

import cv2
import numpy as np

from fluency.values.causes import Region
from fluency.vision.decoding import Pixels


def blocker_region(blocker: Pixels, size: tuple[int, int]) -> Region:
    """The box of the map's heaviest patch."""
    inside = (blocker >= blocker.max() / 2).astype(np.uint8)
    _, patches = cv2.connectedComponents(inside, connectivity=4)
    weights = np.bincount(patches.ravel(), (blocker * inside).ravel())
    patch = patches == weights.argmax()
    left, right = _span(patch.sum(axis=0), size[0])
    top, bottom = _span(patch.sum(axis=1), size[1])
    return left, top, right - left, bottom - top


def _span(filled: Pixels, length: int) -> tuple[int, int]:
    """Without thin spurs, such as a close button that hangs under a coupon."""
    cells = np.flatnonzero(filled >= 0.4 * filled.max())
    return round(int(cells[0]) / len(filled) * length), round(int(cells[-1] + 1) / len(filled) * length)
