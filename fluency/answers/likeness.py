"""Whether two pictures show the same page, but for the clock, a price, their size and their compression.

A wrong "yes" could pass a fault, so every difference must be small enough for a number, and must not be words.
Lengths are in points, on a screen that is 375 across. Limits with no other origin were chosen on `screens/train`.
"""

import re
from typing import NamedTuple

import cv2
import numpy as np

from fluency.vision.content import content_area
from fluency.vision.decoding import Pixels, Screen

POINTS = 375
# Scaling rounds a picture's sides, and so changes its shape a little.
SHAPE_GAP = 0.02
# The tallest status bar, on an iPhone 15.
STATUS_BAR = 54
# A capture with no status bar has its title there, within this distance of the middle.
TITLE_REACH = 60
# The largest price. WeChat's own loading box is 120 high, and the icon in it 36.
NUMBER_WIDTH, NUMBER_HEIGHT = 130, 32
# A cursor, a badge or a switch.
MARK_HEIGHT = 24
MOST_SPOTS = 4
# A spinner lies this near the middle, is at least this high, and is no wider than this many times its height.
SPINNER_REACH, SPINNER_HEIGHT, SPINNER_SHAPE = 12, 14, 1.6
# Differences this near each other are one spot, as are a spinner and the words under it.
JOIN_ACROSS, JOIN_DOWN = 31, 21
# In levels of 255. Scaling and compression move a pixel by a little, and by more beside a strong edge.
PIXEL_GAP, EDGE_SHARE = 18, 0.25
# Over a patch they even out. A faint scrim or a pale panel does not. Compression is rougher with colour.
PATCH, SHADE_GAP, TINT_GAP = 13, 7, 16
# What is left of a page that has gone blank. An edge is a step of more than `INK_STEP` levels.
INK_LEFT, INK_STEP = 0.5, 8
SPECK_PIXELS = 4

_DIGIT = re.compile(r"[0-9]")
_WORD = re.compile(r"[^\W\d_]{2}")


class Spot(NamedTuple):
    """Where two pictures differ, in points."""

    left: float
    top: float
    width: float
    height: float


def differences(earlier: Screen, later: Screen) -> list[Spot] | None:
    """Where the same page has changed below the status bar. None if it is not the same page."""
    shapes = [screen.size[1] / screen.size[0] for screen in (earlier, later)]
    if abs(shapes[0] / shapes[1] - 1) > SHAPE_GAP:
        return None
    before, after = _on_one_grid(earlier, later)
    point = min(before.shape[:2]) / POINTS
    changed = _changed_pixels(before, after)
    spots = _spots(changed, point)
    below = [spot for spot in spots if spot.top + spot.height > STATUS_BAR]
    middle = before.shape[1] / point / 2
    titles = [spot for spot in spots if spot not in below and _off_centre(spot, middle) < TITLE_REACH]
    same = (
        len(below) <= MOST_SPOTS
        and all(_has_room_for_a_number(spot, middle) for spot in below)
        and _shaded_alike(before, after, changed, point)
        and _inked_alike(before, after)
        and all(_is_number_or_mark(spot, earlier, later) for spot in below)
        and not any(_words_changed(_read(spot, earlier), _read(spot, later)) for spot in titles)
    )
    return below if same else None


def _on_one_grid(*screens: Screen) -> list[Pixels]:
    """At the smaller picture's size, and softened, since no two ways of scaling agree on an edge."""
    width, height = screens[0].size
    scale = min(POINTS, *(min(screen.size) for screen in screens)) / min(width, height)
    size = round(width * scale), round(height * scale)
    scaled = (cv2.resize(screen.pixels, size, interpolation=cv2.INTER_AREA) for screen in screens)
    return [cv2.GaussianBlur(pixels, (5, 5), 0.8) for pixels in scaled]


