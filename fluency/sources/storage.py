"""Files by a path that may lead through archives, such as `farm.zip/shots/a.png`.

A workbook is a zip too, so its pictures have such paths. Each function raises `OSError`, as `pathlib` does.
"""

import errno
import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import IO

from fluency.errors import UsageError
from fluency.files import NOT_UTF8
from fluency.messages import common
from fluency.sources.pictures import is_pipe_or_device
from fluency.sources.zips import Zip

CONTAINER_SUFFIXES = (".zip", ".xlsx", ".xlsm")
# Each stays open, so that its list of members is read once and not once a picture.
OPEN_ZIPS = 16


def size_of(path: Path) -> int:
    """In bytes, unpacked."""
    if member := _member(path):
        archive, name = member
        return archive.members[name].file_size
    return path.stat().st_size


def modified(path: Path) -> float:
    """In seconds since 1970."""
    if member := _member(path):
        archive, name = member
        return time.mktime((*archive.members[name].date_time, 0, 0, -1))
    return path.stat().st_mtime


def checksum(path: Path) -> int:
    """The CRC-32 that a zip keeps of each member."""
    if member := _member(path):
        archive, name = member
        return archive.members[name].CRC
    found = 0
    with opened(path) as content:
        while block := content.read(2**20):
            found = zlib.crc32(block, found)
    return found


def are_alike(one: Path, other: Path) -> bool:
    """False also where either cannot be read."""
    try:
        return size_of(one) == size_of(other) and checksum(one) == checksum(other)
    except (OSError, ValueError):
        return False


def real_folder(folder: Path) -> Path:
    """The folder itself or, if it is in an archive, the one that holds the archive."""
    while container := _container(folder / "_"):
        folder = container.parent
    return folder


def is_member(path: Path) -> bool:
    """Whether the path leads into an archive, whatever that holds."""
    return _container(path) is not None


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    member = _member(path)
    _refuse_pipe(path)
    with member[0].open(member[1]) if member else path.open("rb") as content:
        yield content


def read_bytes(path: Path) -> bytes:
    """Never more than `size_of` said, even where an archive lies about it."""
    with opened(path) as content:
        return content.read(size_of(path) + 1)


def read_text(path: Path, *, limit_mb: int) -> str:
    """UTF-8, with or without the mark that Windows editors put first. Raises `UsageError`."""
    try:
        return read_limited(path, limit_mb=limit_mb).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(NOT_UTF8(path=path)) from None


def read_limited(path: Path, *, limit_mb: int) -> bytes:
    """Raises `UsageError`."""
    try:
        if size_of(path) > limit_mb * 2**20:
            raise UsageError(common.TOO_LARGE(path=path, limit=limit_mb))
        return read_bytes(path)
    except FileNotFoundError:
        raise UsageError(common.MISSING_PATH(path=path)) from None
    except OSError as error:
        raise UsageError(common.UNREADABLE(path=path, error=error.strerror)) from None


def on_disk(path: Path) -> Path:
    """The file itself or, for an archive's member, a temporary copy that lasts until the program ends."""
    container = _container(path)
    return _copy_of(path, _version(on_disk(container))) if container else path


def open_zip(path: Path) -> Zip:
    file = on_disk(path)
    _refuse_pipe(file)
    return _zip(file, _version(file))


def _refuse_pipe(path: Path) -> None:
    if is_pipe_or_device(path):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))


def _member(path: Path) -> tuple[Zip, str] | None:
    container = _container(path)
    if container is None:
        return None
    archive, name = open_zip(container), path.relative_to(container).as_posix()
    if name not in archive.members:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    return archive, name


def _container(path: Path) -> Path | None:
    """The innermost archive on the way to the path. A folder may be named like one."""
    if not any(part.lower().endswith(CONTAINER_SUFFIXES) for part in path.parts[:-1]):
        return None
    found = None
    for parent in reversed(path.parents):
        if parent.name.lower().endswith(CONTAINER_SUFFIXES) and _is_file(parent, found):
            found = parent
    return found


def _is_file(path: Path, container: Path | None) -> bool:
    return path.relative_to(container).as_posix() in open_zip(container).members if container else path.is_file()


def _version(file: Path) -> tuple[int, int, int]:
    """Changes when the file is written again, so that nothing remembered of it is used."""
    facts = file.stat()
    return facts.st_ino, facts.st_mtime_ns, facts.st_size


@lru_cache(OPEN_ZIPS)
def _zip(file: Path, version: object) -> Zip:
    return Zip(file)


@cache
def _copy_of(member: Path, version: object) -> Path:
    suffix = member.suffix if member.suffix[1:].isalnum() else ""
    with opened(member) as content, NamedTemporaryFile(dir=_scratch().name, suffix=suffix, delete=False) as copy:
        shutil.copyfileobj(content, copy)
    return Path(copy.name)


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="fluency-", ignore_cleanup_errors=True)
