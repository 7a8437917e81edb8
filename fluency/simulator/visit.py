"""One page turn in the simulator: open the card, and watch the page on its own clock."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from fluency.capture.recorder import Sighting
from fluency.capture.waiting import Clock, Frame, Impression, Look, watch
from fluency.settings.capture import CaptureSettings
from fluency.simulator.tab import Tab

Step = Callable[..., Awaitable[Any]]
"""Calls a method of the runtime's session until it gives an answer."""

# A phone takes about this long to slide a page in, and most pages have asked for their data by then.
_OPENING_S = 0.3


class Visit(Clock):
    def __init__(self, tab: Tab, step: Step, look: Look, settings: CaptureSettings) -> None:
        self.state: Mapping[str, Any] = {}
        """This is the runtime's latest report."""
        self._tab, self._step, self._look, self._settings = tab, step, look, settings
        self._opened_at, self._elapsed = 0, 0.0
        self._picture, self._pictured = b"", None
        self._looked: tuple[bytes, Impression] | None = None

    async def run(self, card: Mapping[str, Any], sighting: Sighting) -> Impression:
        self._opened_at = await self._step("open", card)
        await self.sleep(_OPENING_S)
        if "fault" in self.state["log"]:
            sighting.picture = await self._tab.picture()
            return "wrong"
        return await watch(self._take, sighting, self._impression, self._settings, 0, self)

    def now(self) -> float:
        return self._elapsed

    async def sleep(self, seconds: float) -> None:
        self._elapsed = round(self._elapsed + seconds, 6)
        self.state = await self._step("advance", self._opened_at + 1000 * self._elapsed)

    async def _take(self, keep: bool) -> Frame:
        """A picture is the dearest part of a turn, so none is taken of a screen that has not changed."""
        loading = self.state["loading"]
        if self._pictured != self.state["version"] and (keep or not loading):
            self._picture, self._pictured = await self._tab.picture(), self.state["version"]
        return Frame(self._picture, place=self.state.get("route"), loading=loading)

    def _impression(self, picture: bytes) -> Impression:
        if self._looked is None or self._looked[0] != picture:
            self._looked = picture, self._look(picture)
        return self._looked[1]
