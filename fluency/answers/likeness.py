"""Two pictures show the same page if they differ only in the clock, numbers, their size and their compression.

A wrong "yes" could pass a fault, so every difference must be no larger than a line of text, and is read.
Lengths are in points, on a screen that is 375 across. Limits with no other origin were chosen on `screens/train`.
"""

import re
from collections import Counter

import cv2
import numpy as np

from fluency.values.boxes import Box
from fluency.vision import reader
from fluency.vision.content import content_area
from fluency.vision.decoding import Pixels, Screen

POINTS = 375
# Scaling rounds a picture's sides, and so changes its shape a little.
SHAPE_GAP = 0.02
# The tallest status bar is an iPhone 15's, and the lowest is Android's.
STATUS_BAR, LOW_STATUS_BAR = 54, 26
# A capture with no status bar has its title there, within this distance of the middle.
TITLE_REACH = 60
# This holds the largest price. WeChat's own loading box is 120 high, and the icon in it 36.
LINE_HEIGHT = 34
# This holds a cursor, a badge or a switch.
MARK_WIDTH, MARK_HEIGHT = 130, 24
MOST_SPOTS = 8
# A spot is read with a margin. One that cuts through a character can garble it, so a second is tried.
MARGINS = (12, 32)
# A spinner lies this near the middle, and is at least this high.
SPINNER_REACH, SPINNER_HEIGHT = 12, 14
# Differences this near each other are one spot, as are a spinner and the words under it.
JOIN_ACROSS, JOIN_DOWN = 31, 21
# Scaling and compression move a pixel by a few of its 255 levels, and by more beside a strong edge.
PIXEL_GAP, EDGE_SHARE = 18, 0.25
# Among faint words, this share of the contrast within so many pixels is a change.
FAINT_SHARE, FAINT_REACH = 0.25, 21
# Over a patch they even out. A faint scrim or a pale panel shifts a whole patch. Colour is compressed more.
PATCH, SHADE_GAP, TINT_GAP = 13, 7, 16
# A page that has gone blank keeps less than this share of its edges, which are steps of more than `INK_STEP` levels.
INK_LEFT, INK_STEP = 0.5, 8
# A price or a clock may take the place of words that are no more than this share of a page's edges.
INK_COVERED = 0.2
SPECK_PIXELS = 4

_CLOCK = re.compile(r"(?:[上中下]午|[早晚]上|凌晨|傍晚)?\s*\d{1,2}[:：]\d\d(?:\s*[AP]M)?")
# The reader may take a yuan sign for one of these letters, or drop it and the decimal point.
_PRICE = re.compile(r"[¥￥$€£Y羊半]\s*\d[\d.,]*|\d+\.\d+元?|\d+元|\d{4,}")
_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d_]")


def differences(earlier: Screen, later: Screen) -> list[Box] | None:
    """Give the spots where the same page has changed below the status bar, or None if it is not the same page."""
    shapes = [screen.size[1] / screen.size[0] for screen in (earlier, later)]
    if abs(shapes[0] / shapes[1] - 1) > SHAPE_GAP:
        return None
    before, after = _on_one_grid(earlier, later)
    point = min(before.shape[:2]) / POINTS
    changed = _changed_pixels(before, after)
    spots = _spots(changed, point)
    below = [spot for spot in spots if spot.bottom > STATUS_BAR]
    middle = before.shape[1] / point / 2
    in_bar = [spot for spot in spots if LOW_STATUS_BAR < spot.bottom <= STATUS_BAR]
    titles = [spot for spot in in_bar if abs(spot.middle[0] - middle) < TITLE_REACH]
    ink = _edges(_content(before))

    def reads_alike(spot: Box, margin: int) -> bool:
        then, now = _read(spot, earlier, margin), _read(spot, later, margin)
        new, lost = _letters(now) - _letters(then), _letters(then) - _letters(now)
        covers_little = _edges(before[spot.scaled(point, point).slices]) <= INK_COVERED * ink
        if covers_little and (_CLOCK.search(now) or _PRICE.search(now)):
            return _is_noise(new)
        if not _is_noise(new + lost):
            return False
        # A spinner's ring would be read as a digit, so in its place there must have been a number before.
        if abs(spot.middle[0] - middle) < SPINNER_REACH and spot.height >= SPINNER_HEIGHT and spot not in titles:
            return bool(_DIGIT.search(then) and _DIGIT.search(now))
        is_mark = spot.width <= MARK_WIDTH and spot.height <= MARK_HEIGHT and margin == MARGINS[0]
        return is_mark or bool(_DIGIT.search(now))

    same = (
        len(below) <= MOST_SPOTS
        and all(spot.height <= LINE_HEIGHT for spot in below)
        and _shaded_alike(before, after, changed, point)
        # A page of one line, or of faint ones, can go blank with hardly a pixel changed.
        and _edges(_content(after)) >= INK_LEFT * ink - SPECK_PIXELS
        and all(any(reads_alike(spot, margin) for margin in MARGINS) for spot in (*below, *titles))
    )
    return below if same else None


