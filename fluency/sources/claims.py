"""A layout yields these values to say what the files that it recognises are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fluency.messages import Message, Text
from fluency.values.causes import Finding
from fluency.values.names import VOLATILE
from fluency.values.run import Case, Shot, Turn

DAMAGED = Text(
    "It is damaged, so what {tool} recorded there is unknown. Copy it again, or run the test again.",
    "文件已损坏，无法得知 {tool} 在其中记录的内容。请重新复制，或重新运行测试。",
)
NO_TURNS = Text("It holds no turns, so its run may have died.", "其中没有任何一轮对话，该次运行可能已中断。")


@dataclass(frozen=True)
class Execution:
    """One case was run once. The files that its shots name are used."""

    case: Case
    folder: Path | None = None
    """This is the folder of the run that it was part of. Without one, --latest never drops it."""
    started: float = 0
    """It is in seconds since 1970."""
    full_name: str | None = None
    """It replaces the case's id where two different tests share that."""
    device: str | None = None
    broke: str | None = None
    """It says why the test did not run to its end."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """These are the app's id and the like, by their names in `Run`."""

    @property
    def shots(self) -> list[Shot]:
        return [shot for turn in self.case.turns for shot in turn.shots]


@dataclass(frozen=True)
class NoPage:
    """This file shows no page to judge. Its cause is one of `ledger.CAUSES`."""

    file: Path
    cause: str


@dataclass(frozen=True)
class Unread:
    """This file or folder may hold any number of pages, and was not read. It makes the run incomplete."""

    file: Path
    reason: str
    finding: Finding | None = None
    """With a finding, the file is also shown as an excluded item."""


Claim = Execution | NoPage | Unread | Message
"""A message is a warning."""


@dataclass(frozen=True)
class Step:
    file: str
    """It is named as `Listing.name` gives it, and is empty for a screenshot that was lost."""
    name: str | None = None
    page: str | None = None


def no_pages(files: Iterable[Path], cause: str) -> Iterator[NoPage]:
    return (NoPage(file, cause) for file in files)


def case_of(name: str, steps: Iterable[Step], device: str | None = None, full_name: str | None = None) -> Case:
    """Make each screenshot of a test a turn. Shots are keyed by their step, so that a new step moves no other's id."""
    seen: Counter[str] = Counter()
    turns = []
    for step in steps:
        lasting = VOLATILE.sub("", step.name or "")
        seen[lasting] += 1
        key = f"{full_name or name}:{lasting}#{seen[lasting]}"
        turns.append(Turn(shots=(Shot(step.file, device, step=step.name, page=step.page, key=key),)))
    return Case(name, tuple(turns))


def unjudged(fault: str, error: str) -> Shot:
    """Give a shot that stands for a page which was never seen, so that the page cannot pass."""
    return Shot("", excluded="system", evidence={"fault": fault, "error": error[:500]})
