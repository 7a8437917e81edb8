"""A file's bytes to the upright, opaque picture of the screen that a user would see, at any size."""

import io
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from fluency.values.causes import Region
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
from fluency.vision.png import decode_png

Pixels = NDArray[Any]

# Taller than any phone, so a capture of a whole page.
LONG_SCREENSHOT = 2.6
# The part of such a page that every phone shows on landing.
FIRST_SCREEN = 16 / 9

_FORMATS = ("JPEG", "GIF", "BMP", "WEBP", "TIFF")
# EXIF orientation to whether rows and columns swap, and then the step along each.
_TURNS = {2: (0, 1, -1), 3: (0, -1, -1), 4: (0, -1, 1), 5: (1, 1, 1), 6: (1, 1, -1), 7: (1, -1, -1), 8: (1, -1, 1)}


@dataclass(frozen=True)
class Screen:
    pixels: Pixels
    """8-bit RGB, reduced."""
    size: tuple[int, int]
    """The width and height that `pixels` stands for, in the upright image's own pixels."""
    all_zero: bool

    def in_picture(self, left: float, top: float, right: float, bottom: float) -> Region:
        """A box in `pixels`, as a region of the original picture."""
        across, down = self.size[0] / self.pixels.shape[1], self.size[1] / self.pixels.shape[0]
        return round(left * across), round(top * down), round((right - left) * across), round((bottom - top) * down)


class Picture:
    """Keeps what it has decoded, so that a closer look costs no second decoding."""

    def __init__(self, source: bytes | Pixels) -> None:
        self._source = source
        self._decoded: tuple[Pixels, tuple[int, int], int] | None = None

    def screen(self, short_side: int) -> Screen:
        """Reduced to no less than `short_side` across. Raises `UnfitError`."""
        # A JPEG is decoded at a fraction of its size, which may be too small for a later look.
        if self._decoded is None or min(self._decoded[0].shape[:2]) < min(short_side, *self._decoded[1]):
            self._decoded = _decode(self._source, short_side)
        return _upright(*self._decoded, short_side)


def decode(source: bytes | Pixels, short_side: int) -> Screen:
    """For a picture that is wanted at one size only."""
    return Picture(source).screen(short_side)


def _decode(source: bytes | Pixels, short_side: int) -> tuple[Pixels, tuple[int, int], int]:
    """The pixels, the full width and height, and the EXIF orientation."""
    if not isinstance(source, bytes):
        refuse_too_many_pixels(source.shape[1], source.shape[0])
        return source, (source.shape[1], source.shape[0]), 1
    if not source.startswith(PNG_SIGNATURE):
        return _decode_other(source, short_side)
    pixels, exif_block = decode_png(source)
    return pixels, (pixels.shape[1], pixels.shape[0]), _orientation(exif_block)


def _upright(pixels: Pixels, size: tuple[int, int], orientation: int, short_side: int) -> Screen:
    swap, down, across = _TURNS.get(orientation, (0, 1, 1))
    pixels = (pixels.swapaxes(0, 1) if swap else pixels)[::down, ::across]
    width, height = size[::-1] if swap else size
    refuse_too_small(width, height)
    if height > LONG_SCREENSHOT * width:
        pixels, height = pixels[: round(pixels.shape[1] * FIRST_SCREEN)], round(width * FIRST_SCREEN)
    small = _reduced_rgb(pixels, short_side)
    all_zero = not small.any() and not np.atleast_3d(pixels)[..., : 3 if pixels.shape[-1] != 2 else 1].any()
    return Screen(small, (width, height), all_zero)


def _decode_other(data: bytes, short_side: int) -> tuple[Pixels, tuple[int, int], int]:
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp":
        # Imported here: it is slow to load, and few captures need it.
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
            as_is = image.mode in ("L", "RGB", "RGBA") or image.mode.startswith("I;16")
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


def _orientation(exif_block: bytes) -> int:
    exif = Image.Exif()
    try:
        exif.load(exif_block)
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
