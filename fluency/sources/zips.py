"""A zip file's members, by the names that they would have unzipped."""

import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

# Bits of a member's flags, from PKWARE's APPNOTE 4.4.4.
ENCRYPTED, NAMED_IN_UTF8 = 0x1, 0x800
# What `zipfile` raises for damaged bytes, a password, or a compression method that it lacks.
ZIP_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OverflowError)
# A few pairs of GBK bytes, such as those of 图, are also valid UTF-8. They then read as letters of this range.
_GBK_READ_AS_UTF8 = re.compile("[\u0100-\u07ff]")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class Zip:
    """It raises only `OSError`, as a folder would. No member's name is ever used to write a file."""

    def __init__(self, file: Path) -> None:
        with _as_os_errors():
            self._file = ZipFile(file)
        stored = [info for info in self._file.infolist() if not info.filename.endswith(("/", "\\"))]
        decode = _decoder(info for info in stored if not info.flag_bits & NAMED_IN_UTF8)
        self.members: dict[str, ZipInfo] = {}
        for position, info in enumerate(stored, 1):
            name = _tidy(info.filename if info.flag_bits & NAMED_IN_UTF8 else decode(info))
            # A zip can hold one name twice, and each may be another picture.
            self.members[str(name.with_stem(f"{name.stem}~{position}") if str(name) in self.members else name)] = info

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with _as_os_errors(), self._file.open(self.members[name]) as member:
            yield member


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except ZIP_ERRORS as error:
        raise OSError(0, str(error) or type(error).__name__) from None
    except OSError as error:
        raise error if error.strerror else OSError(0, str(error)) from None


def _decoder(unmarked: Iterable[ZipInfo]) -> Callable[[ZipInfo], str]:
    """Where a zip does not say how it stores names, macOS and Linux wrote UTF-8, and Chinese Windows wrote GBK."""
    try:
        as_utf8 = b"/".join(map(_stored_name, unmarked)).decode()
        encoding = "gb18030" if _GBK_READ_AS_UTF8.search(as_utf8) else "utf-8"
    except UnicodeError:
        encoding = "gb18030"
    return lambda info: _stored_name(info).decode(encoding, "replace")


def _stored_name(info: ZipInfo) -> bytes:
    """`zipfile` reads an unmarked name as code page 437, which loses no byte."""
    return info.orig_filename.encode("cp437")


def _tidy(name: str) -> PurePosixPath:
    """Without a drive, a leading slash or any `..`, so that it lies inside the archive."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:|\x00", "", name))
    return PurePosixPath(*([part for part in parts if part not in ("", ".", "..")] or ["unnamed"]))
