"""A page's styles and pictures lie inside it, or beside it as files."""

import base64
import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from fluency.files import write_atomic

# Servers and browsers know `.jpe` as JPEG, and `check` takes no such file for a screenshot.
# So a report can lie inside the folder that it is about.
PICTURE_SUFFIX = ".jpe"
_OURS = re.compile(r"[0-9a-f]{20}\.(jpe|css)")


class Assets:
    """Files are named by their content, so those of an earlier page stay right until it is replaced."""

    def __init__(
        self, parent: Path, name: str, *, separate: bool, progress: Callable[[int, int], None] | None = None
    ) -> None:
        self.parent = parent
        self.progress = progress
        self.separate = separate
        self._folder = parent / name
        self._used: set[str] = set()
        self._inline: list[bytes] = []
        self._placeholder = os.urandom(16).hex()

    def picture(self, jpeg: bytes) -> str:
        """Give the address of the picture, or a placeholder that `embed` turns into one."""
        if self.separate:
            return self.file(jpeg, PICTURE_SUFFIX)
        self._inline.append(jpeg)
        return f"{self._placeholder}{len(self._inline) - 1}{self._placeholder}"

    def embed(self, page: str) -> bytes:
        """Finish the page. Pictures join it as bytes, since as text they would take several times the memory."""
        finished = BytesIO()
        for position, part in enumerate(page.encode().split(self._placeholder.encode())):
            is_picture = position % 2
            finished.write(
                b"data:image/jpeg;base64," + base64.b64encode(self._inline[int(part)]) if is_picture else part
            )
        return finished.getvalue()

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
