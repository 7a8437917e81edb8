"""Maestro: `commands-(<flow>).json`, beside `screenshot-<mark>-<epoch>-(<flow>).png`."""

import re
from pathlib import Path
from typing import Any

from fluency.sources.loose import record_loose
from fluency.sources.results import at, entries, number, read_result, text
from fluency.sources.survey import Batch, Step, Survey, inside

_COMMANDS = re.compile(r"commands-(?P<shard>shard-\d+-)?\((?P<flow>.*)\)\.json")
_SCREENSHOT = re.compile(r"screenshot-(?P<shard>shard-\d+-)?(?P<mark>.*?)-(?P<time>\d{13})-\((?P<flow>.*)\)\.png")
_STATUS_OF_MARK = {"❌": "FAILED", "⚠": "WARNED", "✅": "COMPLETED"}

Flow = tuple[Path, str | None, str]
"""The folder, the shard and the flow's name."""


def read_maestro(survey: Survey) -> None:
    flows: dict[Flow, list[tuple[Path, re.Match[str]]]] = {}
    for path in survey.matching(f"(?:{_COMMANDS.pattern})|screenshot-.*"):
        if found := _SCREENSHOT.fullmatch(path.name) or _COMMANDS.fullmatch(path.name):
            flows.setdefault((path.parent, found["shard"], found["flow"]), []).append((path, found))
    # Newest first: takeScreenshot overwrites its file, which is therefore the newest run's.
    for flow in sorted(flows, key=lambda flow: str(flow[0]), reverse=True):
        _read_flow(survey, flow, [(path, found) for path, found in flows[flow] if found.re is _SCREENSHOT])


def _read_flow(survey: Survey, flow: Flow, screenshots: list[tuple[Path, re.Match[str]]]) -> None:
    folder, shard, name = flow
    log = folder / f"commands-{shard or ''}({name}).json"
    logged = read_result(log) if survey.holds(log) else []
    commands = sorted(entries(logged), key=_time)
    timed = [(float(found["time"]), Step(path, _step_at(commands, found))) for path, found in screenshots]
    for command in commands:
        if step := _asked_for(survey, folder, command):
            survey.take(step.file)
            timed.append((_time(command), step))
    started = min([*filter(None, map(_time, commands)), *(time for time, _ in timed)], default=0)
    batch = Batch("maestro", str(folder), started / 1000)
    if not isinstance(logged, list):
        survey.warn_damaged("Maestro", log)
        record_loose(survey, [path for path, _ in screenshots], batch)
        return
    devices = (text(each, "command", "defineVariablesCommand", "env", "MAESTRO_DEVICE_UDID") for each in commands)
    steps = [step for _, step in sorted(timed, key=lambda each: each[0])]
    survey.record(re.sub(r"\.ya?ml$", "", name), steps, batch=batch, device=next(filter(None, devices), None))


def _time(command: Any) -> float:
    return number(command, "metadata", "timestamp")


def _step_at(commands: list[dict[str, Any]], screenshot: re.Match[str]) -> str | None:
    """No command names its screenshot. It is the last one begun by then that ended as the mark says."""
    begun = [command for command in commands if _time(command) <= int(screenshot["time"])]
    status = _STATUS_OF_MARK.get(screenshot["mark"][:1])
    marked = [command for command in begun if text(command, "metadata", "status") == status] or begun
    kinds = at(marked[-1], "command") if marked else None
    return next(iter(kinds)).removesuffix("Command") if kinds and isinstance(kinds, dict) else None


def _asked_for(survey: Survey, folder: Path, command: Any) -> Step | None:
    """takeScreenshot writes under the folder that Maestro was started in, or under its output's `screenshots/`."""
    name = text(command, "metadata", "evaluatedCommand", "takeScreenshotCommand", "path")
    name = name or text(command, "command", "takeScreenshotCommand", "path")
    if not name or text(command, "metadata", "status") != "COMPLETED":
        return None
    files = (inside(base / part, f"{name}.png") for base in (folder, *folder.parents) for part in ("", "screenshots"))
    return next((Step(file, name) for file in files if file and survey.holds(file)), None)