def _on_one_grid(*screens: Screen) -> list[Pixels]:
    """Bring both to the smaller one's size, and soften them, since no two ways of scaling agree on an edge."""
    width, height = screens[0].size
    scale = min(POINTS, *(min(screen.size) for screen in screens)) / min(width, height)
    size = round(width * scale), round(height * scale)
    scaled = (cv2.resize(screen.pixels, size, interpolation=cv2.INTER_AREA) for screen in screens)
    return [cv2.GaussianBlur(pixels, (5, 5), 0.8) for pixels in scaled]


def _changed_pixels(before: Pixels, after: Pixels) -> Pixels:
    greys = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (before, after)]
    edge_in_both = np.minimum(_steps(greys[0], 7), _steps(greys[1], 7))
    contrast = np.maximum(_steps(greys[0], FAINT_REACH), _steps(greys[1], FAINT_REACH))
    gap = np.clip(np.float32(FAINT_SHARE) * contrast, SHADE_GAP, PIXEL_GAP)
    changed: Pixels = cv2.absdiff(greys[0], greys[1]) > gap + np.float32(EDGE_SHARE) * edge_in_both
    return changed.astype(np.uint8)


def _steps(grey: Pixels, reach: int) -> Pixels:
    """Give the difference between the lightest and the darkest pixel round each one."""
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((reach, reach), np.uint8))


def _spots(changed: Pixels, point: float) -> list[Box]:
    reach = np.ones((round(JOIN_DOWN * point), round(JOIN_ACROSS * point)), np.uint8)
    count, groups = cv2.connectedComponents(cv2.dilate(changed, reach))
    rows, columns = np.nonzero(changed)
    owners = groups[rows, columns]
    spots = []
    for group in range(1, count):
        points = np.column_stack([columns[owners == group], rows[owners == group]]).astype(np.int32)
        if len(points) > SPECK_PIXELS:
            spots.append(Box(*(side / point for side in cv2.boundingRect(points))))
    return spots


def _shaded_alike(before: Pixels, after: Pixels, changed: Pixels, point: float) -> bool:
    """The spots and the status bar are left out."""
    then, now = (cv2.cvtColor(each, cv2.COLOR_RGB2YCrCb) for each in (before, after))
    gap = cv2.subtract(then, now, dtype=cv2.CV_16S)
    gap[cv2.dilate(changed, np.ones((PATCH, PATCH), np.uint8)) > 0] = 0
    patches = np.abs(cv2.blur(gap[round(STATUS_BAR * point) :], (PATCH, PATCH)))
    unlike = np.asarray((patches > (SHADE_GAP, TINT_GAP, TINT_GAP)).any(axis=2), np.uint8)
    return not cv2.erode(unlike, np.ones((PATCH, PATCH), np.uint8)).any()


def _content(page: Pixels) -> Pixels:
    return content_area(page, (page.shape[1], page.shape[0]))


def _edges(pixels: Pixels) -> int:
    return int(np.count_nonzero(_steps(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), 3) > INK_STEP))


def _letters(text: str) -> Counter[str]:
    return Counter(_LETTER.findall(_PRICE.sub("", _CLOCK.sub("", text)).casefold()))


def _is_noise(letters: Counter[str]) -> bool:
    """The reader may miss or add one Latin letter. One Chinese character turns paid into unpaid."""
    return letters.total() <= 1 and all(letter.isascii() for letter in letters)


def _read(spot: Box, screen: Screen, margin: int) -> str:
    point = min(screen.pixels.shape[:2]) / POINTS
    down = max(MARK_HEIGHT - spot.height, spot.height / 2) / 2
    around = Box.between(max(spot.x - margin, 0), max(spot.y - down, 0), spot.right + margin, spot.bottom + down)
    return reader.read(screen.pixels[around.scaled(point, point).slices])
