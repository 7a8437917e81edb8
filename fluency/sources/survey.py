"""The files under the user's paths, which the layouts take in turn, and what the layouts make of them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from fluency.messages import Message, Text
from fluency.sources.pictures import is_picture
from fluency.values.names import VOLATILE
from fluency.values.run import Case, Shot, Turn

DAMAGED = Text(
    "{tool}'s {path} is damaged. Pictures that it no longer describes are judged as plain screenshots.",
    "{tool} 的 {path} 已损坏，其中无法读出的图片按普通截图检测。",
)


@dataclass(frozen=True)
class Batch:
    """One run of a tool. Of the batches in one series, --latest keeps the one that started last."""

    series: str
    name: str
    started: float
    """Seconds since 1970."""


@dataclass(frozen=True)
class Recording:
    """One execution of one case."""

    case: Case
    batch: Batch | None = None
    full_name: str | None = None
    """Replaces the case's id where two different tests share it."""


@dataclass(frozen=True)
class Step:
    file: Path
    name: str | None = None
    page: str | None = None


@dataclass
class Survey:
    root: Path
    files: dict[Path, set[str]]
    """By folder, the names that no layout has taken yet."""
    recordings: list[Recording] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: list[Message] = field(default_factory=list)
    facts: dict[Batch, dict[str, Any]] = field(default_factory=dict)
    """The app's id and the like, by their names in `Run`."""

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def holds(self, path: Path) -> bool:
        return path.name in self.files.get(path.parent, ())

    def take(self, path: Path) -> None:
        self.files.get(path.parent, set()).discard(path.name)

    def pictures(self, folder: Path) -> list[Path]:
        return [folder / name for name in sorted(self.files.get(folder, ())) if is_picture(name)]

    def matching(self, pattern: str) -> Iterator[Path]:
        for folder, names in self.files.items():
            yield from [folder / name for name in sorted(filter(re.compile(pattern).fullmatch, names))]

    def leave_out(self, paths: Iterable[Path], cause: str) -> None:
        for path in filter(self.holds, paths):
            self.take(path)
            self.left_out[cause] += 1

    def warn_damaged(self, tool: str, path: Path) -> None:
        self.warnings.append(DAMAGED(tool=tool, path=self.relative(path)))

    def record(
        self, case: str, steps: Sequence[Step], *, batch: Batch, device: str | None, full_name: str | None = None
    ) -> None:
        """A test's screenshots, as one turn each. They are keyed by step, so that a new step moves no other's id."""
        seen: Counter[str] = Counter()
        turns = []
        for step in steps:
            self.take(step.file)
            name = VOLATILE.sub("", step.name or "")
            seen[name] += 1
            key = f"{full_name or case}:{name}#{seen[name]}"
            shot = Shot(self.relative(step.file), device, step=step.name, page=step.page, key=key)
            turns.append(Turn(shots=(shot,)))
        if turns:
            self.recordings.append(Recording(Case(case, tuple(turns)), batch, full_name))


def inside(folder: Path, written: str | None) -> Path | None:
    """The file that a relative path names, with either kind of slash. None if it climbs out of the folder."""
    path = PureWindowsPath(written or "")
    parts: list[str] = []
    for part in path.parts:
        if part != "..":
            parts.append(part)
        elif parts:
            parts.pop()
        else:
            return None
    return folder.joinpath(*parts) if parts and not path.anchor and "\0" not in str(path) else None
