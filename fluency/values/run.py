"""A run is what was captured, before any of it is judged. None means unknown, never failed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from fluency.messages import Message
from fluency.values.answers import Answer
from fluency.values.causes import Label
from fluency.values.frames import Frame

SCHEMA_VERSION = 1
"""This is the version of run.json."""
RUN_FILE = "run.json"

Exclusion = Literal["platform", "system"]


@dataclass(frozen=True)
class Shot:
    file: str
    """It has forward slashes, and is relative to the run's root. It is empty when no picture could be taken."""
    device: str | None = None
    trial: int = 1
    step: str | None = None
    page: str | None = None
    evidence: Mapping[str, Any] = field(default_factory=dict)
    excluded: Exclusion | None = None
    trace: str | None = None
    """This is a Playwright trace, relative to the run's root."""
    key: str | None = None
    """It names this shot from run to run, where the case and the turn's number do not."""
    frame: Frame | None = field(default=None, compare=False)
    """It reads the picture, and is None when no picture could be taken."""


@dataclass(frozen=True)
class Call:
    api: str
    duration_ms: float | None = None
    arguments: Mapping[str, Any] | None = None
    result: Any = None
    """This is what the API returned, with secrets redacted."""
    error: str | None = None
    """It says why the call failed: the API threw, hung or answered with `isError`."""


@dataclass(frozen=True)
class Conversation:
    """This is what passed between the model and the app in one turn of our own conversation."""

    messages: tuple[Mapping[str, Any], ...] = ()
    """They have the form of OpenAI's chat messages."""
    model: str | None = None
    tokens: int | None = None
    duration_ms: float | None = None
    fault: str | None = None
    """The model misused the app: `loop`, `unknown-tool` or `bad-arguments`."""
    error: str | None = None
    """It gives the particulars of `fault`."""


@dataclass(frozen=True)
class Card:
    path: str | None = None
    title: str | None = None


@dataclass(frozen=True)
class Expect:
    """It says where a turn must land, and what its page must show."""

    page: str | None = None
    text: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turn:
    query: str | None = None
    reply: str | None = None
    knowledge_only: bool = False
    calls: tuple[Call, ...] = ()
    card: Card | None = None
    no_card: bool = False
    """The turn is known to have had no card: `"card": null` in run.json."""
    shots: tuple[Shot, ...] = ()
    excluded: Exclusion | None = None
    text_valid: Answer | None = None
    page_valid: Answer | None = None
    expect: Expect | None = None
    person_verdict: Label | Literal["failed"] | None = None
    """This is a person's answer on page fluency, as a sheet's column gives it."""
    conversation: Conversation | None = None


@dataclass(frozen=True)
class Case:
    id: str
    """It repeats where the path holds several runs of one case."""
    turns: tuple[Turn, ...]
    tags: tuple[str, ...] = ()


Fate = Literal["judged", "no-page", "left-out", "unread"]


@dataclass(frozen=True)
class LedgerRow:
    """It says what became of one file or folder that came in. One that is `unread` makes the run incomplete."""

    file: str
    """The path has forward slashes, and is relative to the run's root."""
    fate: Fate
    cause: str | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Skipped:
    """So many screenshots under the path were left out, for this cause."""

    cause: str
    count: int
    reason: Message


@dataclass(frozen=True)
class Selection:
    """It says which of the screenshots under a path to judge. The default is all of them."""

    latest: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    handoff_pages: frozenset[str] | None = None
    sets: Path | None = None
    """The labelled pictures in this folder are no screenshots, where it lies below a path."""


@dataclass(frozen=True)
class Run:
    root: Path
    """It is absolute."""
    cases: tuple[Case, ...]
    app_id: str | None = None
    task_id: str | None = None
    task_name: str | None = None
    app_version: str | None = None
    left_out: tuple[Skipped, ...] = ()
    ledger: tuple[LedgerRow, ...] = ()
    warnings: tuple[Message, ...] = ()
    selection: Selection = Selection()
