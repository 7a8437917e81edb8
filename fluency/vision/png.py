"""PNG decoding, which is most of the time that a check takes.

libdeflate inflates faster than libpng's zlib, and about half of a screenshot's rows only repeat the row above. So
libpng is handed the other rows alone, uncompressed. The pixels are the same as from the file itself.
"""

import struct
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

import imagecodecs
import numpy as np
from numpy.typing import NDArray

from fluency.values.frames import UnfitError
from fluency.vision.damage import DAMAGED, PNG_SIGNATURE, TRUNCATED, refuse_too_many_pixels

# imagecodecs takes any buffer, though its annotations name only bytes.
_Buffer = Any
_SAMPLES_BY_COLOUR_TYPE = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# Up and Paeth: with nothing to add, either one repeats the row above.
_FILTERS_FROM_ABOVE = (2, 4)
# The rows are held about four times over. This is a 16-bit picture of the largest phone screen.
_MOST_BYTES = 48_000_000
_NEEDED = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"eXIf")


def decode_png(data: bytes) -> tuple[NDArray[np.uint8 | np.uint16], bytes] | None:
    """The pixels, in 1 to 4 channels of 8 or 16 bits, and the file's EXIF block.

    None for a sound file that is interlaced or very large, which is left to Pillow.
    """
    chunks = _read_chunks(data)
    exif = bytes(chunks.pop(b"eXIf", b""))
    try:
        width, height, depth, colour_type, _, _, interlaced = struct.unpack(">II5B", chunks[b"IHDR"])
        refuse_too_many_pixels(width, height)
        row_bytes = 1 + (width * depth * _SAMPLES_BY_COLOUR_TYPE[colour_type] + 7) // 8
        if not width or not height:
            raise UnfitError(DAMAGED())
        if interlaced or height * row_bytes > _MOST_BYTES:
            return None
        # With room for the spare bytes that some encoders leave.
        rows = _through(imagecodecs.deflate_decode, chunks.pop(b"IDAT"), (height + 8) * row_bytes)
        rows = rows[: height * row_bytes].reshape(height, row_bytes)
        new = ~np.isin(rows[:, 0], _FILTERS_FROM_ABOVE) | (rows[:, 1:].max(axis=1) > 0)
        new[0] = True
        rows = rows[new]
        struct.pack_into(">I", chunks[b"IHDR"], 4, len(rows))
        return _unfiltered(chunks, rows).take(new.cumsum() - 1, axis=0), exif
    except (KeyError, IndexError, ValueError, RuntimeError, struct.error):
        raise UnfitError(DAMAGED()) from None


def _unfiltered(chunks: dict[bytes, bytearray], rows: NDArray[np.uint8]) -> NDArray[np.uint8 | np.uint16]:
    stored = _through(partial(imagecodecs.deflate_encode, level=0), rows.ravel(), rows.size + rows.size // 100 + 64)
    parts = [part for chunk in (*chunks.items(), (b"IDAT", stored), (b"IEND", b"")) for part in _framed(*chunk)]
    file: _Buffer = np.concatenate([np.frombuffer(part, np.uint8) for part in (PNG_SIGNATURE, *parts)])
    return imagecodecs.png_decode(file)


def _through(codec: Callable[..., Any], data: _Buffer, most: int) -> NDArray[np.uint8]:
    # Into numpy's memory, which asks for huge pages: faulting small ones in takes longer than inflating.
    return np.frombuffer(codec(data, out=np.empty(most, np.uint8)), np.uint8)


def _read_chunks(data: bytes) -> dict[bytes, bytearray]:
    chunks: dict[bytes, bytearray] = {}
    view, start = memoryview(data), len(PNG_SIGNATURE)
    while start + 12 <= len(data):
        length, name = struct.unpack_from(">I4s", data, start)
        end = start + 8 + length
        if name == b"IEND":
            return chunks
        if end + 4 > len(data) or not name.isalpha():
            break
        if name in _NEEDED:
            if zlib.crc32(view[start + 4 : end]) != int.from_bytes(view[end : end + 4]):
                raise UnfitError(DAMAGED())
            chunks.setdefault(name, bytearray()).extend(view[start + 8 : end])
        start = end + 4
    raise UnfitError(DAMAGED() if b"IEND\xaeB`\x82" in data else TRUNCATED())


def _framed(name: bytes, body: _Buffer) -> tuple[bytes, _Buffer, bytes]:
    return len(body).to_bytes(4) + name, body, imagecodecs.deflate_crc32(body, zlib.crc32(name)).to_bytes(4)
