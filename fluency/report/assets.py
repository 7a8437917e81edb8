"""A page's styles and pictures: inside it, or as files beside it."""

import base64
import hashlib
import re
from contextlib import suppress
from pathlib import Path

from fluency.files import write_atomic

# Servers and browsers know `.jpe` as JPEG, and `check` takes no such file for a screenshot.
# So a report can lie inside the folder that it is about.
PICTURE_SUFFIX = ".jpe"
_OURS = re.compile(r"[0-9a-f]{20}\.(jpe|css)")


class Assets:
    """Files are named by their content, so those of an earlier page stay right until it is replaced."""

    def __init__(self, parent: Path, name: str, *, separate: bool) -> None:
        self.separate = separate
        self._folder = parent / name
        self._used: set[str] = set()

    def picture(self, jpeg: bytes) -> str:
        """The address of the picture."""
        if self.separate:
            return self.file(jpeg, PICTURE_SUFFIX)
        return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"

    def file(self, content: bytes, suffix: str) -> str:
        name = hashlib.sha256(content).hexdigest()[:20] + suffix
        if name not in self._used:
            write_atomic(self._folder / name, content)
            self._used.add(name)
        return f"{self._folder.name}/{name}"

    def remove_stale(self) -> None:
        """Remove what only earlier pages needed. The new page is whole even if that fails."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                if _OURS.fullmatch(path.name) and path.name not in self._used:
                    path.unlink()
            self._folder.rmdir()
