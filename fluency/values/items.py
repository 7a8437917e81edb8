"""Check items: the units that scores count."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from fluency.values.boxes import Box
from fluency.values.causes import Label
from fluency.values.places import Place
from fluency.values.verdict import Stretch, TextLine

MetricKey = Literal["delivery", "interaction", "quality", "coverage"]
METRIC_KEYS: tuple[MetricKey, ...] = get_args(MetricKey)
Indicator = Literal["fluency", "text", "page", "document"]
Status = Literal["passed", "failed", "excluded", "pending"]
Change = Literal["new", "known", "fixed"]
NO_PAGE_CAUSES = ("no-card", "dead-card", "api-threw", "api-hung")
"""With these wrong pages, the turn opened no page at all."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Overruled:
    """The answer that stood until a stronger witness changed it."""

    verdict: Label
    by: str
    """This witness changed it: `person`, `driver` or `pixels`."""
    cause: str | None = None
    person: str | None = None
    """This names the person, where one did."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Weighed:
    """One finding that the resolver weighed."""

    cause: str
    name: str
    effect: str
    """It is the verdict that the finding stands for, or `wrong-page`, `not-evaluated` and the like."""
    witness: str
    confidence: float
    decided: bool = False
    """This finding gave the item its result."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ReplyFacts:
    """The names, numbers and prices of a reply. They help a person to judge the page, and decide nothing."""

    shown: tuple[str, ...]
    missing: tuple[str, ...]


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
    wrong_on: tuple[str | None, ...] = ()
    """A wrong page lists here every device that showed it."""
    other_causes: Mapping[str, str] = field(default_factory=dict)
    """It gives the cause on each of those devices where that is not `cause`."""
    card_page: str | None = None
    """The card named this route, and the turn landed on another."""
    status: Status
    cause: str | None = None
    cause_name: str | None = None
    """This gives the cause in a few words."""
    screenshot: str | None = None
    sha256: str | None = None
    size: tuple[int, int] | None = None
    verdict: Label | None = None
    confidence: float | None = None
    doubtful: bool = False
    region: Box | None = None
    reason: str | None = None
    advice: str | None = None
    measurements: Mapping[str, float] = field(default_factory=dict)
    overruled: Overruled | None = None
    weighed: tuple[Weighed, ...] = ()
    fault_probability: float | None = None
    """It is the models' probability that the page is faulty, where they decided the item or left it undecided."""
    location: Place | None = None
    """This is the file and line behind a fault, in a run from source."""
    tags: tuple[str, ...] = ()
    """They are the tags of the item's case."""
    text: tuple[TextLine, ...] | None = None
    """These are the page's words, or null if it was not read."""
    reply_facts: ReplyFacts | None = None
    timeline: tuple[Stretch, ...] | None = None
    """Only a recording has this, `longest_wait_ms` and `moment_ms`."""
    longest_wait_ms: int | None = None
    """This is the longest stretch that was blank, black or under a loading box."""
    moment_ms: int | None = None
    """This is the time of the frame that decided the verdict."""
    replay_key: str | None = None
    """It digests the calls' results and the page's words. A judgement holds while it stays the same."""
    query: str | None = None
    reply: str | None = None
    judged_by: str | None = None
    trace: str | None = None
    """This is the path of a Playwright trace, from the report's root."""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    change: Change | None = None
    """It compares the item with the baseline, if there was one."""
    waived: str | None = None
    """This is the reason of the waiver that covers this failure."""
    vetoed: bool = False
