"""Waiting for a page as a user would: until it shows something, and a little longer for what comes over it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from fluency.capture.recorder import Sighting
from fluency.settings.capture import CaptureSettings

Impression = Literal["loading", "wrong", "fine"]
Look = Callable[[bytes], Impression]
"""Says when to stop waiting, and whether a trace is worth keeping. It is never recorded."""

_POLL_S = 0.25


@dataclass(frozen=True)
class Frame:
    picture: bytes
    place: object = None
    """Differs between two frames when the user was sent to another page."""
    loading: bool = False
    """The driver knows that the page is still loading, whatever the picture shows."""


class Clock:
    """This one keeps real time, in seconds. A driver that can advance the page's own clock overrides it."""

    def now(self) -> float:
        return monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


_REAL_TIME = Clock()


async def watch(
    take: Callable[[bool], Awaitable[Frame]],
    sighting: Sighting,
    look: Look,
    settings: CaptureSettings,
    started: float,
    clock: Clock = _REAL_TIME,
) -> Impression:
    """Leave the last picture in `sighting`. `take(True)` must give one fit to keep; `take(False)` may be cheaper."""
    content: Frame | None = None
    while True:
        # Read before the picture is taken, so that a slow machine never cuts the page's time short.
        waited = clock.now() - started
        late = waited >= settings.blank_timeout_s
        keep = late or content is not None
        frame = await take(keep)
        shown_ms = round(1000 * (clock.now() - started))
        impression = "loading" if frame.loading else await asyncio.to_thread(look, frame.picture)
        if keep:
            sighting.picture = frame.picture
        if impression == "loading":
            sighting.evidence["first_content_ms"] = content = None
            if late:
                return impression
            await clock.sleep(min(_POLL_S, settings.blank_timeout_s - waited))
        elif content and (late or frame.place == content.place):
            return impression
        else:
            if content is None:
                sighting.evidence["first_content_ms"] = shown_ms
            content = frame
            await clock.sleep(settings.settle_s)
