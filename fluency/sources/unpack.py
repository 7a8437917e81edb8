"""Archives and standard input become plain files, which last until the program ends.

A member keeps a path that leads through its archive, such as `farm.zip/shots/a.png`, and `on_disk` finds its file.
Each file is written under a number, so no member's name can overwrite another or lead out of the temporary folder.
"""

import lzma
import re
import shutil
import tarfile
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import BadZipFile, ZipFile

from fluency.messages import Text
from fluency.sources.pictures import is_shot
from fluency.values.causes import Cause, Finding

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

ARCHIVE_SUFFIX = re.compile(r"\.(zip|tar|tgz|tbz2|txz|tar\.gz|tar\.bz2|tar\.xz)$", re.IGNORECASE)
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
STANDARD_INPUT = "-"
# The GBK bytes of a few characters, such as 图 and 页, are valid UTF-8 too, for these letters that no name uses.
_DISUSED = re.compile("[\u0370-\u037f\u0460-\u048f\u04a0-\u052f]")
# These are bits of a zip member's flags, from PKWARE's APPNOTE 4.4.4.
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
DAMAGE = (
    OSError,
    BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
    KeyError,
)

Member = tuple[str, Callable[[], IO[bytes] | None]]


class _RefusedError(Exception):
    """Its argument is the finding about an archive that will not be unpacked."""


@dataclass
class Room:
    """An archive shares these limits with the archives inside it."""

    size: int = MAX_GIGABYTES * 2**30
    files: int = MAX_FILES

    def take(self, size: int, files: int) -> None:
        self.size -= size
        self.files -= files
        if self.size < 0 or self.files < 0:
            raise _RefusedError(TOO_LARGE())


@dataclass
class Unpacked:
    files: dict[str, Path] = field(default_factory=dict)
    problem: Finding | None = None
    """It says why some members are missing from `files`."""
    folder: TemporaryDirectory[str] = field(default_factory=partial(TemporaryDirectory, prefix="fluency-"))


_unpacked: dict[Path, tuple[object, Unpacked]] = {}
_lock = threading.Lock()


def unpack(archive: Path, room: Room) -> Unpacked:
    """Unpack a zip, tar or workbook, unless that has been done since it last changed."""
    with _lock:
        try:
            status = archive.stat()
        except OSError as error:
            return Unpacked(problem=DAMAGED(error=error.strerror))
        version = status.st_ino, status.st_mtime_ns, status.st_size
        if archive not in _unpacked or _unpacked[archive][0] != version:
            _unpacked[archive] = version, _extract(archive, room)
        return _unpacked[archive][1]


def on_disk(path: Path) -> Path:
    """Give the plain file behind a path that may lead through archives. For any other path, that is the path itself."""
    for depth, name in reversed(list(enumerate(path.parts[:-1], 1))):
        is_archive = ARCHIVE_SUFFIX.search(name) or name.lower().endswith(WORKBOOK_SUFFIXES)
        if is_archive and (archive := on_disk(Path(*path.parts[:depth]))).is_file():
            return unpack(archive, Room()).files.get("/".join(path.parts[depth:]), path)
    return path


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
            name = _inside(written)
            # An archive can hold one name twice, and each may be another picture.
            name = name.with_stem(f"{name.stem}~{position}") if str(name) in found.files else name
            file = Path(found.folder.name, str(position) + re.sub(r"[^.a-zA-Z0-9]", "", name.suffix[:8]))
            try:
                if content := open_member():
                    with content, file.open("wb") as copy:
                        shutil.copyfileobj(content, copy)
                    found.files[str(name)] = file
            except DAMAGE as error:
                found.problem = DAMAGED(error=error)
    except _RefusedError as refusal:
        found.problem = refusal.args[0]
    except DAMAGE as error:
        found.problem = DAMAGED(error=str(error).partition(":")[0] or type(error).__name__)
    return found


def _zip_members(file: Path, room: Room) -> Iterator[Member]:
    with ZipFile(file, metadata_encoding=_name_encoding(file)) as archive:
        members = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        room.take(sum(each.file_size for each in members), len(members))
        if any(each.flag_bits & _ENCRYPTED for each in members):
            raise _RefusedError(LOCKED())
        yield from ((each.filename, partial(archive.open, each)) for each in members)


def _name_encoding(file: Path) -> str:
    """Where a zip does not mark its names as UTF-8, macOS and Linux still wrote that, and Chinese Windows wrote GBK."""
    with ZipFile(file) as archive:
        unmarked = [each for each in archive.infolist() if not each.flag_bits & _NAMED_IN_UTF8]
    names = "/".join(each.orig_filename for each in unmarked).encode("cp437")
    for encoding in ("utf-8", "gb18030"):
        with suppress(UnicodeError):
            if not _DISUSED.search(names.decode(encoding)):
                return encoding
    return "cp437"


def _tar_members(file: Path, room: Room) -> Iterator[Member]:
    with tarfile.open(file) as archive:
        for member in archive:
            room.take(member.size, 1)
            if member.isfile():
                yield member.name, partial(archive.extractfile, member)
            elif (member.islnk() or member.issym()) and is_shot(member.name):
                if content := archive.extractfile(member):
                    room.take(content.seek(0, 2), 0)
                yield member.name, partial(archive.extractfile, member)
        # `tarfile` stops in silence at a damaged header. A whole archive ends in blocks of zeros.
        archive.fileobj.seek(archive.offset)
        end = archive.fileobj.read(2**20)
        if len(end) < tarfile.BLOCKSIZE or any(end):
            raise EOFError("unexpected end of data")


def _inside(name: str) -> PurePosixPath:
    """Drop a drive, a leading slash and any `..`, so that the name lies inside its archive."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:|\x00", "", name))
    return PurePosixPath(*([part for part in parts if part not in ("", ".", "..")] or ["unnamed"]))
