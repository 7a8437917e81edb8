"""Close buttons that are drawn as a cross, which the text reader does not see."""

from functools import cache

import cv2
import numpy as np

from fluency.vision.decoding import Pixels, Screen

# The screen's shorter side while it is searched, which makes a pixel about a point.
SIDE = 400
# The widths of the crosses looked for, in those pixels.
WIDTHS = (7, 9, 11, 14, 17, 21)
# Shares of the screen: how far from a side and from the top or the bottom a close button lies.
FROM_SIDE, FROM_TOP, FROM_BOTTOM = 0.2, 0.16, 0.1
# The spread of grey levels under which a patch is flat, and its likeness to anything is chance.
FLAT = 12


def cross_likeness(screen: Screen) -> float:
    """From 0 to 1: how like a cross, light or dark, the likest patch in a corner is."""
    scale = SIDE / min(screen.pixels.shape[:2])
    grey = cv2.cvtColor(screen.pixels, cv2.COLOR_RGB2GRAY)
    grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    rows, columns = grey.shape
    side = round(FROM_SIDE * columns)
    bands = grey[: round(FROM_TOP * rows)], grey[-round(FROM_BOTTOM * rows) :]
    corners = [corner for band in bands for corner in (band[:, :side], band[:, -side:])]
    return max(_likeness(corner, width) for corner in corners for width in WIDTHS)


def _likeness(corner: Pixels, width: int) -> float:
    cross = _cross(width)
    likeness = np.abs(cv2.matchTemplate(corner, cross, cv2.TM_CCOEFF_NORMED))
    strength = np.abs(cv2.matchTemplate(corner, cross, cv2.TM_CCOEFF)) / (cross.std() * cross.size)
    return float(np.max(likeness, where=strength > FLAT, initial=0))


@cache
def _cross(width: int) -> Pixels:
    """Two soft diagonals, so that thin and bold strokes both fit."""
    down, across = np.indices((width, width)) - (width - 1) / 2
    off_stroke = np.abs(np.abs(down) - np.abs(across))
    cross: Pixels = np.exp(-((off_stroke / (0.9 + width / 14)) ** 2)).astype(np.float32)
    return cross
