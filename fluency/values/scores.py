"""Scores, and the details that a whole scorecard adds to them."""

from dataclasses import dataclass
from typing import Literal

Rating = Literal["excellent", "needs-work", "insufficient"]


@dataclass(frozen=True, kw_only=True)
class Metric:
    score: float | None = None
    """Rounded down to one decimal. Comparisons use `exact`."""
    passed: int = 0
    failed: int = 0
    excluded: int = 0
    pending: int = 0
    rating: Rating | None = None
    exact: tuple[int, int] | None = None
    """The score as a numerator and a denominator."""
    range: tuple[float, float] | None = None
    """While items are pending: the lowest and highest score that it can still get."""
    score_if_warnings_counted: float | None = None
    """Of performance quality: the score if the document rules' warnings cost what their errors do."""
    notes: tuple[str, ...] = ()
    """Limits of this score or, without one, what would get it scored."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    rule: int | None
    """None for what is not scored. An error among those is one for which the platform refuses the project."""
    code: str
    severity: Literal["error", "warning"]
    skill: str | None = None
    api: str | None = None
    file: str
    line: int | None = None
    message: str
    quote: str | None = None
    fix: str | None = None


@dataclass(frozen=True, kw_only=True)
class ApiTiming:
    api: str
    calls: int
    median_ms: float | None
    max_ms: float | None
    timed_out: int
    success: float | None = None
    """It is the percentage of calls that returned in time and without an error."""


@dataclass(frozen=True, kw_only=True)
class FeatureCoverage:
    name: str
    weight: float
    coverage: float
    missing: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scorecard:
    """The result over all four metrics."""

    rating: Rating | None = None
    composite: float | None = None
    first_review: Literal["passed", "failed", "incomplete"] | None = None
    """Only when a first review was asked for."""
    findings: tuple[Finding, ...] = ()
    timings: tuple[ApiTiming, ...] = ()
    features: tuple[FeatureCoverage, ...] = ()
    judge_model: str | None = None
