"""A report stores its paths relative to itself, so that it can be moved with its run."""

import os
from pathlib import Path
from urllib.parse import quote


def relative(path: Path, start: Path) -> str:
    """Give the way from `start` with forward slashes. Links are followed first, because `..` follows them too."""
    try:
        return Path(os.path.relpath(path.resolve(), start.resolve())).as_posix()
    except ValueError:  # The path is on another Windows drive.
        return path.resolve().as_posix()


def address(path: Path) -> str:
    """Give a link to the file, quoted so that no name reads as a scheme, a query or a fragment."""
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="backslashreplace")


def report_file(path: Path) -> Path:
    """The folder that `--out` wrote stands for its report.json."""
    return path / "report.json" if path.is_dir() else path
