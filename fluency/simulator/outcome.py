"""What comes of calling an API."""

from dataclasses import dataclass, field
from typing import Any

from fluency.capture.recorder import Sighting
from fluency.simulator.network import Gaps
from fluency.values.run import Call


@dataclass(frozen=True)
class Handoff:
    """A card, and what tapping it hands to the page."""

    route: str
    """It has the form `/pages/x/y?query`."""
    payload: Any = None
    title: str | None = None


@dataclass(frozen=True)
class Outcome:
    calls: tuple[Call, ...]
    """The call that was asked for comes first, then those that `apiCalls` forced. Secrets are redacted."""
    results: tuple[Any, ...] = ()
    """Each call's result as the API gave it, to feed later calls. It must never be stored."""
    card: Handoff | None = None
    """It is the card of the last call that gave one."""
    refused: bool = False
    """The last call answered with `isError`."""
    sighting: Sighting = field(default_factory=Sighting)
    """It says what was missing, and why there is no card: `api-threw`, `api-hung`, `no-card`, or a fault of ours."""
    gaps: Gaps = field(default_factory=Gaps)
