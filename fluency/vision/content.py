"""A page's own content lies between the bars."""

from fluency.vision.decoding import Pixels

# These are shares of the screen's shorter side. The tallest status and title bars, an iPhone 15's, are 98 of 393
# points. Its tab bar and home indicator are 83.
TOP_BARS, BOTTOM_BARS = 0.25, 0.22
# This leaves out scroll bars and a screen's round corners.
SIDE_MARGIN = 0.03


def content_area(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """`pixels` may be squeezed; `size` is the screen's true shape."""
    width, height = size
    rows, columns = pixels.shape[:2]
    side = round(SIDE_MARGIN * min(size) / width * columns)
    top, bottom = (round(bars * min(size) / height * rows) for bars in (TOP_BARS, BOTTOM_BARS))
    return pixels[top : rows - bottom, side : columns - side]
