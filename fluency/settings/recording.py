"""The [recording] table."""

from dataclasses import dataclass

from fluency.settings.base import Table
from fluency.settings.capture import Seconds


@dataclass(frozen=True)
class RecordingSettings(Table):
    blocker_s: Seconds = 1
    """A blocker that stays this long fails a recording."""
    wait_s: Seconds = 6
    """A recording fails if it is blank, black or under a loading box for longer."""
