"""Small pictures for reports and the review page."""

import cv2

from fluency.values.frames import UnfitError
from fluency.vision.decoding import Pixels, decode

_QUALITY = 70


def preview(data: bytes | Pixels, width: int) -> bytes | None:
    """Return a JPEG of the part that is judged, at most `width` across, or None if the file cannot be read."""
    try:
        screen = decode(data, width)
    except UnfitError:
        return None
    width = min(width, screen.size[0])
    size = (width, max(1, round(width * screen.size[1] / screen.size[0])))
    pixels = cv2.cvtColor(cv2.resize(screen.pixels, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2BGR)
    _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1])
    return jpeg.tobytes()
