"""The one type for an upright rectangle."""

from collections.abc import Iterable
from typing import NamedTuple

Length = int | float
"""Naming both keeps whole pixels whole when a stored report is loaded."""


class Box(NamedTuple):
    """A rectangle in pixels, or in shares of a screen. A report stores it as `[x, y, width, height]`."""

    x: Length
    y: Length
    width: Length
    height: Length

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        """Return the smallest box that holds them all."""
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """These are the left, top, right and bottom."""
        return self.x, self.y, self.right, self.bottom

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """`pixels[box.slices]` is the part of an array that the box covers."""
        return slice(round(self.y), round(self.bottom)), slice(round(self.x), round(self.right))

    def holds_middle_of(self, other: "Box") -> bool:
        x, y = other.middle
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def overlap(self, other: "Box") -> float:
        """Return the intersection over the union."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        shared = max(0, across) * max(0, down)
        return shared and shared / (self.area + other.area - shared)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def scaled(self, across: float, down: float) -> "Box":
        return Box(self.x * across, self.y * down, self.width * across, self.height * down)

    def placed_in(self, outer: "Box") -> "Box":
        """Convert from shares of `outer` to the units in which `outer` is given."""
        return self.scaled(outer.width, outer.height).moved(outer.x, outer.y)

    def rounded(self) -> "Box":
        """Move each edge to the nearest whole pixel."""
        return Box.between(*(round(edge) for edge in self.edges))
