"""The report: the one value behind every output."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from fluency.messages import Lang
from fluency.values.items import CheckItem
from fluency.values.run import Call, Card, Conversation, LedgerRow
from fluency.values.scores import Metric, Scorecard

SCHEMA_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Trials:
    """The evaluated trials of one turn of a case, on one device."""

    name: str
    case: str | None = None
    passed: int
    total: int


@dataclass(frozen=True, kw_only=True)
class WaiverUse:
    """A waiver from the settings, and what became of it in this run."""

    case: str | None = None
    turn: int | None = None
    step: str | None = None
    device: str | None = None
    page: str | None = None
    cause: str | None = None
    reason: str
    until: str | None = None
    state: Literal["used", "unused", "expired"]
    failures: int = 0
    """How many failures it matches."""


@dataclass(frozen=True, kw_only=True)
class Gate:
    status: Literal["passed", "failed", "incomplete"]
    reasons: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What deserves a look, but did not decide the status."""
    min_score: Mapping[str, float] = field(default_factory=dict)
    """The threshold of each gated metric."""
    flaky: tuple[Trials, ...] = ()
    waivers: tuple[WaiverUse, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ScoreChange:
    """A skill's, an API's or a tag's score that differs from the baseline's."""

    group: Literal["skills", "apis", "tags"]
    name: str
    metric: Literal["interaction", "delivery", "success"]
    before: float
    after: float


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """This run against an earlier report."""

    created_at: str
    model_version: str
    new: tuple[str, ...] = ()
    """Item ids, as are `known` and `fixed`."""
    known: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    vanished: tuple[str, ...] = ()
    """Cases of the baseline that this run lacks."""
    vanished_items: tuple[str, ...] = ()
    """Ids that this run lacks, of cases that it still has."""
    changes: tuple[ScoreChange, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LeftOut:
    cause: str
    count: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Failures that one fix would cure."""

    cause: str
    items: tuple[str, ...]
    """Ids, of `items` or of `wrong_pages`."""
    points: Mapping[str, float] = field(default_factory=dict)
    """It gives the points that each metric wins back once the problem is fixed."""


@dataclass(frozen=True, kw_only=True)
class TurnRecord:
    """One turn as the user would meet it. Its items have the same case and turn."""

    case: str
    turn: int
    query: str | None = None
    reply: str | None = None
    calls: tuple[Call, ...] = ()
    card: Card | None = None
    conversation: Conversation | None = None


Breakdown = Mapping[str, Mapping[str, float | None]]
"""It gives each name its `interaction` and `delivery` scores, with None for what is unscored."""


@dataclass(frozen=True, kw_only=True)
class Report:
    schema_version: int = SCHEMA_VERSION
    tool_version: str
    model_version: str
    created_at: str
    root: str
    """Where items' paths start. Relative to the report file, or to the working folder when printed."""
    lang: Lang = "en"
    app_id: str | None = None
    task_id: str | None = None
    task_name: str | None = None
    app_version: str | None = None
    metrics: Mapping[str, Metric]
    scorecard: Scorecard | None = None
    gate: Gate
    baseline: Comparison | None = None
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()
    items: tuple[CheckItem, ...]
    wrong_pages: tuple[CheckItem, ...] = ()
    """Turns whose page is plainly not the one wanted. In a scorecard they are among `items` too."""
    problems: tuple[Problem, ...] = ()
    """The gravest and most widespread first."""
    turns: tuple[TurnRecord, ...] = ()
    """Only turns that called an API or a model are listed."""
    skills: Breakdown = field(default_factory=dict)
    apis: Breakdown = field(default_factory=dict)
    tags: Breakdown = field(default_factory=dict)
    ledger: tuple[LedgerRow, ...] = ()
    """It lists the files that were not judged."""
    settings_file: str | None = None
    project_root: str | None = None
    """Items' locations start here. It is relative to the working folder of the run."""

    def __bool__(self) -> bool:
        """Only a report whose gate passed is true, so that `assert fluency.check(...)` proves something."""
        return self.gate.status == "passed"
