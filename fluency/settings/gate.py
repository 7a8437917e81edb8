"""The [gate] table."""

from dataclasses import dataclass, field

from fluency.settings.base import Score, Share, Table


@dataclass(frozen=True)
class MinScore(Table):
    """None stands for the platform's pass mark."""

    delivery: Score | None = None
    interaction: Score | None = None
    quality: Score | None = None
    coverage: Score | None = None


@dataclass(frozen=True)
class GateSettings(Table):
    min_score: MinScore = field(default_factory=MinScore)
    max_unevaluated: Share = 0.1
