"""Airtest and Poco: a folder of `<epoch>.jpg` files, which its `log.txt` ties to steps."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from fluency.errors import UsageError
from fluency.sources.loose import record_loose
from fluency.sources.results import LIMIT_MB, at, number, parse, text
from fluency.sources.storage import read_text
from fluency.sources.survey import Batch, Step, Survey, inside
from fluency.values.names import VOLATILE, stable

_SCREEN = re.compile(r"\d{10}(\d{3})?\.jpg")
_SCRIPT_SUFFIXES = (".air", ".log")  # The second is a script's exported report.


@dataclass
class _Recorded:
    """What the logs so far held, by which an exported report's copies are known."""

    pictures: set[tuple[str, str]] = field(default_factory=set)
    """The case and the file's name."""
    series: dict[str, str] = field(default_factory=dict)
    """By case."""


def read_airtest(survey: Survey) -> None:
    recorded = _Recorded()
    # An exported report holds a copy of its script's log, so the exports come last.
    for log in sorted(survey.matching(r"log\.txt"), key=lambda log: log.parent.parent.suffix == ".log"):
        lines = _read_log(log)
        calls = [line for line in lines if isinstance(at(line, "data"), dict) and "depth" in line]
        if calls:
            _read_case(survey, log.parent, calls, recorded, whole=len(calls) == len(lines))
        elif any(map(_SCREEN.fullmatch, survey.files[log.parent])):
            survey.warn_damaged("Airtest", log)
            if not lines:
                _read_empty_log(survey, log.parent)
    survey.leave_out(survey.matching(r"\d{10,13}_small\.(jpg|png)"), "thumbnail")
    survey.leave_out(survey.matching(r"tpl\d{10,13}.*\.(png|jpg)"), "template")
    for folder, names in survey.files.items():
        # Templates are often renamed, but they stay beside their script.
        if folder.suffix in _SCRIPT_SUFFIXES and f"{folder.stem}.py" in names and "log.txt" not in names:
            survey.leave_out(survey.pictures(folder), "template")
        elif folder.name == "image" and _is_report_static(survey, folder):
            survey.leave_out(survey.pictures(folder), "report-asset")


def _is_report_static(survey: Survey, images: Path) -> bool:
    report = images.parent.parent
    exported = report.suffix == ".log" or survey.holds(report / "log.html")
    return survey.holds(images / "AirtestIDE.png") or (images.parent.name == "static" and exported)


def _read_log(log: Path) -> list[Any]:
    """One value a line; None for a line that is damaged."""
    try:
        return [parse(line) for line in read_text(log, limit_mb=LIMIT_MB).split("\n") if line.strip()]
    except UsageError:
        return [None]


def _read_empty_log(survey: Survey, folder: Path) -> None:
    """A run begins by emptying the log, so the pictures beside it are those of earlier runs."""
    series = _series(survey, folder)
    screens = [file for file in survey.pictures(folder) if _taken_at(file)]
    record_loose(survey, screens, Batch(series, f"{folder} earlier", 0))
    survey.batches.add(Batch(series, str(folder), max(map(_taken_at, screens), default=0) + 1))


def _series(survey: Survey, folder: Path) -> str:
    """Runners put the time in any part of a log's path."""
    return f"airtest {[stable(part) for part in survey.unzipped(folder).parts]}"


def _read_case(survey: Survey, folder: Path, calls: list[dict[str, Any]], recorded: _Recorded, *, whole: bool) -> None:
    steps = _steps(survey, folder, calls)
    case, device = _names(survey.base, survey.unzipped(folder))
    device = device or next(filter(None, map(_connected_device, calls)), None)
    series = _series(survey, folder)
    started = number(calls[0], "time") or min((_taken_at(step.file) for step in steps), default=0)
    copies: set[Path] = set()
    if folder.parent.suffix == ".log":
        copies = {
            file for file in survey.pictures(folder) if (case, file.name) in recorded.pictures and _taken_at(file)
        }
        survey.leave_out(copies, "copy")
        steps = [step for step in steps if step.file not in copies]
        series = recorded.series.get(case, series)
    recorded.pictures.update((case, file.name) for file in survey.pictures(folder))
    recorded.series[case] = series
    survey.leave_out(survey.videos(folder), "attached-video")
    if steps or not copies:
        survey.record(case, steps, batch=Batch(series, str(started), started), device=device)
    if whole:
        # Each run overwrites log.txt, and leaves the pictures of the runs before it.
        earlier = [Step(file) for file in survey.pictures(folder) if 0 < _taken_at(file) < int(started)]
        if earlier:
            survey.record(case, earlier, batch=Batch(series, f"{folder} earlier", 0), device=device)
    else:
        survey.warn_damaged("Airtest", folder / "log.txt")


def _steps(survey: Survey, folder: Path, calls: list[dict[str, Any]]) -> list[Step]:
    """A call is logged when it returns, so a picture's line comes before the line of its step."""
    steps: dict[Path, Step] = {}
    waiting: list[Path] = []
    for call in calls:
        data = call["data"]
        name = text(data, "name")
        screen = text(data, "ret", "screen") or (text(data, "ret") if name == "try_log_screen" else None)
        if screen and (file := inside(folder, PureWindowsPath(screen).name)):
            waiting.append(file)
            survey.leave_out([folder / f"{file.stem}_small{file.suffix}"], "thumbnail")
        if number(call, "depth") > 1:
            continue
        saved_as = text(data, "call_args", "filename") if name == "snapshot" else None
        label = text(data, "call_args", "msg") or saved_as
        for file in waiting:
            steps.setdefault(file, Step(file, f"{name}: {label}" if label else name))
        # snapshot(filename) saves one screen twice.
        if (copy := inside(folder, saved_as)) and copy not in steps and any(map(survey.holds, waiting)):
            survey.leave_out([copy], "copy")
        waiting = []
    return [*steps.values(), *(Step(file) for file in dict.fromkeys(waiting) if file not in steps)]


def _names(root: Path, folder: Path) -> tuple[str, str | None]:
    """The case, and the device where a multi-device runner gave each a folder: `<case>.air/log/<device>/`."""
    for script in (folder, *folder.parents[:5]):
        below = folder.relative_to(script).parts
        if script.suffix in _SCRIPT_SUFFIXES and below[:1] in ((), ("log",)):
            devices = [name for name in below[1:] if not VOLATILE.fullmatch(name)]
            return script.stem, devices[-1] if devices else None
    names = [VOLATILE.sub("", part).strip("-_ ") for part in folder.relative_to(root).parts or [folder.name]]
    own = [name for name in names if name.lower() not in ("", "log", "logs")]
    return own[-1] if own else "log", None


def _connected_device(call: dict[str, Any]) -> str | None:
    """The serial number in `Android://host:port/<serial>?options`."""
    uri = text(call, "data", "call_args", "uri") if text(call, "data", "name") == "connect_device" else None
    found = re.match(r"\w+://[^/]*/([^?]+)", uri or "")
    return found[1] if found else None


def _taken_at(file: Path) -> float:
    return int(file.stem[:10]) if _SCREEN.fullmatch(file.name) else 0
