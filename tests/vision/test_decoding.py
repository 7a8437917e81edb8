import io
import struct
import tracemalloc
import zlib

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from fluency.vision.decoding import decode
from fluency.vision.preview import preview
from tests.judging import judge_bytes


def png_of(width, height, colour_type, filtered, interlaced=False, depth=8):
    header = struct.pack(">II5B", width, height, depth, colour_type, 0, 0, interlaced)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(filtered), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)


def distance(data, image):
    """The mean difference between what is judged and the picture that was meant."""
    screen = decode(data, 160)
    assert screen.size == image.size
    got = cv2.resize(screen.pixels, (80, 160), interpolation=cv2.INTER_AREA)
    meant = cv2.resize(np.asarray(image.convert("RGB")), (80, 160), interpolation=cv2.INTER_AREA)
    return cv2.absdiff(got, meant).mean()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "AVIF", "BMP", "GIF", "TIFF"])
def test_every_format_gives_the_same_picture(page, saved, format):
    image = page("blocked/dialog")
    assert distance(saved(image, format), image) < 2


@pytest.mark.parametrize(
    ("mode", "format"),
    [("L", "PNG"), ("LA", "PNG"), ("P", "PNG"), ("1", "PNG"), ("RGBA", "PNG"), ("CMYK", "JPEG"), ("L", "JPEG")],
)
def test_every_colour_mode_gives_the_same_picture(page, saved, mode, format):
    image = page("ok/menu").convert(mode)
    assert distance(saved(image, format), image) < 2


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_16_bits_are_scaled_and_not_clipped(page, mode, suffix):
    image = page("blocked/dialog").convert(mode)
    deep = np.asarray(image).astype(np.uint16) * 257
    _, data = cv2.imencode(suffix, deep[..., ::-1] if mode == "RGB" else deep)
    assert distance(data.tobytes(), image) < 1


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_alpha_that_is_zero_everywhere_is_ignored(page, saved, format):
    grab = page("ok/menu")
    grab.putalpha(0)
    assert distance(saved(grab, format), page("ok/menu")) < 1


@pytest.mark.parametrize("format", ["PNG", "WEBP"])
def test_a_transparent_background_is_white(page, saved, format):
    pixels = np.array(page("ok/paid").convert("RGBA"))
    pixels[(pixels == 255).all(axis=2)] = 0
    assert distance(saved(Image.fromarray(pixels), format, lossless=True), page("ok/paid")) < 1


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(page, saved, format, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(page("blocked/sheet").resize((200, 400)), format, exif=exif)
    assert distance(data, ImageOps.exif_transpose(Image.open(io.BytesIO(data)))) < 1


@pytest.mark.parametrize(("first", "rest"), [("blank/white", "ok/menu"), ("ok/menu", "blocked/dialog")])
def test_a_long_screenshot_is_judged_on_its_first_screen(page, saved, first, rest):
    long = Image.fromarray(np.vstack([page(first), page(rest), page(rest)]))
    verdict = judge_bytes(saved(long))
    assert (verdict.label, verdict.size) == (first.split("/")[0], (375, 667))


def test_a_preview_shows_the_judged_part_and_is_never_enlarged(page, saved):
    data = saved(page("ok/menu"))
    assert Image.open(io.BytesIO(preview(data, 150))).size == (150, 325)
    assert Image.open(io.BytesIO(preview(data, 900))).size == (375, 812)
    assert preview(b"nothing", 150) is None


@pytest.mark.parametrize(("width", "height"), [(160, 240), (243, 165)])
def test_an_interlaced_png_gives_the_same_pixels_and_no_warning(width, height, capfd, caplog):
    pixels = np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)
    adam7 = ((0, 8, 0, 8), (0, 8, 4, 8), (4, 8, 0, 4), (0, 4, 2, 4), (2, 4, 0, 2), (0, 2, 1, 2), (1, 2, 0, 1))
    rows = (row for top, down, left, across in adam7 for row in pixels[top::down, left::across] if row.size)
    data = png_of(width, height, 2, b"".join(b"\0" + row.tobytes() for row in rows), interlaced=True)
    assert np.array_equal(decode(data, 400).pixels, pixels)
    assert (capfd.readouterr().err, caplog.text) == ("", "")


@pytest.mark.parametrize(("width", "height"), [(375, 0), (0, 812), (0, 0)])
def test_a_png_with_no_rows_or_no_columns_is_excluded(width, height):
    assert judge_bytes(png_of(width, height, 2, b"")).cause == "damaged"


def test_a_large_16_bit_png_is_never_held_at_16_bits():
    side = 2600
    data = png_of(side, side, 6, (b"\0" + b"\x80\x80\x40\x40\x20\x20\xff\xff" * side) * side, depth=16)
    tracemalloc.start()
    try:
        assert decode(data, 160).pixels[0, 0].tolist() == [128, 64, 32]
        assert tracemalloc.get_traced_memory()[1] < 1.1 * 8 * side * side
    finally:
        tracemalloc.stop()
