"""Finding picture files."""

import os
from collections import deque
from collections.abc import Iterable
from pathlib import Path

# Of two files that differ only in these, the earlier one has the plainer id.
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".avif", ".bmp", ".gif", ".tif", ".tiff")


def is_picture(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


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
                files[folder].add(entry.name)
            elif not Path(real).is_relative_to(os.path.realpath(entry)):
                # Links wait until last, so that a folder is known by its own name.
                waiting.append(folder / entry.name)
    return dict(sorted(files.items())), unreadable
