"""Archives and standard input become plain files, which last until the program ends.

A member keeps a path that leads through its archive, such as `farm.zip/shots/a.png`, and `on_disk` finds its file.
Each file is written under a number, so no member's name can overwrite another or lead out of the temporary folder.
"""

import lzma
import os
import posixpath
import re
import shutil
import tarfile
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from fluency.messages import Text
from fluency.sources.pictures import is_shot
from fluency.values.causes import Cause, Finding
from fluency.values.frames import UnfitError

# A device farm's largest results fit within these, and a zip bomb does not.
MAX_GIGABYTES, MAX_FILES, MAX_DEPTH = 4, 50_000, 3

UNPACK_IT = Text("Unpack it, and check the folder.", "请解压后检测该文件夹。")
DAMAGED = Cause(
    "damaged-archive",
    "not-evaluated",
    name=Text("Damaged archive", "压缩包已损坏"),
    reason=Text("The archive is damaged: {error}.", "压缩包已损坏：{error}。"),
    advice=Text("Download it again.", "请重新下载。"),
)
LOCKED = Cause(
    "locked-archive",
    "not-evaluated",
    name=Text("Archive with a password", "压缩包已加密"),
    reason=Text("The archive needs a password.", "该压缩包需要密码。"),
    advice=UNPACK_IT,
)
TOO_LARGE = Cause(
    "archive-too-large",
    "not-evaluated",
    name=Text("Archive too large", "压缩包过大"),
    reason=Text(
        f"The archive is over a limit: {MAX_GIGABYTES} GB unpacked, {MAX_FILES:,} files, or {MAX_DEPTH} levels.",
        f"该压缩包超过上限：解压后 {MAX_GIGABYTES} GB、{MAX_FILES:,} 个文件，或 {MAX_DEPTH} 层嵌套。",
    ),
    advice=UNPACK_IT,
)

_SUFFIXES = r"zip|tar|tgz|tbz2|txz|tar\.gz|tar\.bz2|tar\.xz"
ARCHIVE_SUFFIX = re.compile(rf"\.({_SUFFIXES})$", re.IGNORECASE)
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_INTO_ARCHIVE = re.compile(rf"\.({_SUFFIXES}|xlsx|xlsm)[/\\]", re.IGNORECASE)
# Playwright's zips hold `trace.trace`, `0-trace.trace` or `test.trace`. Android's profiles have other names.
TRACE = re.compile(r"[^/]*(trace|test)\.trace")
STANDARD_INPUT = "-"
# The GBK bytes of a few characters, such as 图 and 页, are valid UTF-8 too, for these letters that no name uses.
_DISUSED = re.compile("[\u0370-\u037f\u0460-\u048f\u04a0-\u052f]")
# These are bits of a zip member's flags, from PKWARE's APPNOTE 4.4.4.
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
DAMAGE = OSError, EOFError, RuntimeError, ValueError, KeyError, BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError

Member = tuple[str, Callable[[], IO[bytes] | None] | None]
"""It has a name, and a function that opens it unless it is a folder."""


@dataclass
class Room:
    """An archive shares these limits with the archives inside it."""

    size: int = MAX_GIGABYTES * 2**30
    files: int = MAX_FILES

    def take(self, size: int, files: int) -> None:
        self.size -= size
        self.files -= files
        if self.size < 0 or self.files < 0:
            raise UnfitError(TOO_LARGE())


@dataclass
class Unpacked:
    files: dict[str, str] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)
    """These have entries of their own. An empty one may be a shard that died."""
    problem: Finding | None = None
    """It says why some members are missing from `files`."""
    folder: TemporaryDirectory[str] = field(default_factory=partial(TemporaryDirectory, prefix="fluency-"))


_unpacked: dict[str, tuple[object, Unpacked]] = {}
_lock = threading.Lock()


def unpack(archive: Path | str, room: Room) -> Unpacked:
    """Unpack a zip, tar or workbook, unless that has been done since it last changed."""
    try:
        status = os.stat(archive)  # noqa: PTH116 (this runs for every member, and a Path is slow)
    except OSError as error:
        return Unpacked(problem=DAMAGED(error=error.strerror))
    key, version = str(archive), (status.st_ino, status.st_mtime_ns, status.st_size)
    with _lock:
        if key not in _unpacked or _unpacked[key][0] != version:
            _unpacked[key] = version, _extract(Path(archive), room)
        return _unpacked[key][1]


