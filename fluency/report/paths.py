"""Paths as a report stores them."""

import os
from pathlib import Path


def relative(path: Path, start: Path) -> str:
    """With forward slashes. Links are followed first, because `..` follows them too."""
    try:
        return Path(os.path.relpath(path.resolve(), start.resolve())).as_posix()
    except ValueError:  # Another Windows drive.
        return path.resolve().as_posix()
