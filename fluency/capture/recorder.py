"""The run folder. Its run.json is valid at every moment: a turn not yet captured stands there as excluded."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic
from typing import Any

from fluency.capture.plan import Plan, PlanTurn
from fluency.errors import UsageError
from fluency.files import read_text, write_atomic
from fluency.messages import Text
from fluency.values.redaction import redacted
from fluency.values.run import RUN_FILE, SCHEMA_VERSION, Call, Conversation
from fluency.version import __version__

NOT_OURS = Text(
    "{path} exists, and is not from an earlier capture. Give --out another folder.",
    "{path} 已存在，且不是之前采集的结果。请为 --out 指定其他文件夹。",
)


_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_MARK = "captured_with"
_OWN_FILE = re.compile(r"[\w-]+/\d[\w-]*\.(png|zip)")
_FILE_KEYS = ("file", "trace", "awaited")
# A page that logs in a loop must not swell the run.
_MAX_NOTES, _MAX_NOTE_LENGTH = 20, 500
_RUN_LIMIT_MB = 256
_ALL_NOTES_BYTES = _RUN_LIMIT_MB * 2**20 // 4
"""The shots share these, so that a noisy site still gives a run.json that can be read back."""
# A run.json of up to this many characters is rewritten after every turn. A longer one waits, after each write, for a
# multiple of the time that the write took. Writing is then a fixed share of the capture, however long the plan.
_SMALL_RUN, _PAUSE_PER_WRITE = 20_000, 20


@dataclass(frozen=True)
class Slot:
    """One turn, on one device, in one trial."""

    case: str
    number: int
    turn: PlanTurn = field(compare=False)
    device: str | None
    trial: int
    stem: str
    """It starts the names of the slot's files, from the run folder."""


@dataclass
class Sighting:
    """What a driver saw of one slot."""

    picture: bytes | None = None
    page: str | None = None
    """This is the route that the turn ended on, with its query."""
    card: str | None = None
    """This is the route that the card named. After a redirect, `page` is another."""
    device: str | None = None
    excluded: bool = False
    evidence: dict[str, Any] = field(default_factory=dict)
    card_title: str | None = None
    calls: tuple[Call, ...] = ()
    conversation: Conversation | None = None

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
        """Drops the latest notes until the rest fit. The first of each kind stays, as it can decide the verdict."""
        kinds = [notes for kind, notes in self.evidence.items() if isinstance(notes, list) and kind != "text"]
        excess = sum(_bytes_in_run(note) for notes in kinds for note in notes) - max_bytes
        while excess > 0 and len(longest := max(kinds, key=len)) > 1:
            excess -= _bytes_in_run(longest.pop())


def _bytes_in_run(note: object) -> int:
    indentation = 20
    return indentation + len(json.dumps(note, ensure_ascii=False).encode(errors="backslashreplace"))


def brief(text: object) -> str:
    """Secrets go first, since one that was cut short might not be recognised."""
    return redacted(str(text).strip().partition("\n")[0][: 20 * _MAX_NOTE_LENGTH])[:_MAX_NOTE_LENGTH]


