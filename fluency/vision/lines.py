"""The lines of text on a screen: all are found at once, and each is read only when asked for."""

from collections.abc import Sequence

import cv2
import numpy as np

from fluency.values.boxes import Box
from fluency.values.redaction import redacted
from fluency.values.verdict import TextLine
from fluency.vision import reader
from fluency.vision.decoding import Pixels, Placement, Screen, resized
from fluency.vision.lazy import Lazy, once

# Lines are cut from the screen at this width or more, which gives a pixel to each point on a phone.
READING_SIDE = 400
# Lines are sought with the longer side at one of these sizes. On `screens/train` the first finds all but fine print.
SKIM, STUDY = 512, 736
# This many grey levels are more than JPEG noise, and less than pale text.
EDGE_CONTRAST = 10
# On a page of so few lines, one word may decide the verdict, so each line is read with care.
FEW_LINES = 12
# A box up to this many of its heights long holds one character at most.
ONE_CHARACTER = 1.3
# The finder is given this many empty rows on each side of a line.
ROOM = 8

# These are in shares of the screen. The adverts of `screens/train` have their skip buttons in the corners.
WHOLE = Box(0, 0, 1, 1)
CORNERS = (Box(0.6, 0, 0.4, 0.15), Box(0, 0, 0.4, 0.15), Box(0.6, 0.73, 0.4, 0.27))


class Line(Lazy):
    def __init__(self, screen: Screen, box: Box, *, hurried: bool) -> None:
        super().__init__()
        self._hurried = hurried
        self.length = box.width / box.height
        """It is given in the line's own heights, and so is roughly the count of Chinese characters."""
        self.region = screen.in_picture(*box.edges)
        self._pixels = screen.pixels[box.slices]

    @once
    def text(self) -> str:
        """It is empty if the line is illegible. It is redacted, since an error page may show a URL with its token."""
        return redacted(reader.read(self._pixels, hurried=self._hurried))

    def as_text(self) -> TextLine:
        return TextLine(self.text, self.region)

    def with_care(self) -> TextLine:
        """Read the line unsqueezed, however full its page is."""
        return TextLine(redacted(reader.read(self._pixels)), self.region) if self._hurried else self.as_text()


def find_lines(screen: Screen, long_side: int, area: Box = WHOLE) -> tuple[Line, ...]:
    """Return the lines in reading order."""
    rows, columns = screen.pixels.shape[:2]
    searched = area.scaled(columns, rows).rounded()
    scale = long_side / max(rows, columns)
    # The picture keeps its shape. A squeezed one is searched sooner, but loses small print and lines on dark pages.
    size = (max(round(searched.width * scale), 1), max(round(searched.height * scale), 1))
    part = resized(screen.pixels[searched.slices], size)
    kept = _rows_to_search(part)
    boxes = []
    for box in reader.find(part[kept]) if len(kept) else []:
        # A box is put back by its middle, since its margin may reach over a gap that was left out.
        middle = int(box.middle[1])
        box = box.moved(0, int(kept[middle]) - middle).scaled(1 / size[0], 1 / size[1]).placed_in(searched).rounded()
        boxes.append(Box.between(box.x, max(box.y, 0), box.right, min(box.bottom, rows)))
    mended = _mended([box for box in boxes if min(box.width, box.height) > 1])
    return tuple(Line(screen, box, hurried=len(mended) > FEW_LINES) for box in _in_reading_order(mended))


def read_page(screen: Screen) -> tuple[TextLine, ...]:
    """On a full page, what is no longer than one character is an icon or a badge, and is left unread."""
    lines = find_lines(screen, STUDY)
    shortest = ONE_CHARACTER if len(lines) > FEW_LINES else 0
    return tuple(line.as_text() for line in lines if line.length > shortest and line.text)


def _mended(boxes: list[Box]) -> list[Box]:
    """The finder may cut a line at a space or a pale letter. Pieces that all but touch are joined again."""
    lines: list[Box] = []
    for box in sorted(boxes):
        for number, line in enumerate(lines):
            level = abs(line.y - box.y) < box.height / 3 and abs(line.bottom - box.bottom) < box.height / 3
            if level and box.x - line.right < box.height / 4:
                lines[number] = Box.around((line, box))
                break
        else:
            lines.append(box)
    return lines


def _rows_to_search(pixels: Pixels) -> Pixels:
    """Return the rows near a change from one to the next. Leaving out the rest halves the time for a sparse page."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    changes = np.abs(np.diff(grey.astype(np.int16), axis=0, prepend=grey[:1])).max(axis=1) > EDGE_CONTRAST
    return np.flatnonzero(cv2.dilate(changes.astype(np.uint8), np.ones((2 * ROOM + 1, 1), np.uint8)))


def _in_reading_order(boxes: list[Box]) -> list[Box]:
    """Lines that stand side by side make a row, which is read from the left."""
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.middle[1]):
        if rows and box.middle[1] - rows[-1][0].middle[1] < min(box.height, rows[-1][0].height) / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [box for row in rows for box in sorted(row)]


def on_screen(lines: Sequence[TextLine], place: Placement) -> tuple[TextLine, ...]:
    """Return the lines with their regions as shares of the upright screen, and no longer in the picture's pixels."""
    x, y, width, height = place.region
    placed = []
    for line in lines:
        box = line.region.moved(-x, -y).scaled(1 / width, 1 / height)
        for _ in range(place.turns):
            box = Box(box.y, 1 - box.right, box.height, box.width)
        placed.append(TextLine(line.text, box))
    return tuple(placed)
