"""PNG decoding, which is most of the time that a check takes.

Two thirds of libpng's time goes on zlib. Inflating with libdeflate first, and handing libpng the same
picture uncompressed, gives the same pixels in well under the time.
"""

import struct
import zlib

import imagecodecs
import numpy as np
from numpy.typing import NDArray

from fluency.vision.damage import PNG_SIGNATURE, UnfitError, refuse_too_many_pixels

_SAMPLES_BY_COLOUR_TYPE = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_NEEDED = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"eXIf")


def decode_png(data: bytes) -> tuple[NDArray[np.uint8 | np.uint16], bytes]:
    """The pixels, in 1 to 4 channels of 8 or 16 bits, and the file's EXIF block."""
    chunks = _read_chunks(data)
    exif = bytes(chunks.pop(b"eXIf", b""))
    try:
        width, height, depth, colour_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
        refuse_too_many_pixels(width, height)
        # Each row has a filter byte, and interlacing nearly doubles the rows.
        most = (height + 8) * (width * depth * _SAMPLES_BY_COLOUR_TYPE[colour_type] // 8 + 8)
        stored = imagecodecs.deflate_encode(imagecodecs.deflate_decode(chunks.pop(b"IDAT"), out=most), level=0)
        parts = [part for chunk in (*chunks.items(), (b"IDAT", stored), (b"IEND", b"")) for part in _framed(*chunk)]
        uncompressed = b"".join([PNG_SIGNATURE, *parts])
        del stored, parts
        return imagecodecs.png_decode(uncompressed), exif
    except (KeyError, ValueError, RuntimeError, struct.error):
        raise UnfitError("damaged") from None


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
                raise UnfitError("damaged")
            chunks.setdefault(name, bytearray()).extend(view[start + 8 : end])
        start = end + 4
    raise UnfitError("damaged" if b"IEND\xaeB`\x82" in data else "truncated")


def _framed(name: bytes, body: bytes | bytearray) -> tuple[bytes, bytes | bytearray, bytes]:
    return len(body).to_bytes(4) + name, body, imagecodecs.deflate_crc32(body, zlib.crc32(name)).to_bytes(4)
