"""The [capture] table."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from fluency.settings.base import Table

Seconds = Annotated[float, Interval(gt=0, le=600)]


@dataclass(frozen=True)
class CaptureSettings(Table):
    browser: str | None = None
    """It names a Chromium. Otherwise the one on PATH is used, then Playwright's, then an installed Chrome or Edge."""
    endpoint: str = "ws://127.0.0.1:9420"
    """DevTools listens for automation here."""
    workers: Annotated[int, Interval(ge=1, le=64)] = 4
    """This many cases are captured side by side."""
    blank_timeout_s: Seconds = 6
    """A page may stay blank, black or under a loading box this long after the tap."""
    settle_s: Annotated[float, Interval(ge=0, le=600)] = 3
    """The picture is taken this long after the first content, so that a late pop-up is in it."""
    card_timeout_s: Seconds = 15
    """A chat may take this long to load, and then to show its card."""
    request_timeout_s: Seconds = 30
    """One request to the page or DevTools may take this long. DevTools has taken 10 s over a screenshot."""
    traces_in_run: bool = False
    """It keeps Playwright's traces, cookies and all, in the run's folder."""