def _changed_pixels(before: Pixels, after: Pixels) -> Pixels:
    greys = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (before, after)]
    edge_in_both = np.minimum(_steps(greys[0], 7), _steps(greys[1], 7))
    changed: Pixels = cv2.absdiff(greys[0], greys[1]) > PIXEL_GAP + np.float32(EDGE_SHARE) * edge_in_both
    return changed.astype(np.uint8)


def _steps(grey: Pixels, reach: int) -> Pixels:
    """The difference between the lightest and the darkest pixel round each one."""
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((reach, reach), np.uint8))


def _spots(changed: Pixels, point: float) -> list[Spot]:
    reach = np.ones((round(JOIN_DOWN * point), round(JOIN_ACROSS * point)), np.uint8)
    count, groups = cv2.connectedComponents(cv2.dilate(changed, reach))
    rows, columns = np.nonzero(changed)
    owners = groups[rows, columns]
    spots = []
    for group in range(1, count):
        points = np.column_stack([columns[owners == group], rows[owners == group]]).astype(np.int32)
        if len(points) > SPECK_PIXELS:
            spots.append(Spot(*(side / point for side in cv2.boundingRect(points))))
    return spots


def _off_centre(spot: Spot, middle: float) -> float:
    return abs(spot.left + spot.width / 2 - middle)


def _has_room_for_a_number(spot: Spot, middle: float) -> bool:
    # Told by its shape, since a ring would be read as a zero.
    is_spinner = (
        _off_centre(spot, middle) < SPINNER_REACH
        and spot.height >= SPINNER_HEIGHT
        and spot.width <= SPINNER_SHAPE * spot.height
    )
    return spot.width <= NUMBER_WIDTH and spot.height <= NUMBER_HEIGHT and not is_spinner


def _shaded_alike(before: Pixels, after: Pixels, changed: Pixels, point: float) -> bool:
    """Apart from the spots and the status bar."""
    then, now = (cv2.cvtColor(each, cv2.COLOR_RGB2YCrCb) for each in (before, after))
    gap = cv2.subtract(then, now, dtype=cv2.CV_16S)
    gap[cv2.dilate(changed, np.ones((PATCH, PATCH), np.uint8)) > 0] = 0
    patches = np.abs(cv2.blur(gap[round(STATUS_BAR * point) :], (PATCH, PATCH)))
    return bool(patches[..., 0].max() <= SHADE_GAP and patches[..., 1:].max() <= TINT_GAP)


def _inked_alike(*pictures: Pixels) -> bool:
    """A page of one line, or of faint ones, can go blank with hardly a pixel changed."""
    areas = (content_area(pixels, (pixels.shape[1], pixels.shape[0])) for pixels in pictures)
    inks = [np.count_nonzero(_steps(cv2.cvtColor(area, cv2.COLOR_RGB2GRAY), 3) > INK_STEP) for area in areas]
    return bool(min(inks) >= INK_LEFT * max(inks) - SPECK_PIXELS)


def _is_number_or_mark(spot: Spot, earlier: Screen, later: Screen) -> bool:
    now = _read(spot, later)
    return bool(_DIGIT.search(now)) or (spot.height <= MARK_HEIGHT and not _words_changed(_read(spot, earlier), now))


def _words_changed(then: str, now: str) -> bool:
    return then != now and not _DIGIT.search(now) and bool(_WORD.search(then) or _WORD.search(now))


def _read(spot: Spot, screen: Screen) -> str:
    """With a margin, since only a part of one digit may have changed."""
    # Imported here, so that captures which differ only in the clock load no reader.
    from fluency.vision.reader import shared_reader

    point = min(screen.pixels.shape[:2]) / POINTS
    across, down = MARK_HEIGHT / 2, max(MARK_HEIGHT - spot.height, spot.height / 2) / 2
    left, right = (max(round(x * point), 0) for x in (spot.left - across, spot.left + spot.width + across))
    top, bottom = (max(round(y * point), 0) for y in (spot.top - down, spot.top + spot.height + down))
    return shared_reader().read(screen.pixels[top:bottom, left:right])
