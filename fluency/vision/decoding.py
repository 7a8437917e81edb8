"""Decodes a file's bytes into the upright, opaque picture of the screen that a user would see, at any size."""

import io
import logging
import math
import struct
from dataclasses import dataclass
from typing import Any

import cv2
import imagecodecs
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from fluency.values.boxes import Box
from fluency.values.frames import UnfitError
from fluency.vision.damage import (
    DAMAGED,
    MAX_MEGAPIXELS,
    PNG_SIGNATURE,
    TOO_MANY_PIXELS,
    TRUNCATED,
    diagnose,
    refuse_too_many_pixels,
    refuse_too_small,
)

Pixels = NDArray[Any]

# No phone is this tall, so such a picture is a capture of a whole page.
LONG_SCREENSHOT = 2.6
# Every phone shows this much of such a page on landing.
FIRST_SCREEN = 16 / 9

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
# Every PNG ends with this chunk, and its header gives the width, the height and the bits of a sample here.
_PNG_END, _PNG_SIZE_AT = b"IEND\xaeB`\x82", 16
# No phone screen is larger. A larger 16-bit PNG goes to Pillow, which keeps only 8 of the bits.
_MOST_DEEP_PIXELS = 6_000_000
# Each EXIF orientation says whether rows and columns swap, and then the step along each.
_TURNS = {2: (0, 1, -1), 3: (0, -1, -1), 4: (0, -1, 1), 5: (1, 1, 1), 6: (1, 1, -1), 7: (1, -1, -1), 8: (1, -1, 1)}

# libpng warns of sound files, such as an interlaced one, or one with an old colour profile.
logging.getLogger("imagecodecs").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Placement:
    """Where a screen lies in its picture."""

    region: Box
    turns: int = 0
    """So many anticlockwise quarter turns make it upright: 0, 1 or 3."""


