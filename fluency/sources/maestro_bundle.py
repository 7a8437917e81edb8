"""Maestro since 2.7: `<run>/<flow>/commands.json`, with `takeScreenshot/` and `screenshots/` beside it."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from fluency.sources.loose import record_loose
from fluency.sources.maestro_runs import broke, device_of, kind_of, run_batch, screenshot_name, time_of
from fluency.sources.pictures import is_picture
from fluency.sources.results import entries, number, read_result, text
from fluency.sources.survey import Step, Survey, inside

COMMANDS, MANIFEST = "commands.json", "manifest.json"
ASKED_FOR = "takeScreenshot"


def read_maestro_bundles(survey: Survey) -> None:
    logs = {path.parent: read_result(path) for path in survey.matching(re.escape(COMMANDS))}
    flows = {folder: log for folder, log in logs.items() if _is_flow(survey, folder, log)}
    # A flow that was killed has its pictures, and no list of commands yet.
    killed = (folder.parent for folder in survey.files if folder.name == ASKED_FOR and folder.parent in survey.files)
    flows = {**dict.fromkeys(killed, ()), **flows}
    starts: dict[Path, list[float]] = defaultdict(list)
    for folder, log in flows.items():
        starts[_run_of(survey, folder)] += map(time_of, entries(log))
    batches = {run: run_batch(survey, run, times) for run, times in starts.items()}
    for folder, below in sorted(survey.folders_under(flows).items()):
        log, batch = flows[folder], batches[_run_of(survey, folder)]
        pictures = [file for each in below for file in survey.pictures(each)]
        survey.leave_out([file for each in below for file in survey.videos(each)], "attached-video")
        if not isinstance(log, list | tuple):
            survey.warn_damaged("Maestro", folder / COMMANDS)
            if pictures:
                record_loose(survey, pictures, batch)
                continue
        commands = sorted(entries(log), key=lambda each: (number(each, "metadata", "sequenceNumber"), time_of(each)))
        steps = _steps(survey, folder, commands, pictures)
        case = re.sub(r"-shard-\d+$", "", survey.unzipped(folder).name)
        survey.record(case, steps, batch=batch, device=device_of(commands), broke=broke(commands) or not commands)


def _is_flow(survey: Survey, folder: Path, log: Any) -> bool:
    if any("command" in each and "metadata" in each for each in entries(log)):
        return True
    return (not log and survey.holds(folder / MANIFEST)) or folder / ASKED_FOR in survey.files


def _run_of(survey: Survey, flow: Path) -> Path:
    """A cloud service hands over each flow as a zip of its own."""
    return flow.parent.parent if survey.archives.get(flow.parent) == flow else flow.parent


def _steps(survey: Survey, folder: Path, commands: list[dict[str, Any]], pictures: list[Path]) -> list[Step]:
    steps: dict[Path, Step] = {}
    for command in commands:
        name, artifacts = screenshot_name(command), entries(command, "metadata", "artifacts")
        if name and not artifacts:
            artifacts = [{"type": "TAKE_SCREENSHOT", "path": f"{ASKED_FOR}/{name.removesuffix('.png')}.png"}]
        for artifact in artifacts:
            file = inside(folder, text(artifact, "path"))
            if not file or not is_picture(file.name):
                continue
            if text(artifact, "type") == "SCREENSHOT_DIFF":
                survey.leave_out([file], "report-asset")
            else:
                asked_for = file.is_relative_to(folder / ASKED_FOR)
                steps.setdefault(file, Step(file, (name or file.stem) if asked_for else kind_of(command)))
    for file in filter(survey.holds, pictures):
        # Such as final.png, which belongs to no command.
        steps.setdefault(file, Step(file, re.sub(r"^step-\d+-", "", file.stem)))
    return list(steps.values())
