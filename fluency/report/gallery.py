"""The pictures of report.html.

The page is rendered twice. The first time, the gallery notes each picture that the page asks for. It then makes them
all within the bytes that the text has left, and the second time it answers with their addresses.
"""

from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from fluency.report.assets import PICTURE_SUFFIX, Assets
from fluency.report.pictures import Wanted, small_pictures, source_of
from fluency.values.items import CheckItem

# Twice the width at which each is shown, for dense screens.
CARD_WIDTH, TILE_WIDTH, FRAME_WIDTH = 300, 200, 160
# A phone's smallest print is legible at this short side. A picture on its side is wider, up to the limit.
READABLE_SIDE, MAX_READABLE_WIDTH = 720, 1600
# However many fail, the first cards keep sharp pictures.
SHARP_CARDS, SHARP_SHARE, CARD_SHARE = 60, 12, 2
# A picture costs a second decoding, and nobody scrolls through thousands of passes.
PASSING_TILES = 300
# A film strip costs a second decoding of the whole recording.
FILMS, FRAMES = 50, 8


class Viewer(NamedTuple):
    """One enlarged picture. Failures that have the same picture and region share it."""

    anchor: str
    item: CheckItem
    address: str


class Gallery:
    def __init__(self) -> None:
        self._wanted: list[Wanted] = []
        self._addresses: dict[Hashable, str] | None = None
        self._viewers: dict[Hashable, Viewer] = {}
        self._cards: set[str] = set()
        self._passes: set[str] = set()
        self._films: set[str] = set()

    def card(self, item: CheckItem) -> str | None:
        share = SHARP_SHARE if _has_room(self._cards, item, SHARP_CARDS) else CARD_SHARE
        return self._address(Wanted(item, CARD_WIDTH, share, item.moment_ms))

    def tile(self, item: CheckItem) -> str | None:
        if item.status == "passed" and not _has_room(self._passes, item, PASSING_TILES):
            return None
        return self._address(Wanted(item, TILE_WIDTH, 1, item.moment_ms))

    def film(self, item: CheckItem) -> list[tuple[int, str]]:
        """The time and the address of the middle frame of each equal part, so that they line up with the timeline."""
        if not item.timeline or not _has_room(self._films, item, FILMS):
            return []
        length = item.timeline[-1].end_ms
        times = dict.fromkeys(round(length * (part + 0.5) / FRAMES) for part in range(FRAMES))
        return [(time, address) for time in times if (address := self._address(Wanted(item, FRAME_WIDTH, 1, time)))]

    def enlarged(self, item: CheckItem) -> str | None:
        """The anchor of the item's viewer."""
        key = source_of(item), item.moment_ms, item.region
        if key not in self._viewers:
            across, down = item.size or (1, 1)
            width = min(MAX_READABLE_WIDTH, max(READABLE_SIDE, READABLE_SIDE * across // down))
            if not (address := self._address(Wanted(item, width, 0, item.moment_ms))):
                return None
            self._viewers[key] = Viewer(f"picture-{len(self._viewers) + 1}", item, address)
        return self._viewers[key].anchor

    def viewers(self) -> list[Viewer]:
        return list(self._viewers.values())

    def make(self, root: Path, assets: Assets, budget: int) -> None:
        """Enlarged pictures are never shrunk. They get half of `budget`, and the rest become files beside the page."""
        room = budget // 2
        self._addresses, self._viewers = {}, {}
        cards_first = sorted(self._wanted, key=lambda each: -each.share)
        for each, jpeg in small_pictures(root, cards_first, budget - room, assets.progress):
            if each.share == 0:
                room -= len(jpeg)
            inside = each.share > 0 or room >= 0
            self._addresses[_key(each)] = assets.picture(jpeg) if inside else assets.file(jpeg, PICTURE_SUFFIX)

    def _address(self, wanted: Wanted) -> str | None:
        if not wanted.item.screenshot:
            return None
        if self._addresses is not None:
            return self._addresses.get(_key(wanted))
        self._wanted.append(wanted)
        return "to be made"


def _key(wanted: Wanted) -> Hashable:
    return wanted.item.id, *wanted[1:]


def _has_room(taken: set[str], item: CheckItem, limit: int) -> bool:
    """Whether the item is among the first `limit` to ask. Asking again gives the same answer."""
    if len(taken) < limit:
        taken.add(item.id)
    return item.id in taken
