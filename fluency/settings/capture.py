"""The [capture] table."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from fluency.settings.base import Table

Seconds = Annotated[float, Interval(gt=0, le=600)]


@dataclass(frozen=True)
class CaptureSettings(Table):
    browser: str | None = None
    endpoint: str = "ws://127.0.0.1:9420"
    workers: Annotated[int, Interval(ge=1, le=64)] = 4
    blank_timeout_s: Seconds = 6
    settle_s: Annotated[float, Interval(ge=0, le=600)] = 3
    """Long enough for a pop-up that comes 2 s after the paint, and for its fade."""
    card_timeout_s: Seconds = 15
    request_timeout_s: Seconds = 30
    """DevTools has been seen to take 10 s over one screenshot."""
    traces_in_run: bool = False
