"""The run folder. Its run.json is valid at every moment: a turn not yet captured stands there as excluded."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic
from typing import Any

from fluency.capture.plan import Plan, PlanTurn
from fluency.errors import UsageError
from fluency.files import read_text, write_atomic
from fluency.messages import Text
from fluency.values.run import RUN_FILE, SCHEMA_VERSION
from fluency.version import __version__

NOT_OURS = Text(
    "{path} exists, and is not from an earlier capture. Give --out another folder.",
    "{path} 已存在，且不是之前采集的结果。请为 --out 指定其他文件夹。",
)


_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_MARK = "captured_with"
_OWN_FILES = re.compile(r'"(?:file|trace)": "([\w-]+/\d[\w-]*\.(?:png|zip))"')
# A page that logs in a loop must not swell the run.
_MAX_NOTES, _MAX_NOTE_LENGTH = 20, 500
_RUN_LIMIT_MB = 256
_ALL_NOTES_BYTES = _RUN_LIMIT_MB * 2**20 // 4
"""Shared out among the shots, so that a noisy site still gives a run.json that can be read back."""
# A run.json of up to this many shots is rewritten after every turn. A longer one waits, after each write, for a
# multiple of the time that the write took. Writing is then a fixed share of the capture, however long the plan.
_SMALL_RUN, _PAUSE_PER_WRITE = 50, 20


@dataclass(frozen=True)
class Slot:
    """One turn, on one device, in one trial."""

    case: str
    number: int
    turn: PlanTurn = field(compare=False)
    device: str | None
    trial: int
    stem: str
    """Of its files, relative to the run folder."""


@dataclass
class Sighting:
    """What a driver saw of one slot."""

    picture: bytes | None = None
    page: str | None = None
    """The route that the turn ended on, with its query."""
    card: str | None = None
    """The route that the card named, which a redirect makes another than `page`."""
    device: str | None = None
    excluded: bool = False
    evidence: dict[str, Any] = field(default_factory=dict)

    def blame_app(self, fault: str, error: object = None) -> None:
        """The first fault stands: later ones follow from it."""
        if "fault" not in self.evidence:
            self.evidence["fault"] = fault
            if error:
                self.evidence["error"] = brief(error)

    def blame_rig(self, fault: str, error: object = None) -> "Sighting":
        self.excluded = self.excluded or "fault" not in self.evidence
        self.blame_app(fault, error)
        return self

    def note(self, kind: str, value: str | dict[str, str]) -> None:
        notes = self.evidence.setdefault(kind, [])
        value = brief(value) if isinstance(value, str) else {name: brief(text) for name, text in value.items()}
        if len(notes) < _MAX_NOTES and value not in notes:
            notes.append(value)

    def trim_notes(self, max_bytes: int) -> None:
        """Drop the latest notes until the rest fit. The first of each kind stays, as it can decide the verdict."""
        kinds = [notes for notes in self.evidence.values() if isinstance(notes, list)]
        excess = sum(_bytes_in_run(note) for notes in kinds for note in notes) - max_bytes
        while excess > 0 and len(longest := max(kinds, key=len)) > 1:
            excess -= _bytes_in_run(longest.pop())


def _bytes_in_run(note: object) -> int:
    indentation = 20
    return indentation + len(json.dumps(note, ensure_ascii=False).encode(errors="backslashreplace"))


def brief(text: object) -> str:
    return str(text).strip().partition("\n")[0][:_MAX_NOTE_LENGTH]


class Recorder:
    def __init__(self, plan: Plan, folder: Path, driver: str, progress: Callable[[int, int], None] | None) -> None:
        self.plan, self.folder = plan, folder
        self.sightings: dict[Slot, Sighting] = {}
        self._progress = progress or (lambda done, total: None)
        self._shots: dict[Slot, dict[str, Any]] = {}
        self._unsaved = False
        self._next_write = 0.0
        self._header = {
            "schema_version": SCHEMA_VERSION,
            _MARK: f"fluency {__version__}, {driver}",
            "created_at": datetime.now(UTC).isoformat(timespec="milliseconds"),
            **({"app_id": plan.app_id} if plan.app_id else {}),
        }

    def begin(self, devices: Sequence[str | None]) -> list[list[Slot]]:
        """Write the run with nothing captured yet. Gives its conversations: a case's turns on one device and trial."""
        conversations = []
        for case, folder in zip(self.plan.cases, _folder_names(case.id for case in self.plan.cases), strict=True):
            for device in devices:
                for trial in range(1, self.plan.trials + 1):
                    suffix = f"-{_slug(device).lower()}" if device and len(devices) > 1 else ""
                    suffix += f"-trial-{trial}" if self.plan.trials > 1 else ""
                    turns = enumerate(case.turns, 1)
                    conversations.append(
                        [Slot(case.id, n, t, device, trial, f"{folder}/{n}{suffix}") for n, t in turns]
                    )
        waiting = Sighting().blame_rig("interrupted")
        self._shots = {slot: _shot(slot, waiting) for slots in conversations for slot in slots}
        earlier = self._earlier_files()
        self._write()
        for file in earlier:
            with suppress(OSError):
                file.unlink()
                file.parent.rmdir()
        self._progress(0, len(self._shots))
        return conversations

    def record(self, slots: Iterable[Slot], sighting: Sighting) -> None:
        sighting.trim_notes(_ALL_NOTES_BYTES // len(self._shots))
        for slot in slots:
            if sighting.picture:
                self._keep_picture(slot, sighting.picture, sighting)
            self._shots[slot] = _shot(slot, sighting)
            self.sightings[slot] = sighting
        sighting.picture = None
        self._unsaved = True
        if len(self._shots) <= _SMALL_RUN or monotonic() >= self._next_write:
            # Another program may hold the file. Nothing is lost unless the last write fails too.
            with suppress(UsageError):
                self._write()
        self._progress(len(self.sightings), len(self._shots))

    def finish(self) -> None:
        """Write what is not yet on disk. To be called however the capture ends."""
        if self._unsaved:
            self._write()

    def _keep_picture(self, slot: Slot, picture: bytes, sighting: Sighting) -> None:
        try:
            write_atomic(self.folder / f"{slot.stem}.png", picture)
        except UsageError as error:
            sighting.picture = None
            sighting.blame_rig("unwritable", error.message)

    def _earlier_files(self) -> list[Path]:
        """An earlier capture is replaced. Nothing else is."""
        run = self.folder / RUN_FILE
        if run.is_file() and f'"{_MARK}"' in (text := read_text(run, limit_mb=_RUN_LIMIT_MB)):
            return [self.folder / name for name in _OWN_FILES.findall(text)]
        for file in (run, *(self.folder / f"{slot.stem}{end}" for slot in self._shots for end in (".png", ".zip"))):
            if file.exists():
                raise UsageError(NOT_OURS(path=file))
        return []

    def _write(self) -> None:
        started = monotonic()
        slots: dict[tuple[str, int], list[Slot]] = {}
        for slot in self._shots:
            slots.setdefault((slot.case, slot.number), []).append(slot)
        cases = [
            {"id": case.id, "turns": [self._turn(slots[case.id, number + 1]) for number in range(len(case.turns))]}
            for case in self.plan.cases
        ]
        run = {**self._header, "cases": cases}
        try:
            write_atomic(self.folder / RUN_FILE, json.dumps(run, ensure_ascii=False, indent=2) + "\n")
        finally:
            self._next_write = monotonic() + _PAUSE_PER_WRITE * (monotonic() - started)
        self._unsaved = False

    def _turn(self, slots: list[Slot]) -> dict[str, Any]:
        turn = slots[0].turn.model_dump(
            include={"query": True, "reply": True, "expect": {"page", "text"}}, exclude_none=True
        )
        seen = [sighting for sighting in map(self.sightings.get, slots) if sighting and not sighting.excluded]
        if not seen:
            turn["excluded"] = "system"
        elif all(sighting.evidence.get("fault") == "no-card" for sighting in seen):
            turn["card"] = None
        elif named := next(filter(None, (sighting.card or sighting.page for sighting in seen)), None):
            turn["card"] = {"path": named}
        return {**turn, "shots": [self._shots[slot] for slot in slots]}


def _shot(slot: Slot, sighting: Sighting) -> dict[str, Any]:
    shot = {
        "file": f"{slot.stem}.png" if sighting.picture else None,
        "device": slot.device or sighting.device,
        "trial": slot.trial,
        "page": sighting.page,
        "excluded": "system" if sighting.excluded else None,
        "evidence": sighting.evidence,
    }
    return {name: value for name, value in shot.items() if value is not None}


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text).strip("-")[:50]


def _folder_names(ids: Iterable[str]) -> list[str]:
    """One for each case, distinct and allowed on every file system."""
    names: dict[str, str] = {}
    for number, case in enumerate(ids, 1):
        name = _slug(case) or "case"
        while name.casefold() in names or _WINDOWS_DEVICES.fullmatch(name):
            name += f"-{number}"
        names[name.casefold()] = name
    return list(names.values())