class Recorder:
    def __init__(self, plan: Plan, folder: Path, driver: str, progress: Callable[[int, int], None] | None) -> None:
        self.plan, self.folder = plan, folder
        self.sightings: dict[Slot, Sighting] = {}
        self.turns = {case.id: list(case.turns) for case in plan.cases}
        """These are the plan's turns, and then what a conversation made of them."""
        self._progress = progress or (lambda done, total: None)
        self._folders = dict(zip(self.turns, _folder_names(self.turns), strict=True))
        self._devices: Sequence[str | None] = ()
        self._written: dict[tuple[str, int], dict[str, Any]] = {}
        self._total = 0
        self._unsaved = False
        self._next_write = 0.0
        self._header = {
            "schema_version": SCHEMA_VERSION,
            _MARK: f"fluency {__version__}, {driver}",
            "created_at": datetime.now(UTC).isoformat(timespec="milliseconds"),
            **({"app_id": plan.app_id} if plan.app_id else {}),
        }

    def begin(self, devices: Sequence[str | None]) -> list[list[Slot]]:
        """Writes the run with nothing captured yet. Gives each case's turns on each device, in each trial."""
        self._devices = devices
        conversations = [slots for case in self.turns for slots in self.conversations(case)]
        self._total = sum(map(len, conversations))
        earlier = earlier_files(self.folder)
        for slot in (slot for slots in conversations for slot in slots):
            if (file := self.folder / f"{slot.stem}.png").exists() and file not in earlier:
                raise UsageError(NOT_OURS(path=file))
        self._write()
        for file in earlier:
            with suppress(OSError):
                file.unlink()
                file.parent.rmdir()
        self._progress(0, self._total)
        return conversations

    def conversations(self, case: str) -> list[list[Slot]]:
        by_turn = (self._slots(case, number + 1) for number in range(len(self.turns[case])))
        return [list(slots) for slots in zip(*by_turn, strict=True)]

    def set_turn(self, case: str, number: int, turn: PlanTurn) -> Slot:
        """Replaces a turn, or adds the next one. Gives its slot on the first device, in the first trial."""
        is_new = number > len(self.turns[case])
        self.turns[case][number - 1 : number] = [turn]
        slots = self._slots(case, number)
        if is_new and (taken := [file for slot in slots if (file := self.folder / f"{slot.stem}.png").exists()]):
            self.turns[case].pop()
            raise UsageError(NOT_OURS(path=taken[0]))
        self._total += is_new * len(slots)
        self._written.pop((case, number), None)
        self._unsaved = True
        return slots[0]

    def record(self, slots: Iterable[Slot], sighting: Sighting) -> None:
        sighting.trim_notes(_ALL_NOTES_BYTES // self._total)
        for slot in slots:
            if sighting.picture:
                self._keep_picture(slot, sighting.picture, sighting)
            # An empty picture stands for one that is on disk.
            self.sightings[slot] = replace(sighting, picture=b"" if sighting.picture else None)
            self._written.pop((slot.case, slot.number), None)
        sighting.picture = None
        self._unsaved = True
        if monotonic() >= self._next_write:
            # Another program may hold the file. Nothing is lost unless the last write fails too.
            with suppress(UsageError):
                self._write()
        self._progress(len(self.sightings), self._total)

    def finish(self) -> None:
        """Writes what is not yet on disk. It must be called however the capture ends."""
        if self._unsaved:
            self._write()

    def basis(self, case: str, number: int, indicator: str) -> str:
        """Gives a digest of all that a judgement of the turn's text or page rests on."""
        return _basis(self._turn(case, number), indicator)

    def _slots(self, case: str, number: int) -> list[Slot]:
        slots = []
        for device in self._devices:
            for trial in range(1, self.plan.trials + 1):
                suffix = f"-{_slug(device).lower()}" if device and len(self._devices) > 1 else ""
                suffix += f"-trial-{trial}" if self.plan.trials > 1 else ""
                stem = f"{self._folders[case]}/{number}{suffix}"
                slots.append(Slot(case, number, self.turns[case][number - 1], device, trial, stem))
        return slots

    def _keep_picture(self, slot: Slot, picture: bytes, sighting: Sighting) -> None:
        try:
            write_atomic(self.folder / f"{slot.stem}.png", picture)
        except UsageError as error:
            sighting.picture = None
            sighting.blame_rig("unwritable", error.message)

    def _write(self) -> None:
        started = monotonic()
        cases = [
            {
                "id": case.id,
                **({"tags": case.tags} if case.tags else {}),
                "turns": [self._turn(case.id, number + 1) for number in range(len(self.turns[case.id]))],
            }
            for case in self.plan.cases
        ]
        text = json.dumps({**self._header, "cases": cases}, ensure_ascii=False, indent=2) + "\n"
        try:
            write_atomic(self.folder / RUN_FILE, text)
        finally:
            if len(text) > _SMALL_RUN:
                self._next_write = monotonic() + _PAUSE_PER_WRITE * (monotonic() - started)
        self._unsaved = False

    def _turn(self, case: str, number: int) -> dict[str, Any]:
        if (case, number) not in self._written:
            self._written[case, number] = _turn({slot: self.sightings.get(slot) for slot in self._slots(case, number)})
        return self._written[case, number]


def earlier_files(folder: Path) -> set[Path]:
    """Gives the files of an earlier capture, which a new one replaces. Refuses a run.json that no capture wrote."""
    run = folder / RUN_FILE
    if not run.exists():
        return set()
    try:
        data = json.loads(read_text(run, limit_mb=_RUN_LIMIT_MB))
        shots = [shot for case in data["cases"] for turn in case["turns"] for shot in turn.get("shots", ())]
        names = [place.get(key) for shot in shots for place in (shot, shot.get("evidence", {})) for key in _FILE_KEYS]
        if _MARK in data:
            return {folder / name for name in names if isinstance(name, str) and _OWN_FILE.fullmatch(name)}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise UsageError(NOT_OURS(path=run))


def _folder_names(ids: Iterable[str]) -> list[str]:
    """Gives each case a name that is distinct, and allowed on every file system."""
    names: dict[str, str] = {}
    for number, case in enumerate(ids, 1):
        name = _slug(case) or "case"
        while name.casefold() in names or _WINDOWS_DEVICES.fullmatch(name):
            name += f"-{number}"
        names[name.casefold()] = name
    return list(names.values())


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text).strip("-")[:50]


