"""An animated GIF, PNG or WebP is a recording, and so is a TIFF of several pages."""

import hashlib
import io
from collections.abc import Callable, Iterator

import cv2
import numpy as np
from PIL import Image, ImageSequence

from fluency.recordings import damage
from fluency.recordings.playing import Recording, Shown
from fluency.values.frames import UnfitError
from fluency.vision.damage import PNG_SIGNATURE, refuse_too_small

FORMATS = ("GIF", "PNG", "WEBP", "TIFF")
# Browsers show a frame this long where it asks for no time at all. A TIFF's page is given long enough to count.
DEFAULT_FRAME_MS, PAGE_MS = 100, 1000
_SIGNATURES = (b"GIF8", b"RIFF", b"II*\x00", b"MM\x00*")
_GIF_END = b"\x00;"


def is_animation(data: bytes) -> bool:
    # Most screenshots are still PNGs, and this tells so without Pillow.
    if not (data.startswith(_SIGNATURES) or (data.startswith(PNG_SIGNATURE) and b"acTL" in data[: data.find(b"IDAT")])):
        return False
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Exception:  # It is no picture at all, and decoding it as one will say why.
        return False
    try:
        return bool(getattr(image, "is_animated", False)) or _is_cut_gif(data)
    except Exception:  # Something follows the first frame, and it is damaged. Each decoder has its own errors.
        return True


def _is_cut_gif(data: bytes) -> bool:
    """Pillow takes the end of the data for the end of the animation."""
    return data.startswith(b"GIF8") and not data.rstrip(b"\x00\r\n").endswith(_GIF_END)


class Animation(Recording):
    def __init__(self, data: bytes) -> None:
        if _is_cut_gif(data):
            raise UnfitError(damage.CUT_SHORT())
        self._data = data

    def sha256(self) -> str:
        return hashlib.sha256(self._data).hexdigest()

    def frames(self, wanted: Callable[[int, int], bool]) -> Iterator[Shown]:
        start = 0
        try:
            with Image.open(io.BytesIO(self._data), formats=FORMATS) as image:
                count = getattr(image, "n_frames", 1)
                for number, frame in enumerate(ImageSequence.Iterator(image), 1):
                    refuse_too_small(*frame.size)
                    damage.refuse_past_limits(*frame.size, count, start)
                    frame.load()
                    default = PAGE_MS if image.format == "TIFF" else DEFAULT_FRAME_MS
                    end = start + round(frame.info.get("duration") or default)
                    if number == count or wanted(start, end):
                        on_white = Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))
                        yield Shown(start, end, cv2.cvtColor(np.asarray(on_white), cv2.COLOR_RGBA2BGR))
                    start = end
        except UnfitError:
            raise
        except Exception:  # Each of Pillow's decoders has its own errors.
            raise UnfitError(damage.DAMAGED(seconds=damage.seconds(start))) from None
