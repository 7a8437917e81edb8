"""Marks that are no content: what the phone draws over any page, and the logo of an app that is still launching.

Lengths are shares of the screen's shorter side. They were checked against the good pages of `screens/train`.
"""

import cv2
import numpy as np

from fluency.values.boxes import Box
from fluency.vision.content import BOTTOM_BARS, SIDE_MARGIN, TOP_BARS
from fluency.vision.decoding import Pixels, Screen
from fluency.vision.histogram import INK_CONTRAST

SIDE = 160
# Dividers, progress lines and the crosshair of "pointer location" are thinner and longer than this.
THICKEST_RULE, SHORTEST_RULE = 0.03, 0.3
# The dot of "show taps" and a rig's floating ball are no wider than this.
WIDEST_DOT = 0.14
# A status bar's signs end by the first and the bar by the second. A notification under it ends by the third.
STATUS_SIGNS, STATUS_BAR, NOTIFICATION_END = 0.11, 0.15, 0.6
# It keeps less than this from the sides, and a white one on white shows by a shadow of so many levels.
NOTIFICATION_MARGIN, SHADOW_CONTRAST = 0.07, 3
# A launch screen keeps this far from the sides. Its logo and name are no taller than the second.
LOGO_MARGIN, TALLEST_LOGO = 0.22, 0.6
# A logo is drawn boldly. An empty state's picture and a spinner are pale or thin.
BOLD_CONTRAST, SMALLEST_LOGO = 60, 0.09


class Marks:
    """What stands out from a screen's background."""

    def __init__(self, screen: Screen, background: tuple[int, int, int]) -> None:
        scale = SIDE / min(screen.pixels.shape[:2])
        self._pixels = cv2.resize(screen.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self._background = np.array(background)
        self._ink = self._standing_out(INK_CONTRAST)
        self.height, self.width = (side / SIDE for side in self._ink.shape)

    def in_content(self) -> list[Box] | None:
        """Return the marks between the bars that are the page's own, or None if there are no marks there at all."""
        area = Box.between(SIDE_MARGIN, TOP_BARS, self.width - SIDE_MARGIN, self.height - BOTTOM_BARS)
        ink = self._ink.copy()
        if not ink[_cells(area)].any():
            return None
        ink[: self._notification_end()] = 0
        marks = _patches(_without_rules(ink)[_cells(area)])
        return [] if len(marks) == 1 and _is_dot(marks[0]) else marks

    def is_launch_screen(self) -> bool:
        """Tell whether a phone shows one logo in its middle, perhaps with a name or a slogan, and no title bar."""
        capsule = Box.between(0.7 * self.width, 0, self.width, TOP_BARS)
        ink = self._ink.copy()
        ink[_cells(capsule)] = 0
        ink[: round(SIDE * STATUS_SIGNS)] = ink[-round(SIDE * STATUS_BAR) :] = 0
        marks = _patches(ink)
        if not marks or any(mark.x < LOGO_MARGIN or mark.right > self.width - LOGO_MARGIN for mark in marks):
            return False
        # A slogan or a copyright line may stand at the foot.
        middle = [mark for mark in marks if mark.y < 0.8 * self.height] or marks
        whole = Box.around(middle)
        if whole.y < TOP_BARS or whole.height > TALLEST_LOGO or abs(whole.middle[0] - self.width / 2) > 0.05:
            return False
        bold = _patches(self._standing_out(BOLD_CONTRAST)[_cells(whole)])
        has_logo = any(min(mark.width, mark.height) >= SMALLEST_LOGO for mark in bold)
        # A browser has no bars, so there a picture over words may as well be an empty state.
        return has_logo and (len(middle) == 1 or self._has_status_bar())

    def _notification_end(self) -> int:
        """Return the row under a card that lies where the title bar would, or 0 if there is none.

        The card or its shadow shows near both sides in every row. A page's own header would reach the very edge.
        """
        first, last, side = (round(SIDE * share) for share in (STATUS_BAR, NOTIFICATION_END, NOTIFICATION_MARGIN))
        faint = self._standing_out(SHADOW_CONTRAST)[first:last]
        is_card = faint[:, :side].any(axis=1) & faint[:, -side:].any(axis=1)
        end = first + int(is_card.argmin())
        if end <= SIDE * TOP_BARS or not self._has_status_bar():
            return 0
        # A shadow fades towards the edge, and a header's colour does not.
        strips = np.median(self._pixels[first:end, :side], axis=0)
        return end + 2 if np.ptp(strips, axis=0).max() > SHADOW_CONTRAST else 0

    def _has_status_bar(self) -> bool:
        """A clock stands at one end of the top edge and the battery at the other, with nothing above or between."""
        top = cv2.cvtColor(self._pixels[1 : round(SIDE * STATUS_SIGNS)], cv2.COLOR_RGB2GRAY).astype(int)
        fifths = np.array_split(np.abs(top - top[0, top.shape[1] // 2]), 5, axis=1)
        is_clear = np.logical_and.accumulate(fifths[2].max(axis=1) <= 2 * SHADOW_CONTRAST)
        return all((end[is_clear] > BOLD_CONTRAST).sum() > SIDE * STATUS_SIGNS / 2 for end in (fifths[0], fifths[-1]))

    def _standing_out(self, contrast: int) -> Pixels:
        return cv2.bitwise_not(cv2.inRange(self._pixels, self._background - contrast, self._background + contrast))


def _cells(area: Box) -> tuple[slice, slice]:
    return area.scaled(SIDE, SIDE).slices


def _without_rules(ink: Pixels) -> Pixels:
    long, thick = round(SIDE * SHORTEST_RULE) | 1, round(SIDE * THICKEST_RULE) | 1

    def holding(rows: int, columns: int) -> Pixels:
        return cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((rows, columns), np.uint8))

    rules = (holding(1, long) & ~holding(thick, 1)) | (holding(long, 1) & ~holding(1, thick))
    return ink & ~rules


def _patches(ink: Pixels) -> list[Box]:
    """Letters that stand close are joined into their line, and specks of noise are left out."""
    ink = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8))
    stats = cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
    return [Box(x, y, width, height).scaled(1 / SIDE, 1 / SIDE) for x, y, width, height, area in stats if area > 3]


def _is_dot(mark: Box) -> bool:
    return mark.width <= WIDEST_DOT and abs(mark.width - mark.height) <= 0.2 * mark.width
