"""What a recording shows at given times, for reports and the review page."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from fluency.recordings.opening import open_recording
from fluency.sources.frames import frame_at
from fluency.values.frames import UnfitError
from fluency.vision.decoding import Pixels
from fluency.vision.preview import preview


def pictures_at(path: Path, times_ms: Iterable[int]) -> Iterator[tuple[int, Pixels]]:
    """Yield each time, earliest first, with its whole frame in RGB. It may raise `UnfitError`."""
    with open_recording(frame_at(path.parent, path.name)) as video:
        yield from video.pictures_at(times_ms)


def previews_at(path: Path, times_ms: Iterable[int], width: int) -> dict[int, bytes]:
    """Return a JPEG for each time, at most `width` across. Times that cannot be read are left out."""
    previews = {}
    with suppress(UnfitError):
        for time, pixels in pictures_at(path, times_ms):
            if jpeg := preview(pixels, width):
                previews[time] = jpeg
    return previews
