"""What may surround a screen in its picture: a bezel, bars at the sides, black padding.

Each rule asks for a whole straight edge and a phone's shape, so that a dark page, a video or a scrim is left alone.
The numbers were chosen on `screens/train`, as saved and framed in each way.
"""

from typing import NamedTuple

import cv2
import numpy as np

from fluency.vision.decoding import Pixels

# These are height over width. Phones go from 3:2 to 22:9, and an app between a foldable's bars can be 4:3.
SQUATTEST_APP, SQUATTEST_PHONE, TALLEST_PHONE = 1.3, 1.48, 2.5
# An upright tablet is 4:3. A phone's screenshot without its bars is a little taller.
TALLEST_DISPLAY = 1.36
# A bar takes this share of the width. A tall dialog leaves less scrim, and the classifier has learnt thinner bars.
THINNEST_BAR = 0.09
# JPEG noise makes one colour vary by this many levels.
NOISE = 10
# A bezel is darker than this, and so thick as a share of the phone's width. Its usual thickness stands in where it
# cannot be told from a dark page.
BEZEL_LEVEL, THINNEST_BEZEL, USUAL_BEZEL, THICKEST_BEZEL = 64, 0.012, 0.035, 0.09
# A system's own bar may take this share of the height, across the side bars, at the top and at the bottom.
SYSTEM_BAR = 0.07
# A frame is half black when black takes this share of it. More than that leaves only the bars of a black page.
HALF = (0.3, 0.72)


