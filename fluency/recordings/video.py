"""A recording's file to its upright frames, each with its own time."""

import hashlib
import io
import os
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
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

# Each of the decoder's threads holds frames of its own.
MAX_THREADS = 4
# How often to ask for a frame after one has failed, to tell damage from the end of the file.
RETRIES = 200
# A sound file may carry its cover as a video of one frame.
COVER_CODECS = (b"MPNG", b"MJPG")
_LIMIT_MS = damage.MAX_MINUTES * 60_000


class Shown(NamedTuple):
    """One frame, and how long it is on the screen."""

    start_ms: int
    end_ms: int
    pixels: Pixels
    """Upright, in OpenCV's order: blue, green, red."""


class Video:
    """Reads forwards only: OpenCV seeks by frame number, and with a variable frame rate that is no clock."""

    def __init__(self, file: io.BufferedReader) -> None:
        refuse_unless_whole(file)
        self._file = file
        # The packets give the frames' times without decoding them.
        with _capture(file, cv2.CAP_PROP_FORMAT, -1) as packets:
            _refuse_odd_size(packets)
            self._times = _frame_times(packets)
            self._refuse_unless_ended(packets, self._times[-1])
            self._stated_ms = _duration_ms(packets, self._times[-1])
        self.is_one_frame = len(self._times) == 1

    def sha256(self) -> str:
        self._file.seek(0)
        return hashlib.file_digest(self._file, "sha256").hexdigest()

    def frames(self, wanted: Callable[[int, int], bool]) -> Iterator[Shown]:
        """The frames whose start and end are `wanted`, and the last.

        Every frame is decoded, but giving its pixels costs as much again.
        """
        start, pixels = None, None
        with _capture(self._file) as capture:
            while capture.grab():
                now = 0 if start is None else max(start, round(capture.get(cv2.CAP_PROP_POS_MSEC)))
                if start is not None and pixels is not None and wanted(start, now):
                    yield Shown(start, now, pixels)
                start, end = now, self._foreseen_end(now)
                pixels = _pixels(capture, start) if end is None or wanted(start, end) else None
            if start is None:
                raise UnfitError(damage.NO_VIDEO())
            self._refuse_unless_ended(capture, start)
        if pixels is not None:
            yield Shown(start, self._stated_ms if start == self._times[-1] else start, pixels)

    def pictures_at(self, times_ms: Iterable[int]) -> Iterator[tuple[int, Pixels]]:
        """Each time, earliest first, with its frame in RGB. Past the end, that is the last frame."""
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

    def _foreseen_end(self, start: int) -> int | None:
        """None for the last frame, and where the packets' times are not the frames', as in a trimmed file."""
        following = bisect_right(self._times, start)
        return self._times[following] if self._times[following - 1] == start < self._times[-1] else None

    def _refuse_unless_ended(self, capture: cv2.VideoCapture, reached_ms: int) -> None:
        """OpenCV stops at a damaged frame just as it does at the end. Only after damage is there more to read."""
        position = self._file.tell()
        if any(capture.grab() for _ in range(RETRIES)) or self._file.tell() != position:
            raise UnfitError(damage.DAMAGED(seconds=damage.seconds(reached_ms)))


def _pixels(capture: cv2.VideoCapture, time_ms: int) -> Pixels:
    converted, pixels = capture.retrieve()
    if not converted:
        raise UnfitError(damage.DAMAGED(seconds=damage.seconds(time_ms)))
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
    codec = int(packets.get(cv2.CAP_PROP_FOURCC)).to_bytes(8, "little", signed=True)[:4]
    if not times or (len(times) == 1 and codec in COVER_CODECS):
        raise UnfitError(damage.NO_VIDEO())
    return array("q", sorted(times))


def _duration_ms(packets: cv2.VideoCapture, last_ms: int) -> int:
    """The mean frame rate is reckoned from the duration, and so gives it back. A live recording states neither."""
    count, rate = packets.get(cv2.CAP_PROP_FRAME_COUNT), packets.get(cv2.CAP_PROP_FPS)
    stated = 1000 * count / rate if rate > 0 else 0
    return round(stated) if last_ms < stated <= _LIMIT_MS else last_ms
