"""The lines of text on a screen: all are found at once, and each is read only when asked for."""

from collections.abc import Sequence

import cv2
import numpy as np

from fluency.values.boxes import Box
from fluency.values.verdict import TextLine
from fluency.vision import reader
from fluency.vision.classifier import CAREFUL, fitted
from fluency.vision.decoding import Pixels, Place, Screen
from fluency.vision.lazy import Lazy, once

# At least one pixel to a point on a phone. Lines are cut from the screen at this size.
READING_SIDE = 400
# The longer side at which lines are looked for. On `screens/train` the first finds all but fine print.
SKIM, STUDY = 512, 736
# A line is still a line when it is squeezed to this share of its width, and is found that much sooner.
SQUEEZE = 0.6
# In grey levels: more than JPEG noise, and less than pale text.
EDGE_CONTRAST = 10
# The empty rows that the finder is given on each side of a line.
ROOM = 8

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the screen."""
WHOLE: Area = (0, 0, 1, 1)
# Where the adverts of `screens/train` have their skip buttons, which are too small to be found by skimming.
CORNERS: tuple[Area, ...] = ((0.6, 0, 1, 0.15), (0, 0, 0.4, 0.15), (0.6, 0.73, 1, 1))


class Line(Lazy):
    """`left`, `top`, `right` and `bottom` are shares of the screen's width and height."""

    def __init__(self, screen: Screen, box: Box) -> None:
        super().__init__()
        rows, columns = screen.pixels.shape[:2]
        self.left: float = box.x / columns
        self.right: float = box.right / columns
        self.top: float = box.y / rows
        self.bottom: float = box.bottom / rows
        self.length = box.width / box.height
        """In its own heights, which is roughly the count of Chinese characters."""
        self.region = screen.in_picture(*box.edges)
        self._pixels = screen.pixels[box.slices]

    @once
    def text(self) -> str:
        """Empty if the line is illegible, or no text after all."""
        return reader.read(self._pixels)

    def as_text(self) -> TextLine:
        return TextLine(self.text, self.region)

    def lies_on(self, other: "Line") -> bool:
        return other.left < self.x < other.right and other.top < self.y < other.bottom

    @property
    def background(self) -> list[float]:
        """Red, green and blue. Letters cover less than half of their box."""
        return list(np.median(self._pixels, axis=(0, 1)))

    @property
    def was_read(self) -> bool:
        return "text" in self.known

    @property
    def x(self) -> float:
        """Of its centre, as is `y`."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top


def find_lines(screen: Screen, long_side: int, area: Area = WHOLE) -> tuple[Line, ...]:
    """Return the lines in reading order."""
    rows, columns = screen.pixels.shape[:2]
    searched = Box.between(*area).scaled(columns, rows).rounded()
    scale = long_side / max(rows, columns)
    # A corner is small, and so is what is sought in it, so it is not squeezed.
    squeeze = SQUEEZE if area == WHOLE else 1
    size = (max(round(searched.width * scale * squeeze), 1), max(round(searched.height * scale), 1))
    part = cv2.resize(screen.pixels[searched.slices], size, interpolation=cv2.INTER_AREA)
    kept = _rows_to_search(part)
    boxes = []
    for box in reader.find(part[kept]) if len(kept) else []:
        # A box is put back by its middle, since its margin may reach over a gap that was left out.
        middle = int(box.middle[1])
        box = box.moved(0, int(kept[middle]) - middle).scaled(1 / size[0], 1 / size[1]).placed_in(searched).rounded()
        boxes.append(Box.between(box.x, max(box.y, 0), box.right, min(box.bottom, rows)))
    lines = [Line(screen, box) for box in _mended([box for box in boxes if min(box.width, box.height) > 1])]
    return tuple(line for row in rows_of(lines) for line in row)


def _mended(boxes: list[Box]) -> list[Box]:
    """The finder may cut a line at a space or a pale letter. Pieces that all but touch are joined again."""
    lines: list[Box] = []
    for box in sorted(boxes):
        for number, line in enumerate(lines):
            level = max(abs(line.y - box.y), abs(line.bottom - box.bottom)) < box.height / 3
            if level and box.x - line.right < box.height / 4:
                lines[number] = Box.around((line, box))
                break
        else:
            lines.append(box)
    return lines


def _rows_to_search(pixels: Pixels) -> Pixels:
    """Those near a change from one row to the next. Leaving out the rest halves the time for a sparse page."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    changes = np.abs(np.diff(grey.astype(np.int16), axis=0, prepend=grey[:1])).max(axis=1) > EDGE_CONTRAST
    return np.flatnonzero(cv2.dilate(changes.astype(np.uint8), np.ones((2 * ROOM + 1, 1), np.uint8)))


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """Lines that stand side by side, from the top down and then from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < min(line.height, rows[-1][0].height) / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def read_so_far(lines: Sequence[Line], more: Sequence[Line]) -> tuple[TextLine, ...]:
    """In reading order. A line that was found twice is given once."""
    read = [line for line in lines if line.was_read and line.text]
    read += [line for line in more if line.was_read and line.text and not any(map(line.lies_on, read))]
    return tuple(line.as_text() for row in rows_of(read) for line in row)


def busyness(screen: Screen) -> float:
    """The share of the content area that is the edge of something. It tells a sparse page without any model."""
    grey = cv2.cvtColor(fitted(screen, CAREFUL), cv2.COLOR_RGB2GRAY)
    rows, columns = grey.shape
    content = grey[round(0.12 * rows) : round(0.9 * rows), columns // 25 : -(columns // 25)]
    return float((cv2.absdiff(content[:, 1:], content[:, :-1]) > EDGE_CONTRAST).mean())


def on_screen(lines: Sequence[TextLine], place: Place) -> tuple[TextLine, ...]:
    """Return the lines with their regions as shares of the upright screen, and no longer in the picture's pixels."""
    x, y, width, height = place.region
    placed = []
    for line in lines:
        box = Box(*line.region).moved(-x, -y).scaled(1 / width, 1 / height)
        for _ in range(place.turns):
            box = Box(box.y, 1 - box.right, box.height, box.width)
        placed.append(TextLine(line.text, box))
    return tuple(placed)
