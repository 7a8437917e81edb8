"""The fixed ways in which a screenshot is shown to the model when it is calibrated or measured."""

import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

from fluency.values.frames import Frame
from fluency.values.options import Depth, Options
from fluency.values.run import Shot, Turn
from fluency.vision.classifier import Classifier
from fluency.vision.decoding import Pixels
from fluency.vision.observation import Observation


def observed(picture: bytes | Pixels, classifier: Classifier, depth: Depth = "thorough") -> Observation:
    """Shows a picture as `fluency check` would see it, with other models than the shipped ones."""
    return Observation(Shot("", frame=Frame.of(picture)), Turn(), Options(depth=depth), classifier)


def as_saved(path: Path) -> bytes:
    return path.read_bytes()


def in_bezel(path: Path) -> bytes:
    """Adds a dark, round-cornered rim of 4% of the width, on a white margin of 3%."""
    screen = Image.open(path).convert("RGB")
    rim, margin, radius = (round(share * screen.width) for share in (0.04, 0.03, 0.09))
    inset = rim + margin
    framed = Image.new("RGB", (screen.width + 2 * inset, screen.height + 2 * inset), "white")
    body = (margin, margin, framed.width - margin - 1, framed.height - margin - 1)
    ImageDraw.Draw(framed).rounded_rectangle(body, radius + rim, fill=(24, 24, 26))
    glass = Image.new("L", screen.size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, screen.width - 1, screen.height - 1), radius, fill=255)
    framed.paste(screen, (inset, inset), glass)
    return _saved(framed, "BMP")


def cropped(path: Path) -> bytes:
    """Cuts off the bars, which are the top 10% and the bottom 8%."""
    screen = Image.open(path).convert("RGB")
    return _saved(screen.crop((0, round(0.1 * screen.height), screen.width, round(0.92 * screen.height))), "BMP")


def jpeg_quality_10(path: Path) -> bytes:
    return _saved(Image.open(path).convert("RGB"), "JPEG", quality=10)


def between_bars(path: Path) -> bytes:
    """A foldable shows a phone's app in the middle of a black display of 13:11."""
    screen = Image.open(path).convert("RGB")
    display = Image.new("RGB", (round(screen.height * 13 / 11), screen.height))
    display.paste(screen, ((display.width - screen.width) // 2, 0))
    return _saved(display, "JPEG", quality=90)


View = Callable[[Path], bytes]
VIEWS: tuple[View, ...] = (as_saved, in_bezel, cropped, jpeg_quality_10, between_bars)


def _saved(image: Image.Image, format: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()
