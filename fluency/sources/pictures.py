"""Finding picture files and recordings."""

import os
from collections import deque
from collections.abc import Iterable
from pathlib import Path

# Of two files that differ only in these, the earlier one has the plainer id.
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".avif", ".bmp", ".gif", ".tif", ".tiff")
RECORDING_SUFFIXES = (".mp4", ".mov", ".webm", ".mkv")


def is_picture(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def is_recording(name: str) -> bool:
    return name.lower().endswith(RECORDING_SUFFIXES)


def is_shot(name: str) -> bool:
    return is_picture(name) or is_recording(name)


def list_folders(tops: Iterable[Path]) -> tuple[dict[Path, set[str]], dict[Path, OSError]]:
    """The file names in every folder at any depth, and the folders that could not be read.

    Hidden files and folders, `._*` included, are skipped. Links are followed, and no folder is listed twice.
    """
    files: dict[Path, set[str]] = {}
    unreadable: dict[Path, OSError] = {}
    seen: set[str] = set()
    waiting = deque(sorted(tops))
    while waiting:
        folder = waiting.popleft()
        real = os.path.realpath(folder)
        if real in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(folder) as listing:
                entries = sorted((each for each in listing if each.name[0] != "."), key=lambda each: each.name)
        except OSError as error:
            unreadable[folder] = error
            continue
        files[folder] = set()
        for entry in entries:
            if not entry.is_symlink() and entry.is_dir():
                waiting.appendleft(folder / entry.name)
            elif not entry.is_symlink() or not os.path.isdir(entry):  # noqa: PTH112 (Path.is_dir can raise)
                # A pipe that is named as a screenshot stays, to be counted as not evaluated.
                if is_shot(entry.name) or not is_pipe_or_device(entry):
                    files[folder].add(entry.name)
            elif not Path(real).is_relative_to(os.path.realpath(entry)):
                # Links wait until last, so that a folder is known by its own name.
                waiting.append(folder / entry.name)
    return dict(sorted(files.items())), unreadable


def is_pipe_or_device(path: os.PathLike[str]) -> bool:
    """Reading one might never end."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112, PTH113
