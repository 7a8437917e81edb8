"""What a recording shows at given times, for reports and the review page."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import cv2

from fluency.recordings.video import open_video, picture
from fluency.values.frames import UnfitError
from fluency.vision.decoding import Pixels
from fluency.vision.preview import preview


def pictures_at(path: Path, times_ms: Iterable[int]) -> Iterator[tuple[int, Pixels]]:
    """Each time, earliest first, with its whole frame in RGB. Past the end, that is the last. Raises `UnfitError`."""
    wanted = sorted(set(times_ms), reverse=True)
    with open_video(path) as video:
        for span, capture in video.frames():
            while wanted and (wanted[-1] < span.end_ms or span.end_ms == video.duration_ms):
                yield wanted.pop(), cv2.cvtColor(picture(capture), cv2.COLOR_BGR2RGB)
            if not wanted:
                return


def previews_at(path: Path, times_ms: Iterable[int], width: int) -> dict[int, bytes]:
    """A JPEG for each time, at most `width` across. Times that cannot be read are left out."""
    previews = {}
    with suppress(UnfitError):
        for time, pixels in pictures_at(path, times_ms):
            if jpeg := preview(pixels, width):
                previews[time] = jpeg
    return previews
