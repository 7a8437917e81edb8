"""Causes: why a page gets its verdict. Each is declared once, beside the check that finds it."""

from dataclasses import dataclass
from typing import Literal, get_args

from fluency.messages import Message, Text

Label = Literal["ok", "blocked", "blank", "black"]
LABELS: tuple[Label, ...] = get_args(Label)
Region = tuple[int, int, int, int]
"""x, y, width and height, in the upright picture's own pixels."""

Effect = Label | Literal["failed", "not-evaluated", "wrong-page", "right-page", "warning"]
"""What a cause does to a verdict.

A label, `failed` (a fault that no label describes) and `not-evaluated` decide page fluency.
`wrong-page` and `right-page` decide page validity. A `warning` decides nothing.
"""


@dataclass(frozen=True)
class Cause:
    code: str
    """As reports store it, and as waivers name it."""
    verdict: Effect
    name: Text
    """A few words that stand for the code on a page."""
    reason: Text
    advice: Text | None = None

    def __call__(
        self, *, confidence: float = 1.0, doubtful: bool = False, region: Region | None = None, **values: object
    ) -> "Ruling":
        """This cause, as found on one page. `values` fill in the reason and the advice."""
        advice = self.advice(**values) if self.advice else None
        return Ruling(self, self.reason(**values), advice, confidence, doubtful, region)


@dataclass(frozen=True)
class Ruling:
    """What one check says of one page."""

    cause: Cause
    reason: Message
    advice: Message | None = None
    confidence: float = 1.0
    doubtful: bool = False
    region: Region | None = None
    person: str | None = None
    """Who said so, where a person did."""

    @property
    def label(self) -> Label | None:
        return next((label for label in LABELS if label == self.cause.verdict), None)
