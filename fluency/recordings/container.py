"""Whether a file is a whole MP4 or Matroska container.

FFmpeg cannot be asked: it plays a cut file as far as it goes, and it follows a playlist to the files that it names.
MediaInfo cannot either: it calls a browser's whole WebM truncated, and an MP4 to which the phone added notes.
"""

import os
from typing import BinaryIO

from fluency.recordings.damage import CUT_SHORT, MAX_FRAMES, NOT_A_RECORDING
from fluency.values.frames import UnfitError
from fluency.vision.damage import EMPTY_FILE, LFS_POINTER, diagnose

# An MP4 or MOV file is a row of boxes, each headed by its size and a name. `moov` is the index.
_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"free", b"wide", b"skip")
_NEEDED_BOXES = (b"moov", b"moof", b"mdat")
# A WebM or Matroska file is a tree of elements, each headed by its id and its size.
_MATROSKA = b"\x1a\x45\xdf\xa3"
_SEGMENT = b"\x18\x53\x80\x67"
# This counts pictures and sound together. A file with more parts is past the limit on frames, which is checked later.
_MAX_PARTS = 2 * MAX_FRAMES


def refuse_unless_whole(file: BinaryIO) -> None:
    length = file.seek(0, os.SEEK_END)
    head = _bytes_at(file, 0, 64)
    if head.startswith(_MATROSKA):
        whole = _elements_are_whole(file, length)
    # No text begins with a box's size, whose first byte is small.
    elif head[4:8] in _FIRST_BOXES and (head[0] == 0 or head[4:8] == b"mdat"):
        whole = _boxes_are_whole(file, length)
    else:
        cause = diagnose(head)
        raise UnfitError(cause() if cause in (EMPTY_FILE, LFS_POINTER) else NOT_A_RECORDING())
    if not whole:
        raise UnfitError(CUT_SHORT())
    file.seek(0)


def _boxes_are_whole(file: BinaryIO, length: int) -> bool:
    start, has_index = 0, False
    for _ in range(_MAX_PARTS):
        header = _bytes_at(file, start, 16)
        size, name = int.from_bytes(header[:4]), header[4:8]
        # A size of 1 means that a longer one follows, and 0 that the box runs to the end of the file.
        size = int.from_bytes(header[8:]) if size == 1 else size or length - start
        if start + size > length or size < 8:
            # Some phones append notes of their own, which are no box.
            return has_index and name not in _NEEDED_BOXES
        has_index |= name == b"moov"
        start += size
    return has_index


def _elements_are_whole(file: BinaryIO, length: int) -> bool:
    start = 0
    for _ in range(_MAX_PARTS):
        if start >= length:
            break
        header = _bytes_at(file, start, 12)
        id_length = _number_length(header)
        size_length = _number_length(header[id_length:])
        if len(header) < id_length + size_length:
            return False
        unknown = 2 ** (7 * size_length) - 1
        size = int.from_bytes(header[id_length : id_length + size_length]) & unknown
        start += id_length + size_length
        # The segment holds all else, so its children are walked. So are those of an element whose size is unknown,
        # as a live recorder such as a browser's leaves it.
        if size != unknown and header.startswith(_SEGMENT) and start + size <= length:
            length = start + size
        elif size != unknown:
            start += size
    return start <= length


def _number_length(data: bytes) -> int:
    """Matroska gives a number's length in bytes by the zero bits that it begins with."""
    return 9 - int.from_bytes(data[:1]).bit_length()


def _bytes_at(file: BinaryIO, start: int, count: int) -> bytes:
    file.seek(start)
    return file.read(count)