class Margins(NamedTuple):
    """The four margins are given in pixels."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    def inside(self, pixels: Pixels) -> Pixels:
        return pixels[self.top : pixels.shape[0] - self.bottom, self.left : pixels.shape[1] - self.right]


def margins(pixels: Pixels) -> Margins:
    """They are all zero where the picture is the screen."""
    light = lightness(pixels)
    return _bezel(light) or _turned(light) or _black_padding(light) or _side_bars(light) or Margins()


def half_black(pixels: Pixels) -> bool:
    """Tell whether a lit page stops at a straight line, with only black from there to one edge of the picture."""
    light = lightness(pixels)
    for turned in (np.rot90(light, quarters) for quarters in range(4)):
        if turned[0].max() > NOISE:
            continue
        black = _run(turned.max(axis=1) <= 2 * NOISE)
        if HALF[0] < black / len(turned) < HALF[1]:
            lit = turned[black + 2 :] > BEZEL_LEVEL
            # A video on black has black on its far side too.
            if lit[:3].any(axis=0).mean() > 0.9 and lit.mean() > 0.7 and lit[-len(lit) // 4 :].mean() > 0.4:
                return True
    return False


def lightness(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def _bezel(light: Pixels) -> Margins | None:
    """Find a dark rim on a lighter desk, which shows at least in the corners. Without a desk, it could be a scrim."""
    corners = light[[0, 0, -1, -1], [0, -1, 0, -1]]
    if corners.min() < 2 * BEZEL_LEVEL or np.ptp(corners) > NOISE:
        return None
    dark = light < BEZEL_LEVEL
    # Only the straight part of each side counts. Buttons stand out from the phone, and a notch reaches into the screen.
    rows, columns = dark[_middle(len(dark), 0.6)].mean(axis=0) > 0.97, dark.T[_middle(len(dark.T), 0.1)].mean(axis=0)
    left, right = _run(~rows), _run(~rows[::-1])
    top, bottom = _run(columns < 0.97), _run(columns[::-1] < 0.97)
    if left + right >= len(rows) or top + bottom >= len(columns):
        return None
    desk = Margins(left, top, right, bottom)
    body = desk.inside(dark)
    unit = min(body.shape)
    if not _phone_shaped(max(body.shape), unit) or not _bare_around(light, desk, round(unit * USUAL_BEZEL)):
        return None
    across, down = (lines[_middle(len(lines), 0.6)].mean(axis=0) > 0.97 for lines in (body, body.T))
    sides, ends = (min(_run(lines), _run(lines[::-1])) for lines in (across, down))
    rim = min(sides, ends)
    if rim < THINNEST_BEZEL * unit:
        return None
    if rim > THICKEST_BEZEL * unit:
        rim = round(USUAL_BEZEL * unit)
    # One more goes, since a pixel is part rim and part screen.
    return Margins(*(edge + rim + 1 for edge in desk))


def _bare_around(light: Pixels, desk: Margins, slack: int) -> bool:
    outside = cv2.absdiff(light, np.full_like(light, light[0, 0])) > 4 * NOISE
    Margins(*(max(0, edge - slack) for edge in desk)).inside(outside)[:] = False
    return not outside.any()


def _turned(light: Pixels) -> Margins | None:
    """A recorder keeps its upright frame when the phone turns, and shrinks the screen into the middle of it."""
    height, width = light.shape
    bar = round((height - width * width / height) / 2)
    if not _phone_shaped(height, width) or max(light[: bar - 2].max(), light[2 - bar :].max()) > 2 * NOISE:
        return None
    # The screen's own first and last rows are lit, which a black page's are not.
    edges = light[bar : bar + 3].max(axis=0), light[-bar - 3 : -bar].max(axis=0)
    return Margins(top=bar + 1, bottom=bar + 1) if all((edge > NOISE).mean() > 0.6 for edge in edges) else None


def _black_padding(light: Pixels) -> Margins | None:
    """Find a screen that is drawn too small for its frame: in the middle, or from the top left corner."""
    if light[-1, -1] > NOISE:
        return None
    columns, rows = light.max(axis=0) <= 2 * NOISE, light.max(axis=1) <= 2 * NOISE
    found = Margins(_run(columns), _run(rows), _run(columns[::-1]), _run(rows[::-1]))
    screen = found.inside(light)
    if screen.size < light.size / 8 or not _phone_shaped(*screen.shape):
        return None
    height, width = light.shape
    centred = _alike(found.left, found.right, width), _alike(found.top, found.bottom, height)
    if not ((centred[0] or found.left <= 0.03 * width) and (centred[1] or found.top <= 0.02 * height)):
        return None
    if centred[0] and 1 < found.left < THINNEST_BAR * width:
        return None
    # Where the padding ends, most of a page's edge is lit. A black page's own margins end at scattered words.
    edges = (screen[:, :3].max(axis=1), screen[:3].max(axis=0), screen[:, -3:].max(axis=1), screen[-3:].max(axis=0))
    lit = [(edge > NOISE).mean() > 0.6 for edge in edges]
    padded = [size > 1 for size in found]
    sides = [lit[side] for side in (0, 2) if padded[side]]
    # Even a black page has a status bar from edge to edge, which a screen that was drawn too small has not.
    shrunk = found.left < THINNEST_BAR * width < found.right and found.bottom > THINNEST_BAR * height
    if not any(padded) or not (shrunk or (all(sides) if sides else lit[3])):
        return None
    return Margins(*(size + 1 if size > 1 else 0 for size in found))


def _side_bars(light: Pixels) -> Margins | None:
    """Find bars of any colour, or a blurred wallpaper, beside a tall app on a squat or wide display."""
    height, width = light.shape
    if height > TALLEST_DISPLAY * width:
        return None
    drawn = cv2.morphologyEx(light, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > NOISE
    for rows in (slice(None), _middle(height, 1 - 2 * SYSTEM_BAR)):
        bare = drawn[rows].sum(axis=0) == 0
        bar = min(_run(bare), _run(bare[::-1]))
        if bar < THINNEST_BAR * width or width - 2 * bar > height / SQUATTEST_APP:
            continue
        # JPEG rings for a few pixels before an edge.
        near = (drawn[rows, bar : bar + 7], drawn[rows, width - bar - 7 : width - bar])
        edged = all(strip.any(axis=1).mean() > 0.97 for strip in near)
        # A dialog or a sheet has bare scrim above it, where an app has its status bar.
        reaches_top = rows == slice(None) and drawn[: round(0.04 * height)].any()
        black = light[rows, :bar].max() <= NOISE and drawn[: round(0.15 * height)].any()
        if edged or reaches_top or black:
            bar = _edge_near(light[rows], bar)
            # A page of the bars' own colour shows no edge, and only its content's width.
            bar = min(bar, round((width - height / TALLEST_PHONE) / 2))
            return Margins(left=bar, right=bar) if bar > 0 else None
    return None


def _edge_near(light: Pixels, bar: int) -> int:
    """Return the column just past the strongest straight edge in the next few columns."""
    steps = np.abs(np.diff(light[:, bar : bar + 8].astype(int), axis=1)).mean(axis=0)
    return bar + int(steps.argmax()) + 2 if steps.size and steps.max() > NOISE / 2 else bar - 2


def _phone_shaped(height: int, width: int) -> bool:
    return SQUATTEST_PHONE * width <= height <= TALLEST_PHONE * width


def _alike(one: int, other: int, length: int) -> bool:
    return abs(one - other) <= 0.02 * length


def _middle(length: int, share: float) -> slice:
    return slice(round(length * (1 - share) / 2), round(length * (1 + share) / 2))


def _run(flags: Pixels) -> int:
    """Count the flags that are true before the first that is false."""
    return len(flags) if flags.all() else int(flags.argmin())
