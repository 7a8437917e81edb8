"""Maestro before 2.7: `commands-(<flow>).json`, beside `screenshot-<mark>-<epoch>-(<flow>).png`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fluency.messages import Text
from fluency.sources.loose import record_loose
from fluency.sources.maestro_runs import broke, device_of, kind_of, run_batch, screenshot_name, time_of
from fluency.sources.results import entries, read_result, text
from fluency.sources.survey import Step, Survey, inside

ELSEWHERE = Text(
    'Maestro\'s flow "{flow}" saved {name}.png outside these paths, so it was not judged. Name its folder too.',
    "Maestro 的流程“{flow}”把 {name}.png 保存在这些路径之外，该截图未检测。请一并指定它所在的文件夹。",
)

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
    commands = {flow: _commands(survey, flow) for flow in flows}
    starts: dict[Path, list[float]] = defaultdict(list)
    for flow, files in flows.items():
        starts[flow[0]] += [float(name["time"]) for _, name in files if name.re is _SCREENSHOT]
        starts[flow[0]] += map(time_of, commands[flow] or ())
    batches = {folder: run_batch(survey, folder, times) for folder, times in starts.items()}
    saved: set[str] = set()
    # Newest first: takeScreenshot overwrites its file, which is therefore the newest run's.
    for flow in sorted(flows, key=lambda flow: batches[flow[0]].started, reverse=True):
        screenshots = [(path, name) for path, name in flows[flow] if name.re is _SCREENSHOT]
        if (logged := commands[flow]) is None:
            survey.warn_damaged("Maestro", _log(flow))
            record_loose(survey, [path for path, _ in screenshots], batches[flow[0]])
        else:
            timed = [(float(name["time"]), Step(path, _step_at(logged, name))) for path, name in screenshots]
            timed += _asked_for(survey, flow, logged, saved)
            steps = [step for _, step in sorted(timed, key=lambda each: each[0])]
            case = re.sub(r"\.ya?ml$", "", flow[2])
            survey.record(case, steps, batch=batches[flow[0]], device=device_of(logged), broke=broke(logged))
            survey.leave_out(_videos(survey, flow[0], logged), "attached-video")


def _log(flow: Flow) -> Path:
    folder, shard, name = flow
    return folder / f"commands-{shard or ''}({name}).json"


def _commands(survey: Survey, flow: Flow) -> list[dict[str, Any]] | None:
    """In the order that they ran. None where the file is damaged."""
    logged = read_result(_log(flow)) if survey.holds(_log(flow)) else []
    return sorted(entries(logged), key=time_of) if isinstance(logged, list) else None


def _step_at(commands: list[dict[str, Any]], screenshot: re.Match[str]) -> str | None:
    """No command names its screenshot. It is the last one begun by then that ended as the mark says."""
    begun = [command for command in commands if time_of(command) <= int(screenshot["time"])]
    status = _STATUS_OF_MARK.get(screenshot["mark"][:1])
    marked = [command for command in begun if text(command, "metadata", "status") == status] or begun
    return kind_of(marked[-1]) if marked else None


def _asked_for(
    survey: Survey, flow: Flow, commands: list[dict[str, Any]], saved: set[str]
) -> Iterator[tuple[float, Step]]:
    """The pictures of takeScreenshot. `saved` holds the names that newer runs, and earlier commands, have saved."""
    for command in commands:
        if name := screenshot_name(command):
            if file := _find(survey, flow[0], f"{name}.png"):
                survey.take(file)
                yield time_of(command), Step(file, name)
            elif name not in saved:
                survey.warnings.append(ELSEWHERE(flow=flow[2], name=name))
            saved.add(name)


def _videos(survey: Survey, folder: Path, commands: list[dict[str, Any]]) -> list[Path]:
    names = filter(None, (text(command, "command", "startRecordingCommand", "path") for command in commands))
    return [*survey.videos(folder), *filter(None, (_find(survey, folder, f"{name}.mp4") for name in names))]


def _find(survey: Survey, folder: Path, name: str) -> Path | None:
    """Maestro writes under the folder that it was started in, or under its output's `screenshots/`."""
    files = (inside(base / part, name) for base in (folder, *folder.parents) for part in ("", "screenshots"))
    return next((file for file in files if file and survey.holds(file)), None)
