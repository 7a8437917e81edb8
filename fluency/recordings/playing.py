"""What a video and an animated picture have in common: upright frames, each with its own time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import cv2

from fluency.vision.decoding import Pixels


class Shown(NamedTuple):
    """One frame, and how long it is on the screen."""

    start_ms: int
    end_ms: int
    pixels: Pixels
    """They are upright, and in OpenCV's order: blue, green, red."""


class Recording(ABC):
    """Reading one may raise `UnfitError` at any frame."""

    is_one_frame: bool = False

    @abstractmethod
    def sha256(self) -> str: ...

    @abstractmethod
    def frames(self, wanted: Callable[[int, int], bool]) -> Iterator[Shown]:
        """Yield the frames whose start and end are `wanted`, and the last."""

    def pictures_at(self, times_ms: Iterable[int]) -> Iterator[tuple[int, Pixels]]:
        """Yield each time, earliest first, with its frame in RGB. Past the end, that is the last frame."""
        times = sorted(set(times_ms), reverse=True)
        pixels = None
        for shown in self.frames(lambda start, end: bool(times) and times[-1] < end):
            pixels = cv2.cvtColor(shown.pixels, cv2.COLOR_BGR2RGB)
            while times and times[-1] < shown.end_ms:
                yield times.pop(), pixels
            if not times:
                return
        while times and pixels is not None:
            yield times.pop(), pixels