def _turn(sightings: Mapping[Slot, Sighting | None]) -> dict[str, Any]:
    """Gives a turn as run.json spells it, from all its devices and trials."""
    planned = next(iter(sightings)).turn
    turn = planned.model_dump(include={"query": True, "reply": True, "expect": {"page", "text"}}, exclude_none=True)
    taken = [sighting for sighting in sightings.values() if sighting]
    seen = [sighting for sighting in taken if not sighting.excluded]
    if calls := next((sighting.calls for sighting in (*seen, *taken) if sighting.calls), None):
        turn["calls"] = [_known(asdict(call)) for call in calls]
    if conversation := next((sighting.conversation for sighting in taken if sighting.conversation), None):
        turn["conversation"] = _known(asdict(conversation))
    if not seen:
        # A reply can be judged without its page, but not where the call behind it lacked something.
        if planned.reply is None or not any(sighting.picture is not None for sighting in taken):
            turn["excluded"] = "system"
    elif not planned.has_page:
        turn["knowledge_only"] = True
    elif all(sighting.evidence.get("fault") == "no-card" for sighting in seen):
        turn["card"] = None
    elif carded := next((sighting for sighting in seen if sighting.card or sighting.page), None):
        turn["card"] = _known({"path": carded.card or carded.page, "title": carded.card_title})
    if planned.has_page or not seen:
        turn["shots"] = [_shot(slot, sighting) for slot, sighting in sightings.items()]
    turn = redacted(turn)
    for indicator, judgement in planned.judged.items():
        if judgement.basis == _basis(turn, indicator):
            turn[f"{indicator}_valid"] = redacted(judgement.model_dump(include={"valid", "reason", "by"}))
    return turn


def _shot(slot: Slot, sighting: Sighting | None) -> dict[str, Any]:
    # A capture that is killed may leave a picture that its run.json only awaits. The next one must know it for ours.
    sighting = sighting or Sighting(excluded=True, evidence={"fault": "interrupted", "awaited": f"{slot.stem}.png"})
    shot = {
        "file": None if sighting.picture is None else f"{slot.stem}.png",
        "device": slot.device or sighting.device,
        "trial": slot.trial,
        "page": sighting.page,
        "excluded": "system" if sighting.excluded else None,
        "evidence": sighting.evidence,
    }
    return _known(shot)


def _basis(turn: Mapping[str, Any], indicator: str) -> str:
    calls = [[call["api"], call.get("result"), call.get("error")] for call in turn.get("calls", ())]
    shots = turn.get("shots", ()) if indicator == "page" else ()
    words = sorted({"\n".join(line["text"] for line in shot["evidence"].get("text", ())) for shot in shots})
    # A judgement outranks a missed expectation, so it must not outlive the one that it was made under.
    expected = turn.get("expect") if indicator == "page" else None
    judged = json.dumps([turn.get("query"), turn.get("reply"), calls, words, expected], sort_keys=True)
    return hashlib.sha256(judged.encode()).hexdigest()[:16]


def _known(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