@dataclass(frozen=True)
class Screen:
    pixels: Pixels
    """They are 8-bit RGB, reduced and upright."""
    place: Placement
    all_zero: bool

    @property
    def size(self) -> tuple[int, int]:
        """These are the width and height that `pixels` stands for, in the picture's own pixels."""
        width, height = int(self.place.region.width), int(self.place.region.height)
        return (height, width) if self.place.turns else (width, height)

    def in_picture(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Convert a box in `pixels` to a region of the original picture."""
        rows, columns = self.pixels.shape[:2]
        left, top, right, bottom = left / columns, top / rows, right / columns, bottom / rows
        for _ in range(self.place.turns):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return Box.between(left, top, right, bottom).placed_in(self.place.region).rounded()


class Picture:
    """It keeps what it has decoded, so that a closer look costs no second decoding."""

    def __init__(self, source: bytes | Pixels) -> None:
        self._source = source
        self._decoded: tuple[Pixels, tuple[int, int]] | None = None

    def screen(self, short_side: int, place: Placement | None = None) -> Screen:
        """Return the picture or a place in it, no less than `short_side` across, or raise `UnfitError`."""
        pixels, (width, height) = self._decoded or self._decode(short_side)
        place = place or Placement(Box(0, 0, width, height))
        *_, across, down = place.region
        # A JPEG is decoded at a fraction of its size, which may be too small for a later look.
        if pixels.shape[1] / width < min(1, short_side / min(across, down)):
            pixels, _ = self._decode(math.ceil(short_side * min(width, height) / min(across, down)))
        scale = pixels.shape[1] / width
        pixels = pixels[place.region.scaled(scale, scale).slices]
        small = np.ascontiguousarray(np.rot90(_reduced_rgb(pixels, short_side), place.turns))
        all_zero = not small.any() and not np.atleast_3d(pixels)[..., : 3 if pixels.shape[-1] != 2 else 1].any()
        return Screen(small, place, all_zero)

    def _decode(self, short_side: int) -> tuple[Pixels, tuple[int, int]]:
        self._decoded = _first_screen(*_decode(self._source, short_side))
        return self._decoded


def decode(source: bytes | Pixels, short_side: int) -> Screen:
    """Decode a picture that is wanted at one size only."""
    return Picture(source).screen(short_side)


def resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    if 2 * min(size) <= min(pixels.shape[:2]) < 4 * min(size):
        # Halving is several times faster than any other reduction, and this step to it loses nothing that is kept.
        pixels = cv2.resize(pixels, (2 * size[0], 2 * size[1]))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _decode(source: bytes | Pixels, short_side: int) -> tuple[Pixels, tuple[int, int], int]:
    """Return the pixels, the full width and height, and the EXIF orientation."""
    if not isinstance(source, bytes):
        refuse_too_many_pixels(source.shape[1], source.shape[0])
        return source, (source.shape[1], source.shape[0]), 1
    return (_decode_png if source.startswith(PNG_SIGNATURE) else _decode_other)(source, short_side)


def _decode_png(data: bytes, short_side: int) -> tuple[Pixels, tuple[int, int], int]:
    """`imagecodecs` takes half of Pillow's time."""
    if data.rfind(_PNG_END) < 0:
        raise UnfitError(TRUNCATED())
    try:
        width, height, bits = struct.unpack_from(">IIB", data, _PNG_SIZE_AT)
        refuse_too_many_pixels(width, height)
        if bits == 16 and width * height > _MOST_DEEP_PIXELS:
            return _decode_other(data, short_side)
        return imagecodecs.png_decode(data), (width, height), _png_orientation(data)
    except (ValueError, RuntimeError, struct.error):
        raise UnfitError(DAMAGED()) from None


def _first_screen(pixels: Pixels, size: tuple[int, int], orientation: int) -> tuple[Pixels, tuple[int, int]]:
    """Turn it upright by its EXIF, and cut off what a long screenshot holds below its first screen."""
    swap, down, across = _TURNS.get(orientation, (0, 1, 1))
    pixels = (pixels.swapaxes(0, 1) if swap else pixels)[::down, ::across]
    width, height = size[::-1] if swap else size
    refuse_too_small(width, height)
    if height > LONG_SCREENSHOT * width:
        pixels, height = pixels[: round(pixels.shape[1] * FIRST_SCREEN)], round(width * FIRST_SCREEN)
    return pixels, (width, height)


def _decode_other(data: bytes, short_side: int) -> tuple[Pixels, tuple[int, int], int]:
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp":
        # This is imported here, since it is slow to load, and few captures need it.
        from pi_heif import register_heif_opener

        register_heif_opener(thumbnails=False)
        formats = ("HEIF", "AVIF")
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            refuse_too_many_pixels(*image.size)
            size = image.size
            image.draft(None, (2 * short_side, 2 * short_side))
            image.load()
            # Pillow turns a TIFF upright as it loads it.
            size = image.size if image.format == "TIFF" else size
            # Pillow's own conversion would clip 16-bit grey to white.
            plain = image.mode in ("L", "RGB", "RGBA") and "transparency" not in image.info
            as_is = plain or image.mode.startswith("I;16")
            pixels = np.asarray(image if as_is else image.convert("RGBA"))
            return pixels, size, image.getexif().get(ExifTags.Base.Orientation, 1)
    except UnfitError:
        raise
    except UnidentifiedImageError:
        raise UnfitError(diagnose(data)()) from None
    except Image.DecompressionBombError:
        raise UnfitError(TOO_MANY_PIXELS(limit=MAX_MEGAPIXELS)) from None
    except Exception as error:  # Each of Pillow's decoders has its own errors.
        raise UnfitError(TRUNCATED() if "truncated" in str(error).lower() else DAMAGED()) from None


def _png_orientation(data: bytes) -> int:
    if b"eXIf" not in data:
        return 1
    exif = Image.Exif()
    try:
        # `getexif` would decode the pixels a second time.
        with Image.open(io.BytesIO(data), formats=("PNG",)) as image:
            exif.load(image.info.get("exif", b""))
        return int(exif.get(ExifTags.Base.Orientation, 1))
    except Exception:  # A viewer ignores broken metadata too.
        return 1


def _reduced_rgb(pixels: Pixels, short_side: int) -> Pixels:
    if pixels.itemsize == 2:
        pixels = cv2.convertScaleAbs(pixels.astype(np.uint16, copy=False), alpha=1 / 257)
    if pixels.ndim == 2:
        return cv2.cvtColor(_halved(pixels, short_side), cv2.COLOR_GRAY2RGB)
    if pixels.shape[2] == 2:
        pixels = pixels[..., [0, 0, 0, 1]]
    small = _halved(pixels, short_side)
    if pixels.shape[2] == 3:
        return small
    # A frame-buffer grab leaves alpha zero everywhere, and means nothing by it.
    if small[..., 3].min() == 255 or not pixels[..., 3].any():
        return cv2.cvtColor(small, cv2.COLOR_RGBA2RGB)
    # A view's snapshot has no background of its own, and WeChat shows it on white.
    small = _halved(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), short_side)
    return cv2.add(small[..., :3], cv2.cvtColor(255 - small[..., 3], cv2.COLOR_GRAY2RGB))


def _halved(pixels: Pixels, short_side: int) -> Pixels:
    """OpenCV halves several times faster than it reduces by any other factor."""
    while min(pixels.shape[:2]) >= 3 * short_side:
        height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
        pixels = cv2.resize(pixels[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(pixels)
