"""What one screenshot file was found to be."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from fluency.messages import Message

Label = Literal["ok", "blocked", "blank", "black"]
LABELS: tuple[Label, ...] = get_args(Label)
Region = tuple[int, int, int, int]
"""x, y, width and height, in the upright image's own pixels."""


@dataclass(frozen=True)
class Verdict:
    label: Label
    cause: str | None
    confidence: float
    doubtful: bool
    reason: Message
    advice: Message | None
    region: Region | None
    size: tuple[int, int]
    measurements: Mapping[str, float]
    sha256: str


@dataclass(frozen=True)
class Unreadable:
    """A file that could not be judged. It is a result, so that the rest of the run goes on."""

    cause: str
    reason: Message
    advice: Message
    sha256: str | None = None
