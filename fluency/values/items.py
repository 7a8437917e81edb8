"""Check items: the units that scores count."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from fluency.values.verdict import Label, Region

MetricKey = Literal["delivery", "interaction", "quality", "coverage"]
METRIC_KEYS: tuple[MetricKey, ...] = get_args(MetricKey)
Indicator = Literal["fluency", "text", "page", "document"]
Status = Literal["passed", "failed", "excluded", "pending"]
Change = Literal["new", "known", "fixed"]


@dataclass(frozen=True, kw_only=True, slots=True)
class CheckItem:
    id: str
    metric: MetricKey
    indicator: Indicator
    case: str | None = None
    turn: int | None = None
    device: str | None = None
    trial: int | None = None
    step: str | None = None
    page: str | None = None
    status: Status
    cause: str | None = None
    screenshot: str | None = None
    sha256: str | None = None
    size: tuple[int, int] | None = None
    verdict: Label | None = None
    confidence: float | None = None
    doubtful: bool = False
    region: Region | None = None
    reason: str | None = None
    advice: str | None = None
    measurements: Mapping[str, float] = field(default_factory=dict)
    query: str | None = None
    reply: str | None = None
    judged_by: str | None = None
    trace: str | None = None
    """A Playwright trace, relative to the report's root."""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    change: Change | None = None
    """Against the baseline, if there was one."""
    waived: str | None = None
    """The reason of the waiver that covers this failure."""
    vetoed: bool = False
