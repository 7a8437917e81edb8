"""Screenshots made small enough for a page."""

import hashlib
import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from fluency.values.items import CheckItem
from fluency.vision.preview import preview

# Above any file that can be judged.
MAX_FILE_BYTES = 256 * 2**20
# Each holds one decoded screenshot.
WORKERS = 4
MIN_WIDTH = 24


class Wanted(NamedTuple):
    item: CheckItem
    width: int
    share: int
    """Its part of the page's bytes, relative to the others."""


def read_picture(root: Path, item: CheckItem) -> bytes | None:
    """The item's screenshot, unless the file has gone or is no longer the one that was judged."""
    if not item.screenshot:
        return None
    path = root / item.screenshot
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            return None
        data = path.read_bytes()
    except (OSError, ValueError):
        return None
    return data if item.sha256 in (None, hashlib.sha256(data).hexdigest()) else None


def small_pictures(
    root: Path, wanted: Sequence[Wanted], budget: int, progress: Callable[[int, int], None] | None = None
) -> list[bytes | None]:
    """A JPEG for each, shrunk until together they fit `budget` bytes."""
    shares = sum(each.share for each in wanted)
    pictures: list[bytes | None] = []
    pool = ThreadPoolExecutor(WORKERS)
    try:
        for picture in pool.map(lambda each: _fitted(root, each, budget * each.share // shares), wanted):
            pictures.append(picture)
            if progress:
                progress(len(pictures), len(wanted))
    finally:
        pool.shutdown(cancel_futures=True)
    return pictures


def _fitted(root: Path, wanted: Wanted, limit: int) -> bytes | None:
    data, width = read_picture(root, wanted.item), wanted.width
    first = jpeg = preview(data, width) if data else None
    while first and jpeg and len(jpeg) > limit:
        if width <= MIN_WIDTH:
            return None
        width = max(MIN_WIDTH, int(width * min(0.9, math.sqrt(limit / len(jpeg)))))
        jpeg = _narrowed(first, width)
    return jpeg


def _narrowed(jpeg: bytes, width: int) -> bytes:
    """From the first small picture, which spares decoding the screenshot again."""
    with Image.open(BytesIO(jpeg)) as image:
        image.thumbnail((width, image.height))
        image.save(smaller := BytesIO(), "JPEG", quality=60, optimize=True)
    return smaller.getvalue()
