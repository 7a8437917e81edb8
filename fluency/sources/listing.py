"""A listing is all that a layout sees: the files under the user's paths, with every archive opened as a folder."""

import filecmp
import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from fluency.errors import UsageError
from fluency.messages import common
from fluency.sources.pictures import is_picture, is_recording
from fluency.sources.unpack import ARCHIVE_SUFFIX, on_disk
from fluency.values.redaction import redacted


@dataclass(frozen=True)
class Listing:
    """Its paths are absolute and may lead through archives, so read a file by `read`, `start` or `disk`."""

    root: Path
    """Reports name files from this real folder."""
    folders: Mapping[Path, Collection[str]]
    """Each folder has the names of the files that no earlier layout has used."""
    named: frozenset[Path]
    """The user named these files and folders."""
    archives: Mapping[Path, Path]
    """Each archive has the folder that it stands for: itself, or its namesake inside."""
    base: Path
    """Cases are named from this folder, which would hold all the user's paths if their archives were unpacked."""
    shown: frozenset[str] = frozenset()
    """Earlier layouts have made turns of the pictures with these names."""
    encoding: str | None = None
    """The user gave this for CSV files."""
    sets: Path | None = None
    """The user keeps labelled sets here."""
    _plain: dict[Path, Path] = field(default_factory=dict, repr=False)

    def without(self, used: Collection[Path], shown: Collection[str]) -> "Listing":
        folders = dict(self.folders)
        taken: dict[Path, set[str]] = {}
        for file in used:
            taken.setdefault(file.parent, set()).add(file.name)
        folders |= {folder: {*folders[folder]} - names for folder, names in taken.items() if folder in folders}
        return replace(self, folders=folders, shown=self.shown.union(shown))

    def holds(self, file: Path) -> bool:
        return file.name in self.folders.get(file.parent, ())

    def files(self, folder: Path) -> list[Path]:
        return [folder / name for name in sorted(self.folders.get(folder, ()))]

    def pictures(self, folder: Path) -> list[Path]:
        return [file for file in self.files(folder) if is_picture(file.name)]

    def videos(self, folder: Path) -> list[Path]:
        return [file for file in self.files(folder) if is_recording(file.name)]

    def matching(self, pattern: str) -> list[Path]:
        fits = re.compile(pattern, re.DOTALL).fullmatch
        return [folder / name for folder, names in self.folders.items() for name in sorted(filter(fits, names))]

    def under(self, tops: Collection[Path]) -> Iterator[tuple[Path, Path]]:
        """Yield each file that lies in one of `tops` at any depth, after the nearest of them."""
        for folder in self.folders if tops else ():
            if top := next((each for each in (folder, *folder.parents) if each in tops), None):
                yield from ((top, file) for file in self.files(folder))

    def inside(self, folder: Path, written: str | None) -> Path | None:
        """Give the file that a relative path names, with either kind of slash. Give None if it leaves the folder."""
        # An address names no file here, but a report will show it.
        written = redacted(written) if written and "://" in written else written
        path = PureWindowsPath(os.path.normpath((written or "").replace("\\", "/")))
        if path.anchor or path.parts[:1] in ((), ("..",)) or "\0" in str(path):
            return None
        # macOS stores accents decomposed, whichever way the name was typed.
        forms = (folder / unicodedata.normalize(form, path.as_posix()) for form in ("NFC", "NFD"))
        file = folder.joinpath(*path.parts)
        return file if str(path).isascii() else next(filter(self.holds, (file, *forms)), file)

    def name(self, file: Path) -> str:
        return file.relative_to(self.root).as_posix()

    def plain(self, path: Path) -> Path:
        """Give the path that this one would be if each archive were unpacked in its place."""
        if not self.archives or path.parent == path:
            return path
        if path not in self._plain:
            name = ARCHIVE_SUFFIX.sub("", path.name) if path in self.archives else path.name
            self._plain[path] = self.plain(path.parent) / ("" if self.archives.get(path.parent) == path else name)
        return self._plain[path]

    def disk(self, file: Path) -> Path:
        return on_disk(file)

    def start(self, file: Path) -> bytes:
        """Give the file's first bytes, or none where it cannot be read."""
        try:
            with self.disk(file).open("rb") as content:
                return content.read(2**16)
        except OSError:
            return b""

    def read(self, file: Path, *, limit_mb: int) -> bytes:
        """Raises `UsageError`, which names the file as the user knows it."""
        try:
            if self.disk(file).stat().st_size > limit_mb * 2**20:
                raise UsageError(common.TOO_LARGE(path=file, limit=limit_mb))
            return self.disk(file).read_bytes()
        except OSError as error:
            raise UsageError(common.UNREADABLE(path=file, error=error.strerror)) from None


def some(names: Sequence[object], most: int = 5) -> str:
    """List enough of the names for a warning of a line or two."""
    return ", ".join([*map(str, names[:most]), *(["…"] if names[most:] else [])])


def are_alike(one: Path, other: Path) -> bool:
    """Tell whether two files can be read, and have the same bytes."""
    try:
        return filecmp.cmp(on_disk(one), on_disk(other), shallow=False)
    except (OSError, ValueError):
        return False
