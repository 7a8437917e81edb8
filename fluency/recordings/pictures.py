"""What a recording shows at given times, for reports and the review page."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from fluency.recordings.video import open_video
from fluency.values.frames import UnfitError
from fluency.vision.decoding import Pixels
from fluency.vision.preview import preview


def pictures_at(path: Path, times_ms: Iterable[int]) -> Iterator[tuple[int, Pixels]]:
    """Each time, earliest first, with its whole frame in RGB. Past the end, that is the last. Raises `UnfitError`."""
    with open_video(path) as video:
        yield from video.pictures_at(times_ms)


def previews_at(path: Path, times_ms: Iterable[int], width: int) -> dict[int, bytes]:
    """A JPEG for each time, at most `width` across. Times that cannot be read are left out."""
    previews = {}
    with suppress(UnfitError):
        for time, pixels in pictures_at(path, times_ms):
            if jpeg := preview(pixels, width):
                previews[time] = jpeg
    return previews
