"""Opens a frame as the kind of recording that it is."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fluency.recordings import damage
from fluency.recordings.animation import Animation
from fluency.recordings.playing import Recording
from fluency.recordings.video import Video
from fluency.sources.frames import MISSING_FILE, NOT_A_FILE, UNREADABLE_FILE
from fluency.sources.pictures import is_recording
from fluency.values.frames import Frame, UnfitError


@contextmanager
def open_recording(frame: Frame) -> Iterator[Recording]:
    """It raises `UnfitError`, as reading the frames may too."""
    if frame.path and is_recording(frame.name):
        with _open(frame.path) as file:
            yield Video(file)
    else:
        yield Animation(bytes(frame.read()))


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
