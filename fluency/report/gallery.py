"""The gallery makes the pictures of report.html.

The page is rendered twice. The first time, the gallery notes each picture that the page asks for. It then makes them
all within the bytes that the text has left, and the second time it answers with their addresses.
"""

from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from fluency.report.assets import PICTURE_SUFFIX, Assets
from fluency.report.pictures import Wanted, small_pictures, source_of
from fluency.values.items import CheckItem
from fluency.values.verdict import Stretch

# Each is made at twice the width at which it is shown, for dense screens.
CARD_WIDTH, TILE_WIDTH, FRAME_WIDTH = 300, 200, 160
# A phone's smallest print is legible at this short side. A picture on its side is wider, up to the limit.
READABLE_SIDE, MAX_READABLE_WIDTH = 720, 1600
# However many fail, the first cards keep sharp pictures.
SHARP_CARDS, SHARP_SHARE, CARD_SHARE = 60, 12, 2
# A picture costs a second decoding, and nobody scrolls through thousands of passes.
PASSING_TILES, PASS_SHARE = 300, 6
# A film strip costs a second decoding of the whole recording.
FILMS, FRAMES = 50, 12


class Viewer(NamedTuple):
    """A viewer shows one enlarged picture. Items that have the same picture and region share it."""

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

    def film(self, item: CheckItem) -> list[tuple[Stretch, str | None]]:
        """Pair each stretch of the timeline with a frame from it. Where there are too many, the longest faults stay."""
        chosen = sorted(item.timeline or (), key=lambda s: (s.verdict == "ok", s.start_ms - s.end_ms))[:FRAMES]
        pictured = _has_room(self._films, item, FILMS)
        film = []
        for stretch in sorted(chosen, key=lambda each: each.start_ms):
            decided = item.moment_ms is not None and stretch.start_ms <= item.moment_ms < stretch.end_ms
            time = item.moment_ms if decided else (stretch.start_ms + stretch.end_ms) // 2
            film.append((stretch, self._address(Wanted(item, FRAME_WIDTH, 1, time)) if pictured else None))
        return film

    def enlarged(self, item: CheckItem) -> str | None:
        """Give the id of the item's viewer. A plain pass may shrink to fit, and any other picture never does."""
        share = PASS_SHARE if item.status == "passed" and not item.doubtful else 0
        key = source_of(item), item.moment_ms, item.region, share
        if key not in self._viewers:
            across, down = item.size or (1, 1)
            width = min(MAX_READABLE_WIDTH, max(READABLE_SIDE, READABLE_SIDE * across // down))
            if not (address := self._address(Wanted(item, width, share, item.moment_ms))):
                return None
            self._viewers[key] = Viewer(f"picture-{len(self._viewers) + 1}", item, address)
        return self._viewers[key].anchor

    def viewers(self) -> list[Viewer]:
        return list(self._viewers.values())

    def make(self, root: Path, assets: Assets, budget: int) -> None:
        """Pictures that never shrink get half of `budget`, and those that do not fit become files beside the page."""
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
    """Tell whether the item is among the first `limit` to ask. Asking again gives the same answer."""
    if len(taken) < limit:
        taken.add(item.id)
    return item.id in taken
