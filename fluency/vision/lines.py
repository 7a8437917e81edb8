"""The lines of text on a screen: all are found at once, and each is read only when asked for."""

from typing import TYPE_CHECKING

import cv2

from fluency.vision.decoding import Screen
from fluency.vision.lazy import Lazy, once

if TYPE_CHECKING:
    from fluency.vision.reader import Box, Reader

# At least one pixel to a point on a phone. Lines are cut from the screen at this size.
READING_SIDE = 400
# The longer side at which lines are looked for. On `screens/train` the first finds all but fine print, in a quarter
# of the time of the second.
SKIM, STUDY = 448, 832


class Line(Lazy):
    """`left`, `top`, `right` and `bottom` are shares of the screen's width and height."""

    def __init__(self, screen: Screen, box: "Box") -> None:
        super().__init__()
        rows, columns = screen.pixels.shape[:2]
        self.left: float = box.left / columns
        self.right: float = box.right / columns
        self.top: float = box.top / rows
        self.bottom: float = box.bottom / rows
        self.length = (box.right - box.left) / (box.bottom - box.top)
        """In its own heights, which is roughly the count of Chinese characters."""
        self.region = screen.in_picture(*box)
        self._pixels = screen.pixels[box.top : box.bottom, box.left : box.right]

    @once
    def text(self) -> str:
        """Empty if the line is illegible, or no text after all."""
        return _reader().read(self._pixels)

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


def find_lines(screen: Screen, long_side: int) -> tuple[Line, ...]:
    """In reading order."""
    scale = long_side / max(screen.pixels.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    boxes = _reader().find(cv2.resize(screen.pixels, None, fx=scale, fy=scale, interpolation=method))
    lines = [Line(screen, box.scaled(1 / scale)) for box in boxes]
    return tuple(line for row in rows_of(lines) for line in row)


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """Lines that stand side by side, from the top down and then from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < min(line.height, rows[-1][0].height) / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _reader() -> "Reader":
    # Imported here, so that a run which reads nothing loads nothing.
    from fluency.vision.reader import shared_reader

    return shared_reader()
