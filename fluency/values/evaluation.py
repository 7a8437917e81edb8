"""The checker's verdicts against labels."""

from collections.abc import Mapping
from dataclasses import dataclass

from fluency.values.causes import Label


@dataclass(frozen=True)
class Rate:
    count: int
    total: int
    percent: float | None
    interval: tuple[float, float] | None
    """This is Wilson's interval, at 95%."""


@dataclass(frozen=True)
class Mistake:
    file: str
    label: Label
    verdict: Label
    cause: str | None
    confidence: float


@dataclass(frozen=True)
class NotJudged:
    file: str
    cause: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    schema_version: int = 1
    model_version: str
    total: int
    """So many pictures were judged."""
    confusion: Mapping[Label, Mapping[Label, int]]
    """It is keyed by label, and then by verdict."""
    rates: Mapping[str, Rate]
    mistakes: tuple[Mistake, ...]
    excluded: tuple[NotJudged, ...]
    unlabelled: int
