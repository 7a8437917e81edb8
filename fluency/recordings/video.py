"""Reads a video's upright frames, each with its own time."""

import hashlib
import io
import os
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

import cv2

from fluency.recordings import damage
from fluency.recordings.container import refuse_unless_whole
from fluency.recordings.padding import without_padding
from fluency.recordings.playing import Recording, Shown
from fluency.values.frames import UnfitError
from fluency.vision.damage import refuse_too_small
from fluency.vision.decoding import Pixels

# Each of the decoder's threads holds frames of its own.
MAX_THREADS = 4
# After a frame has failed, the next is asked for this often, to tell damage from the end of the file.
RETRIES = 200
# A sound file may carry its cover as a video of one frame.
COVER_CODECS = (b"MPNG", b"MJPG")
FFMPEG_SETTINGS = {
    # What is wrong with a file is told in its item, so FFmpeg need not print it. -8 is its "quiet".
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    # OpenCV gives up after 4,096 packets of sound in a row, which a still screen reaches in a minute and a half.
    "OPENCV_FFMPEG_READ_ATTEMPTS": str(10**6),
}


class Video(Recording):
    """It reads forwards only: OpenCV seeks by frame number, and with a variable frame rate that is no clock."""

    def __init__(self, file: io.BufferedReader) -> None:
        refuse_unless_whole(file)
        self._file = file
        # The packets give the frames' times without decoding them.
        with _capture(file, cv2.CAP_PROP_FORMAT, -1) as packets:
            times, first_stamp_ms = _frame_times(packets)
            # A stream that was recorded on its sender's clock starts at any time.
            self._origin_ms = max(0, times[0])
            self._times = array("q", (time - self._origin_ms for time in times))
            self._refuse_unless_ended(packets, self._times[-1])
            self._end_ms = _end_ms(packets, self._times[-1], first_stamp_ms)
        self.is_one_frame = len(self._times) == 1

    def sha256(self) -> str:
        self._file.seek(0)
        return hashlib.file_digest(self._file, "sha256").hexdigest()

    def frames(self, wanted: Callable[[int, int], bool]) -> Iterator[Shown]:
        """Every frame is decoded, but giving its pixels costs as much again, so only the wanted ones are converted."""
        start, pixels, is_padded = None, None, False
        with _capture(self._file) as capture:
            while capture.grab():
                now = 0 if start is None else max(start, round(capture.get(cv2.CAP_PROP_POS_MSEC)) - self._origin_ms)
                if start is not None and pixels is not None and wanted(start, now):
                    yield Shown(start, now, pixels)
                if start is None:
                    # A scrim may be the same grey as padding, but only padding is there from the first frame.
                    first = _pixels(capture, now)
                    is_padded = without_padding(first).shape != first.shape
                start, end = now, self._foreseen_end(now)
                pixels = _pixels(capture, start) if end is None or wanted(start, end) else None
                if is_padded and pixels is not None:
                    pixels = without_padding(pixels)
            if start is None:
                raise UnfitError(damage.NO_VIDEO())
            self._refuse_unless_ended(capture, start)
        if pixels is not None:
            yield Shown(start, self._end_ms if start == self._times[-1] else start, pixels)

    def _foreseen_end(self, start: int) -> int | None:
        """Return None for the last frame, and where the packets' times are not the frames', as in a trimmed file."""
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
def _capture(file: io.BufferedReader, *properties: int) -> Iterator[cv2.VideoCapture]:
    """FFmpeg gets the open file and never its name, which it might take for a URL or a pattern, or fail to encode."""
    for name, value in FFMPEG_SETTINGS.items():
        os.environ.setdefault(name, value)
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


def _frame_times(packets: cv2.VideoCapture) -> tuple[list[int], float]:
    """Return the times in the order of showing, which is not that of storing, and the first frame's own timestamp."""
    width, height = int(packets.get(cv2.CAP_PROP_FRAME_WIDTH)), int(packets.get(cv2.CAP_PROP_FRAME_HEIGHT))
    if width * height <= 0:
        raise UnfitError(damage.NO_VIDEO())
    refuse_too_small(width, height)
    times: list[int] = []
    first_stamp_ms = 0.0
    while packets.grab():
        if not times:
            first_stamp_ms = _in_ms(packets.get(cv2.CAP_PROP_PTS), packets)
        times.append(round(packets.get(cv2.CAP_PROP_POS_MSEC)))
        damage.refuse_past_limits(width, height, len(times), times[-1] - max(0, times[0]))
    codec = int(packets.get(cv2.CAP_PROP_FOURCC)).to_bytes(8, "little", signed=True)[:4]
    if not times or (len(times) == 1 and codec in COVER_CODECS):
        raise UnfitError(damage.NO_VIDEO())
    return sorted(times), first_stamp_ms


def _end_ms(packets: cv2.VideoCapture, last_ms: int, first_stamp_ms: float) -> int:
    """Matroska states its duration from zero, MP4 from the first frame, and a live recording not at all."""
    stated = _in_ms(packets.get(cv2.CAP_PROP_FRAME_COUNT), packets)
    ends = (stated - max(0, first_stamp_ms), stated)
    return round(next((end for end in ends if last_ms < end <= damage.MAX_MINUTES * 60_000), last_ms))


def _in_ms(frames: float, packets: cv2.VideoCapture) -> float:
    """OpenCV gives durations and timestamps as counts of frames at the mean rate."""
    rate = packets.get(cv2.CAP_PROP_FPS)
    return 1000 * frames / rate if rate > 0 else 0
