"""Screenshots and frames of recordings are read again, and made small enough for a page."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from fluency.recordings.pictures import pictures_at
from fluency.sources.frames import frame_at
from fluency.values.frames import UnfitError
from fluency.values.items import CheckItem
from fluency.vision.decoding import Pixels
from fluency.vision.preview import preview

# Each worker holds one decoded screenshot.
WORKERS = 4
MIN_WIDTH = 24
QUALITY = 65


class Wanted(NamedTuple):
    item: CheckItem
    width: int
    share: int
    """This is its part of the page's bytes, relative to the others. With 0 it takes no part, and is never shrunk."""
    at_ms: int | None = None
    """In a recording, this is the time of the frame."""


def source_of(item: CheckItem) -> Hashable:
    """Give a key that is the same for copies of one file."""
    return item.sha256 or item.screenshot


def read_picture(root: Path, item: CheckItem) -> bytes | None:
    """Give the item's screenshot or its deciding frame as a PNG, or None if the file has gone or changed."""
    for _, picture in _pictures(root, item, [item.moment_ms]):
        if isinstance(picture, bytes):
            return picture
        Image.fromarray(picture).save(png := BytesIO(), "PNG", compress_level=1)
        return png.getvalue()
    return None


def small_pictures(
    root: Path, wanted: Sequence[Wanted], budget: int, progress: Callable[[int, int], None] | None = None
) -> Iterator[tuple[Wanted, bytes]]:
    """Make a JPEG of each that can be read, shrunk until they fit `budget` bytes. A file is decoded once."""
    share_bytes = budget / max(1, sum(each.share for each in wanted))
    by_source = defaultdict(list)
    for each in wanted:
        by_source[source_of(each.item)].append(each)
    pool = ThreadPoolExecutor(WORKERS)
    try:
        made = pool.map(lambda group: _from_one_file(root, group, share_bytes), by_source.values())
        for done, pictures in enumerate(made, 1):
            yield from pictures
            if progress:
                progress(done, len(by_source))
    finally:
        pool.shutdown(cancel_futures=True)


def _from_one_file(root: Path, wanted: Sequence[Wanted], share_bytes: float) -> list[tuple[Wanted, bytes]]:
    by_time = defaultdict(list)
    for each in wanted:
        by_time[each.at_ms].append(each)
    made = []
    # Any one of the copies will do.
    for item in {each.item.screenshot: each.item for each in wanted}.values():
        for time, picture in _pictures(root, item, by_time):
            if largest := preview(picture, max(each.width for each in by_time[time])):
                made += _in_each_size(largest, by_time[time], share_bytes)
        if made:
            break
    return made


def _pictures(root: Path, item: CheckItem, times: Iterable[int | None]) -> Iterator[tuple[int | None, bytes | Pixels]]:
    """Yield nothing unless the file is still the one that was judged."""
    if not item.screenshot:
        return
    frame = frame_at(root, item.screenshot)
    with suppress(UnfitError, OSError):
        if item.moment_ms is None:
            data = frame.read()
            if isinstance(data, bytes) and item.sha256 in (None, hashlib.sha256(data).hexdigest()):
                yield None, data
        elif frame.path and frame.path.is_file():
            with frame.path.open("rb") as file:
                unchanged = item.sha256 in (None, hashlib.file_digest(file, "sha256").hexdigest())
            if unchanged:
                yield from pictures_at(frame.path, (time for time in times if time is not None))


def _in_each_size(largest: bytes, wanted: Sequence[Wanted], share_bytes: float) -> list[tuple[Wanted, bytes]]:
    @cache
    def fitted(width: int, share: int) -> bytes | None:
        jpeg, limit = _narrowed(largest, width), share * share_bytes or math.inf
        while len(jpeg) > limit:
            if width <= MIN_WIDTH:
                return None
            width = max(MIN_WIDTH, int(width * min(0.9, math.sqrt(limit / len(jpeg)))))
            jpeg = _narrowed(largest, width)
        return jpeg

    return [(each, jpeg) for each in wanted if (jpeg := fitted(each.width, each.share))]


def _narrowed(jpeg: bytes, width: int) -> bytes:
    """Start from the largest JPEG, which spares decoding the screenshot again."""
    with Image.open(BytesIO(jpeg)) as image:
        if image.width <= width:
            return jpeg
        image.thumbnail((width, math.ceil(image.height * width / image.width)), reducing_gap=1)
        image.save(smaller := BytesIO(), "JPEG", quality=QUALITY, optimize=True)
    return smaller.getvalue()
