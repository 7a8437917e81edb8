"""A recording's file to its upright frames, each with its own time."""

import hashlib
import io
import os
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, cast

import cv2

from fluency.recordings import damage
from fluency.recordings.container import refuse_unless_whole
from fluency.sources.frames import MISSING_FILE, NOT_A_FILE, UNREADABLE_FILE
from fluency.values.frames import UnfitError
from fluency.vision.damage import refuse_too_small
from fluency.vision.decoding import Pixels

# A decoder may drop the last frame or two of a sound file, where they refer to one that was never written.
LOST_END_MS = 100
# Each of the decoder's threads holds frames of its own.
MAX_THREADS = 4
_LIMIT_MS = damage.MAX_MINUTES * 60_000


class Span(NamedTuple):
    """How long one frame is on the screen."""

    start_ms: int
    end_ms: int
    is_last: bool


class Video:
    """Reads forwards only: OpenCV seeks by frame number, and with a variable frame rate that is no clock."""

    def __init__(self, file: io.BufferedReader) -> None:
        refuse_unless_whole(file)
        self.sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        # The packets give every frame's time without decoding it.
        with _capture(file, cv2.CAP_PROP_FORMAT, -1) as packets:
            _refuse_odd_size(packets)
            self._times = _frame_times(packets)
            self.duration_ms = _duration_ms(packets, self._times[-1])
        self.frame_count = len(self._times)
        self._file = file

    def frames(self) -> Iterator[tuple[Span, cv2.VideoCapture]]:
        """Each frame is decoded. Its `picture` costs as much again, so ask only for those that are wanted."""
        start = None
        with _capture(self._file) as capture:
            while capture.grab():
                start = 0 if start is None else max(start, round(capture.get(cv2.CAP_PROP_POS_MSEC)))
                is_last = start >= self._times[-1]
                end = self.duration_ms if is_last else self._times[bisect_right(self._times, start)]
                yield Span(start, end, is_last), capture
        if start is None:
            raise UnfitError(damage.NO_VIDEO())
        if start < self._times[-1] - LOST_END_MS:
            raise UnfitError(damage.DAMAGED(seconds=damage.seconds(start)))

    def pictures_at(self, times_ms: Iterable[int]) -> Iterator[tuple[int, Pixels]]:
        """Each time, earliest first, with its frame in RGB. Past the end, that is the last frame."""
        wanted = sorted(set(times_ms), reverse=True)
        for span, capture in self.frames():
            while wanted and (wanted[-1] < span.end_ms or span.is_last):
                yield wanted.pop(), cv2.cvtColor(picture(capture), cv2.COLOR_BGR2RGB)
            if not wanted:
                return


def picture(capture: cv2.VideoCapture) -> Pixels:
    """The frame that was last decoded, upright, in OpenCV's order: blue, green, red."""
    converted, pixels = capture.retrieve()
    if not converted:
        raise UnfitError(damage.DAMAGED(seconds=damage.seconds(capture.get(cv2.CAP_PROP_POS_MSEC))))
    return pixels


@contextmanager
def open_video(path: Path) -> Iterator[Video]:
    """Raises `UnfitError`, as reading the frames may too."""
    with _open(path) as file:
        yield Video(file)


def _open(path: Path) -> io.BufferedReader:
    try:
        if path.stat().st_size > damage.MAX_MEGABYTES * 2**20:
            raise UnfitError(damage.TOO_MANY_BYTES(limit=damage.MAX_MEGABYTES))
        # Reading a pipe or a device would never end.
        if not path.is_file():
            raise UnfitError(NOT_A_FILE())
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UnfitError(MISSING_FILE()) from None
    except OSError as error:
        raise UnfitError(UNREADABLE_FILE(error=error.strerror)) from None


@contextmanager
def _capture(file: io.BufferedReader, *properties: int) -> Iterator[cv2.VideoCapture]:
    """FFmpeg gets the open file and never its name, which it might take for a URL or a pattern, or fail to encode."""
    # What is wrong with a file is told in its item, so FFmpeg and OpenCV need not print it. -8 is FFmpeg's "quiet".
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    file.seek(0)
    threads = min(cv2.getNumberOfCPUs(), MAX_THREADS)
    # OpenCV takes any buffered file, though its type hints name only a class of its own.
    stream = cast(cv2.IStreamReader, file)
    capture = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, threads, *properties])
    try:
        if not capture.isOpened():
            raise UnfitError(damage.NO_VIDEO())
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        yield capture
    finally:
        capture.release()


def _refuse_odd_size(capture: cv2.VideoCapture) -> None:
    width, height = int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
    if width * height > damage.MAX_MEGAPIXELS * 10**6:
        raise UnfitError(damage.TOO_MANY_PIXELS(limit=damage.MAX_MEGAPIXELS))
    if width * height <= 0:
        raise UnfitError(damage.NO_VIDEO())
    refuse_too_small(width, height)


def _frame_times(packets: cv2.VideoCapture) -> "array[int]":
    """In the order of showing, which is not that of storing."""
    times = array("q")
    while packets.grab():
        times.append(round(packets.get(cv2.CAP_PROP_POS_MSEC)))
        if times[-1] > _LIMIT_MS or len(times) > damage.MAX_FRAMES:
            raise UnfitError(damage.TOO_LONG(minutes=damage.MAX_MINUTES, frames=damage.MAX_FRAMES))
    if not times:
        raise UnfitError(damage.NO_VIDEO())
    return array("q", sorted(times))


def _duration_ms(packets: cv2.VideoCapture, last_ms: int) -> int:
    """The mean frame rate is reckoned from the duration, and so gives it back. A live recording states neither."""
    count, rate = packets.get(cv2.CAP_PROP_FRAME_COUNT), packets.get(cv2.CAP_PROP_FPS)
    stated = 1000 * count / rate if rate > 0 else 0
    return round(stated) if last_ms < stated <= _LIMIT_MS else last_ms
