"""A moment: a part of a recording that one judged frame stands for."""

from dataclasses import dataclass
from enum import IntEnum

from fluency.values.causes import Finding


class State(IntEnum):
    """What a frame means for its recording, from the mildest to the gravest."""

    PANEL = 0
    """The phone's own controls hide the page."""
    USABLE = 1
    WAITING = 2
    """The page is blank, black or under a loading box, or the app is still launching."""
    BLOCKED = 3

    @property
    def is_fault(self) -> bool:
        return self >= State.WAITING


@dataclass(frozen=True, slots=True)
class Moment:
    start_ms: int
    end_ms: int
    frame_ms: int
    """The frame at this time was judged."""
    finding: Finding
    state: State
    settled: bool
    """The picture stood still, so this is no transition."""
    in_motion: bool = False
    """Neither this picture nor the one before it stood still."""

    @property
    def length_ms(self) -> int:
        return self.end_ms - self.start_ms
