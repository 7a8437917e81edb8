"""Where a page's own content lies: inside any bezel, and between the bars."""

import numpy as np

from fluency.vision.decoding import Pixels

# As shares of the screen's shorter side. The tallest status and title bars are 98 of 393 points, on an iPhone 15;
# its tab bar and home indicator are 83.
TOP_BARS, BOTTOM_BARS = 0.25, 0.22
# Scroll bars, and the round corners of a screen.
SIDE_MARGIN = 0.03
WIDEST_BEZEL = 0.17
_EDGE_STEP = 8


def content_area(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """`pixels` may be squeezed; `size` is the screen's true shape."""
    width, height = size
    rows, columns = pixels.shape[:2]
    bezel = _bezel(pixels) * width
    unit = min(size) - 2 * min(bezel, min(size) * WIDEST_BEZEL)
    side = round((bezel + SIDE_MARGIN * unit) / width * columns)
    rim = (min(size) - unit) / 2
    top, bottom = (round((rim + bars * unit) / height * rows) for bars in (TOP_BARS, BOTTOM_BARS))
    return pixels[top : rows - bottom, side : columns - side]


def _bezel(pixels: Pixels) -> float:
    """Its thickness as a share of the width. A bezel is a straight edge all the way down, on both sides alike."""
    rows, columns = pixels.shape[:2]
    middle = pixels[rows // 4 : -rows // 4 : 4].astype(np.int16)
    straight = (np.abs(middle[:, 2:] - middle[:, :-2]).max(axis=2) > _EDGE_STEP).all(axis=0)
    reach = round(WIDEST_BEZEL * columns)
    left, right = np.flatnonzero(straight[:reach]), np.flatnonzero(straight[::-1][:reach])
    if not len(left) or not len(right):
        return 0.0
    return float((min(left[-1], right[-1]) + 1) / columns)
