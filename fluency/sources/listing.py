"""A listing is all that a layout sees: the files under the user's paths, with every archive opened as a folder."""

import filecmp
import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import common
from fluency.sources.pictures import is_picture, is_recording
from fluency.sources.unpack import ARCHIVE_SUFFIX, on_disk
from fluency.values.redaction import redacted

_LEAVES_ITS_FOLDER = re.compile(r"^/|^[A-Za-z]:|^\.\.?(/|$)|\0")


@dataclass(frozen=True)
class Listing:
    """Its paths are absolute and may lead through archives, so read a file by `read`, `start` or `on_disk`."""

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

    def without(self, used: Iterable[Path], shown: Collection[str]) -> "Listing":
        folders = dict(self.folders)
        for folder, names in by_folder([*map(self.name, used), *shown]).items():
            if (path := self.root / folder) in folders:
                folders[path] = {*folders[path]} - names
        return replace(self, folders=folders, shown=self.shown.union(shown))

    def holds(self, file: Path) -> bool:
        return file.name in self.folders.get(file.parent, ())

    def files(self, folder: Path, fits: Callable[[str], object] = bool) -> list[Path]:
        return [folder / name for name in sorted(filter(fits, self.folders.get(folder, ())))]

    def pictures(self, folder: Path) -> list[Path]:
        return self.files(folder, is_picture)

    def videos(self, folder: Path) -> list[Path]:
        return self.files(folder, is_recording)

    def names(self) -> Iterator[str]:
        """Yield every file as `name` gives it."""
        for folder, names in self.folders.items():
            start = prefix_of(self.root, folder)
            yield from (start + name for name in names)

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
        path = posixpath.normpath((written or "").replace("\\", "/"))
        if _LEAVES_ITS_FOLDER.search(path):
            return None
        # macOS stores accents decomposed, whichever way the name was typed.
        forms = (folder / unicodedata.normalize(form, path) for form in ("NFC", "NFD"))
        file = folder / path
        return file if path.isascii() else next(filter(self.holds, (file, *forms)), file)

    def name_inside(self, folder: Path, written: str) -> str | None:
        """Name a file that a user's document lists. Give None if the path, or a link on it, leaves the folder."""
        file = self.inside(folder, written)
        is_inside = file and Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder))
        return self.name(file) if file and is_inside else None

    def name(self, file: Path) -> str:
        return prefix_of(self.root, file)[:-1] or "."

    def plain(self, path: Path) -> Path:
        """Give the path that this one would be if each archive were unpacked in its place."""
        if not self.archives or path.parent == path:
            return path
        if path not in self._plain:
            name = ARCHIVE_SUFFIX.sub("", path.name) if path in self.archives else path.name
            self._plain[path] = self.plain(path.parent) / ("" if self.archives.get(path.parent) == path else name)
        return self._plain[path]

    def start(self, file: Path) -> bytes:
        """Give the file's first bytes, or none where it cannot be read."""
        try:
            with on_disk(file).open("rb") as content:
                return content.read(2**16)
        except OSError:
            return b""

    def read(self, file: Path, *, limit_mb: int) -> bytes:
        """Raises `UsageError`, which names the file as the user knows it."""
        try:
            if on_disk(file).stat().st_size > limit_mb * 2**20:
                raise UsageError(common.TOO_LARGE(path=file, limit=limit_mb))
            return on_disk(file).read_bytes()
        except OSError as error:
            raise UsageError(common.UNREADABLE(path=file, error=error.strerror)) from None


def prefix_of(top: Path, folder: Path) -> str:
    """Give what leads from `top` into a folder below it, such as `a/b/`. `Path.relative_to` takes ten times as long."""
    return f"{str(folder).removeprefix(str(top))}/".replace(os.sep, "/").lstrip("/")


def by_folder(paths: Iterable[str]) -> dict[str, set[str]]:
    """Give each folder of these relative paths the names of its files."""
    folders: dict[str, set[str]] = {}
    for path in paths:
        folder, _, name = path.rpartition("/")
        folders.setdefault(folder, set()).add(name)
    return folders


def some(names: Sequence[object], most: int = 5) -> str:
    """List enough of the names for a warning of a line or two."""
    return ", ".join([*map(str, names[:most]), *(["…"] if names[most:] else [])])


def are_alike(one: Path, other: Path) -> bool:
    """Tell whether two files can be read, and have the same bytes."""
    try:
        return filecmp.cmp(on_disk(one), on_disk(other), shallow=False)
    except (OSError, ValueError):
        return False
