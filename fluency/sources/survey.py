"""The files under the user's paths, which the layouts take in turn, and what the layouts make of them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, Literal

from fluency.messages import Message, Text
from fluency.sources.left_out import LeftOutCause
from fluency.sources.pictures import is_picture, is_recording
from fluency.values.names import VOLATILE, stable, time_in
from fluency.values.run import Case, Shot, Turn

DAMAGED = Text(
    "{tool}'s {path} is damaged. Pictures that it no longer describes are judged as plain screenshots.",
    "{tool} 的 {path} 已损坏，其中无法读出的图片按普通截图检测。",
)

# Enough to recognise what is meant, in a warning of a line or two.
NAMES_SHOWN = 5

Successor = Literal["any-run", "overlapping-run", "same-test"]
"""What makes a run an older one: any newer run, a newer run of any of its tests, or each test's own next execution."""


@dataclass(frozen=True)
class Batch:
    """One run of a tool."""

    series: str
    """The tool and its output root. --latest compares only the batches of one series."""
    name: str
    started: float
    """Seconds since 1970."""
    gives_way_to: Successor = "same-test"


@dataclass(frozen=True)
class Execution:
    """One execution of one case."""

    case: Case
    batch: Batch | None = None
    full_name: str | None = None
    """Replaces the case's id where two different tests share it."""
    device: str | None = None
    broke: bool = False
    """The test did not run to its end."""
    shares_pictures: bool = False
    """Its pictures are judged under another test that used the same fixture."""

    @property
    def shots(self) -> list[Shot]:
        return [shot for turn in self.case.turns for shot in turn.shots]


@dataclass(frozen=True)
class Step:
    file: Path
    name: str | None = None
    page: str | None = None


