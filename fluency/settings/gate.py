"""The [gate] table."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Literal

from annotated_types import Ge

from fluency.messages import Text
from fluency.settings.base import Score, Share, Table
from fluency.values.items import MetricKey

NEEDS_KEY = Text(
    "a waiver needs a case, page, cause, step or device, and none of them may be empty",
    "豁免须指定 case、page、cause、step 或 device，且均不能为空",
)
NEEDS_REASON = Text("a waiver's reason may not be empty", "豁免的 reason 不能为空")


@dataclass(frozen=True)
class MinScore(Table):
    """None stands for the platform's pass mark."""

    delivery: Score | None = None
    interaction: Score | None = None
    quality: Score | None = None
    coverage: Score | None = None


@dataclass(frozen=True)
class Veto(Table):
    verdicts: tuple[Literal["blocked", "blank", "black"], ...] = ()
    cases: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()


@dataclass(frozen=True)
class Waiver(Table):
    reason: str
    case: str | None = None
    page: str | None = None
    cause: str | None = None
    until: date | None = None
    turn: Annotated[int, Ge(1)] | None = None
    step: str | None = None
    device: str | None = None
    exact: bool = False
    """The case, turn, step and device are taken to the letter, and one that is left out must be absent."""

    def __post_init__(self) -> None:
        keys = [key for key in (self.case, self.page, self.cause, self.step, self.device) if key is not None]
        if not keys or "" in keys:
            raise ValueError(NEEDS_KEY())
        if not self.reason.strip():
            raise ValueError(NEEDS_REASON())


@dataclass(frozen=True)
class GateSettings(Table):
    min_score: MinScore = field(default_factory=MinScore)
    """A metric fails under its score. The default is the platform's pass mark."""
    ungated: tuple[MetricKey, ...] = ()
    """These metrics are reported, and decide nothing but through a veto."""
    max_unevaluated: Share = 0.1
    """A run is incomplete if a larger share of any metric is excluded."""
    min_pass_rate: Share | None = None
    """A case with several trials fails if a smaller share of them passes."""
    fail_on_doubtful: bool = True
    """Without it, a doubtful failure that is new since the baseline only warns."""
    count_unjudged: bool = True
    """Without it, what was not judged is left out, where it would count as failed."""
    veto: Veto = field(default_factory=Veto)
    """One failure with such a verdict, case or page fails the run."""
    waivers: tuple[Waiver, ...] = ()
    """The gate accepts these failures."""