def on_disk(path: Path) -> Path:
    """Give the plain file behind a path that may lead through archives. For any other path, that is the path itself."""
    return Path(file) if (file := _member(str(path))) else path


def _member(path: str) -> str | None:
    for suffix in reversed(list(_INTO_ARCHIVE.finditer(path))):
        archive, name = path[: suffix.end() - 1], path[suffix.end() :].replace(os.sep, "/")
        if os.path.isfile(archive := _member(archive) or archive):  # noqa: PTH113
            return unpack(archive, Room()).files.get(name)
    return None


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="fluency-")


def piped_file() -> Path:
    """Standard input is kept here, since a report shows its picture after the stream has ended."""
    return Path(_scratch().name, "stdin")


def _extract(archive: Path, room: Room) -> Unpacked:
    found = Unpacked()
    members = _zip_members if archive.suffix.lower() in (".zip", *WORKBOOK_SUFFIXES) else _tar_members
    try:
        for position, (written, open_member) in enumerate(members(archive, room), 1):
            if not open_member:
                found.folders.append(_inside(written))
                continue
            stem, suffix = posixpath.splitext(_inside(written) or "unnamed")
            # An archive can hold one name twice, and each may be another picture.
            name = f"{stem}~{position}{suffix}" if stem + suffix in found.files else stem + suffix
            file = f"{found.folder.name}/{position}{re.sub('[^.a-zA-Z0-9]', '', suffix[:8])}"
            try:
                if content := open_member():
                    with content, open(file, "wb") as copy:  # noqa: PTH123 (a Path for each file is slow)
                        shutil.copyfileobj(content, copy)
                    found.files[name] = file
            except DAMAGE as error:
                found.problem = DAMAGED(error=error)
    except UnfitError as refusal:
        found.problem = refusal.finding
    except DAMAGE as error:
        found.problem = DAMAGED(error=str(error).partition(":")[0] or type(error).__name__)
    return found


def _zip_members(file: Path, room: Room) -> Iterator[Member]:
    with ZipFile(file) as archive:
        members = _decoded(archive.infolist())
        # A trace is large and is never judged, so only the file that marks it is taken out.
        members = [(name, each) for name, each in members if TRACE.fullmatch(name)][:1] or members
        room.take(sum(each.file_size for _, each in members), len(members))
        if any(each.flag_bits & _ENCRYPTED for _, each in members):
            raise UnfitError(LOCKED())
        for name, each in members:
            yield name, None if name.endswith(("/", "\\")) else partial(archive.open, each)


def _decoded(members: list[ZipInfo]) -> list[tuple[str, ZipInfo]]:
    """Where a zip does not mark its names as UTF-8, macOS and Linux still wrote that, and Chinese Windows wrote GBK."""
    unmarked = [each for each in members if not each.flag_bits & _NAMED_IN_UTF8]
    for encoding in ("utf-8", "gb18030"):
        with suppress(UnicodeError):
            names = {each: each.orig_filename.encode("cp437").decode(encoding) for each in unmarked}
            if not any(map(_DISUSED.search, names.values())):
                return [(names.get(each, each.filename), each) for each in members]
    return [(each.filename, each) for each in members]


def _tar_members(file: Path, room: Room) -> Iterator[Member]:
    with tarfile.open(file) as archive:
        for member in archive:
            room.take(member.size, 1)
            is_linked_shot = (member.islnk() or member.issym()) and is_shot(member.name)
            if is_linked_shot and (content := archive.extractfile(member)):
                room.take(content.seek(0, 2), 0)
            if member.isfile() or is_linked_shot or member.isdir():
                yield member.name, None if member.isdir() else partial(archive.extractfile, member)
        # `tarfile` stops in silence at a damaged header. A whole archive ends in blocks of zeros.
        archive.fileobj.seek(archive.offset)
        end = archive.fileobj.read(2**20)
        if len(end) < tarfile.BLOCKSIZE or any(end):
            raise EOFError("unexpected end of data")


def _inside(name: str) -> str:
    """Drop a drive, a leading slash and any `..`, so that the name lies inside its archive."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:|\x00", "", name))
    return "/".join(part for part in parts if part not in ("", ".", ".."))