@dataclass
class Survey:
    root: Path
    """A real folder. Paths below it may lead through archives: read them with `storage`."""
    files: dict[Path, set[str]]
    """By folder, the names that no layout has taken yet."""
    named: frozenset[Path] = frozenset()
    """The files and folders that the user named."""
    archives: dict[Path, Path] = field(default_factory=dict)
    """Each zip that is read as a folder, and the folder that it holds: itself, or its namesake inside."""
    base: Path = Path()
    """The folder that would hold all the user's paths, were their archives unzipped. Cases are named from it."""
    executions: list[Execution] = field(default_factory=list)
    batches: set[Batch] = field(default_factory=set)
    """Every run, also one that got no further than making its folder."""
    left_out: Counter[LeftOutCause] = field(default_factory=Counter)
    attached_videos: list[Path] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    facts: dict[Batch, dict[str, Any]] = field(default_factory=dict)
    """The app's id and the like, by their names in `Run`."""

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def some(self, paths: Sequence[Path]) -> str:
        """The first few, for a warning."""
        return ", ".join([*map(self.relative, paths[:NAMES_SHOWN]), *(["…"] if paths[NAMES_SHOWN:] else [])])

    def unzipped(self, path: Path) -> Path:
        """Where the path would be if each archive were unzipped in its place."""
        if not self.archives or path.parent == path:
            return path
        above = self.unzipped(path.parent)
        if self.archives.get(path.parent) == path:
            return above
        return above / (path.stem if path in self.archives else path.name)

    def holds(self, path: Path) -> bool:
        return path.name in self.files.get(path.parent, ())

    def take(self, path: Path) -> None:
        self.files.get(path.parent, set()).discard(path.name)

    def pictures(self, folder: Path) -> list[Path]:
        return [folder / name for name in sorted(self.files.get(folder, ())) if is_picture(name)]

    def videos(self, folder: Path) -> list[Path]:
        return [folder / name for name in sorted(self.files.get(folder, ())) if is_recording(name)]

    def matching(self, pattern: str) -> Iterator[Path]:
        fits = re.compile(pattern).fullmatch
        for folder, names in self.files.items():
            yield from [folder / name for name in sorted(filter(fits, names))]

    def folders_under(self, tops: Iterable[Path]) -> dict[Path, list[Path]]:
        """For each of `tops`, the listed folders in it at any depth, itself included."""
        found: dict[Path, list[Path]] = {top: [] for top in tops}
        for folder in self.files if found else ():
            for top in found.keys() & {folder, *folder.parents}:
                found[top].append(folder)
        return found

    def leave_out(self, paths: Iterable[Path], cause: LeftOutCause) -> None:
        """A file that the user named is judged whatever it is."""
        for path in paths:
            if self.holds(path) and path not in self.named:
                self.take(path)
                self.left_out[cause] += 1
                if cause == "attached-video":
                    self.attached_videos.append(path)

    def warn_damaged(self, tool: str, path: Path) -> None:
        self.warnings.append(DAMAGED(tool=tool, path=self.relative(path)))

    def output_root(self, folder: Path) -> Path:
        """The same for folders whose names differ only by the time."""
        plain = self.unzipped(folder)
        return plain.parent / f"{stable(plain.name)}*"

    def batch_in(self, tool: str, folder: Path, started: float) -> Batch:
        """The run that has this folder to itself."""
        plain = self.unzipped(folder)
        is_named = folder in self.named or (folder.parent in self.named and self.archives.get(folder.parent) == folder)
        rule: Successor
        if stable(plain.name) != plain.name or "shard" in plain.name.lower():
            series, rule = self.output_root(folder), "any-run"
        else:
            # Folders such as a/ and b/ may be two runs or two shards. Only the tests in them can tell.
            series, rule = plain.parent, "overlapping-run"
        batch = Batch(f"{tool} {series}", str(folder), started, "same-test" if is_named else rule)
        self.batches.add(batch)
        return batch

    def add_dead_runs(self, tool: str, run_folders: Iterable[Path]) -> None:
        """A folder named as the runs are, but for a later time, is a run that died before it wrote its results."""
        newest: dict[Path, float] = {}
        for folder in run_folders:
            if started := time_in(self.unzipped(folder).name):
                root = self.output_root(folder)
                newest[root] = max(started, newest.get(root, 0))
        for folder in self.files if newest else ():
            root = self.output_root(folder)
            if (time_in(self.unzipped(folder).name) or 0) > newest.get(root, math.inf):
                # Its name has no time zone, so it cannot be compared with the times that the others recorded.
                self.batches.add(Batch(f"{tool} {root}", str(folder), math.inf))

    def record_unread(self, path: Path) -> None:
        """One item that is not evaluated, for a file that describes turns and could not be read."""
        name = self.relative(path)
        self.executions.append(Execution(Case(name, (Turn(shots=(unread_shot(name),)),))))

    def turns(self, test: str, steps: Sequence[Step], device: str | None) -> tuple[Turn, ...]:
        """A test's screenshots, as one turn each. They are keyed by step, so that a new step moves no other's id."""
        seen: Counter[str] = Counter()
        turns = []
        for step in steps:
            self.take(step.file)
            name = VOLATILE.sub("", step.name or "")
            seen[name] += 1
            key = f"{test}:{name}#{seen[name]}"
            turns.append(Turn(shots=(Shot(self.relative(step.file), device, step=step.name, page=step.page, key=key),)))
        return tuple(turns)

    def record(
        self,
        case: str,
        steps: Sequence[Step],
        *,
        batch: Batch,
        device: str | None,
        full_name: str | None = None,
        broke: bool = False,
    ) -> None:
        """Also a test that took no picture, since an earlier execution of it may have."""
        turns = self.turns(full_name or case, steps, device)
        self.executions.append(Execution(Case(case, turns), batch, full_name, device, broke))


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


def unread_shot(what: str) -> Shot:
    """Stands for something in the user's file that would decide a turn, and could not be read."""
    return Shot("", excluded="system", evidence={"fault": "not-read", "error": what})
