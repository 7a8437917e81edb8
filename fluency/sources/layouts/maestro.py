"""Maestro logs each flow's commands beside its screenshots, in one of two layouts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from fluency.messages import Text
from fluency.sources.claims import DAMAGED, Claim, Execution, NoPage, Step, Unread, case_of, no_pages
from fluency.sources.layouts.results import at, entries, number, read_result, text
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_picture, is_recording
from fluency.values.names import time_in

ELSEWHERE = Text(
    'Maestro\'s flow "{flow}" saved {name}.png outside these paths, so it was not judged. Name its folder too.',
    "Maestro 的流程“{flow}”把 {name}.png 保存在这些路径之外，该截图未检测。请一并指定它所在的文件夹。",
)

_ASKED_FOR = "takeScreenshot"
_OLD_LOG = re.compile(r"commands-(?P<shard>shard-\d+-)?\((?P<flow>.*)\)\.json")
_OLD_SHOT = re.compile(r"screenshot-(?P<shard>shard-\d+-)?(?P<mark>.*?)-(?P<time>\d{13})-\((?P<flow>.*)\)\.png")
_STATUS_OF_MARK = {"❌": "FAILED", "⚠": "WARNED", "✅": "COMPLETED"}

Commands = list[dict[str, Any]]


def maestro(listing: Listing) -> Iterator[Claim]:
    yield from _bundles(listing)
    yield from _old_flows(listing)


def _bundles(listing: Listing) -> Iterator[Claim]:
    """Since 2.7, a flow has `<run>/<flow>/commands.json`, with `takeScreenshot/` and `screenshots/` beside it."""
    logs = {file.parent: read_result(listing, file) for file in listing.matching(r"commands\.json")}
    flows = {
        folder
        for folder, log in logs.items()
        if _commands(log) or (not log and (time_in(folder.parent.name) or listing.holds(folder / "manifest.json")))
    }
    # A flow that was killed has its manifest or its pictures, and no list of commands yet.
    runs = {folder.parent for folder in flows if time_in(folder.parent.name)}
    flows |= {file.parent for file in listing.matching(r"manifest\.json") if file.parent.parent in runs}
    flows |= {folder.parent for folder in listing.folders if folder.name == _ASKED_FOR} & listing.folders.keys()
    below = defaultdict(list)
    for folder, file in listing.under(flows):
        below[folder].append(file)
    for folder in sorted(flows):
        commands = sorted(
            _commands(logs.get(folder)), key=lambda each: (number(each, "metadata", "sequenceNumber"), _time(each))
        )
        if folder in logs:
            log = folder / "commands.json"
            yield NoPage(log, "record") if commands else Unread(log, DAMAGED(tool="Maestro"))
        steps, aside = _artifacts(listing, folder, commands)
        for file in below[folder]:
            if is_picture(file.name) and file not in aside:
                # Some pictures, such as final.png, belong to no command.
                steps.setdefault(file, Step(listing.name(file), re.sub(r"^step-\d+-", "", file.stem)))
            elif is_recording(file.name) or file in aside:
                yield NoPage(file, aside.get(file, "attached-video"))
        name = re.sub(r"-shard-\d+$", "", listing.plain(folder).name)
        # A cloud service hands over each flow as a zip of its own.
        run = folder.parent.parent if listing.archives.get(folder.parent) == folder else folder.parent
        yield _execution(name, list(steps.values()), run, commands, None if commands else "no commands.json")


def _artifacts(listing: Listing, folder: Path, commands: Commands) -> tuple[dict[Path, Step], dict[Path, str]]:
    """Give the screenshots that the commands list, and the other pictures with their causes."""
    steps: dict[Path, Step] = {}
    aside = {}
    for command in commands:
        name, artifacts = _screenshot_name(command), entries(command, "metadata", "artifacts")
        if name and not artifacts:
            artifacts = [{"path": f"{_ASKED_FOR}/{name.removesuffix('.png')}.png"}]
        for artifact in artifacts:
            file = listing.inside(folder, text(artifact, "path"))
            if not file or not is_picture(file.name):
                continue
            asked_for = file.is_relative_to(folder / _ASKED_FOR)
            if text(artifact, "type") == "SCREENSHOT_DIFF":
                aside[file] = "report-asset"
            elif asked_for and _is_cropped(command):
                aside[file] = "crop"
            else:
                steps.setdefault(file, Step(listing.name(file), (name or file.stem) if asked_for else _kind(command)))
    return steps, aside


def _old_flows(listing: Listing) -> Iterator[Claim]:
    """Before 2.7, a flow has `commands-(<flow>).json`, beside `screenshot-<mark>-<epoch>-(<flow>).png`."""
    flows: dict[tuple[Path, str], list[re.Match[str]]] = defaultdict(list)
    for file in listing.matching(r"(commands|screenshot)-.*"):
        if found := _OLD_SHOT.fullmatch(file.name) or _OLD_LOG.fullmatch(file.name):
            log = file.with_name(f"commands-{found['shard'] or ''}({found['flow']}).json")
            flows[log, found["flow"]] += [found] if found.re is _OLD_SHOT else []
    for (log, flow), screenshots in flows.items():
        folder, commands = log.parent, []
        if listing.holds(log):
            commands = sorted(_commands(read_result(listing, log)), key=_time)
            yield NoPage(log, "record") if commands else Unread(log, DAMAGED(tool="Maestro"))
        timed = [
            (float(each["time"]), Step(listing.name(folder / each[0]), _step_at(commands, each)))
            for each in screenshots
        ]
        for command in commands:
            name, video = _screenshot_name(command), text(command, "command", "startRecordingCommand", "path")
            saved = _find(listing, folder, f"{name}.png") if name else None
            if video:
                yield from no_pages(filter(None, [_find(listing, folder, f"{video}.mp4")]), "attached-video")
            elif name and _is_cropped(command):
                yield from no_pages(filter(None, [saved]), "crop")
            elif name:
                timed.append((_time(command), Step(listing.name(saved) if saved else "", name)))
                yield from [] if saved else [ELSEWHERE(flow=flow, name=name)]
        yield from no_pages(listing.videos(folder), "attached-video")
        steps = [step for _, step in sorted(timed, key=lambda each: each[0])]
        marked = "FAILED" if any(each["mark"].startswith("❌") for each in screenshots) else None
        yield _execution(re.sub(r"\.ya?ml$", "", flow), steps, folder, commands, marked)


def _step_at(commands: Commands, screenshot: re.Match[str]) -> str | None:
    """No command names its screenshot. It is the last one begun by then that ended as the mark says."""
    begun = [command for command in commands if _time(command) <= int(screenshot["time"])]
    status = _STATUS_OF_MARK.get(screenshot["mark"][:1])
    marked = [command for command in begun if text(command, "metadata", "status") == status] or begun
    return _kind(marked[-1]) if marked else None


def _find(listing: Listing, folder: Path, name: str) -> Path | None:
    """Maestro writes under the folder that it was started in, or under its output's `screenshots/`."""
    files = (listing.inside(base / part, name) for base in (folder, *folder.parents) for part in ("", "screenshots"))
    return next((file for file in files if file and listing.holds(file)), None)


def _execution(name: str, steps: Sequence[Step], run: Path, commands: Commands, broke: str | None) -> Execution:
    devices = (text(each, "command", "defineVariablesCommand", "env", "MAESTRO_DEVICE_UDID") for each in commands)
    device = next(filter(None, devices), None)
    statuses = ((_kind(each), text(each, "metadata", "status")) for each in commands)
    failed = (f"{kind} {status}" for kind, status in statuses if status in ("FAILED", "RUNNING"))
    started = time_in(run.name) or min(filter(None, map(_time, commands)), default=0) / 1000
    return Execution(case_of(name, steps, device), run, started, device=device, broke=next(failed, broke))


def _commands(log: Any) -> Commands:
    return [each for each in entries(log) if "command" in each and "metadata" in each]


def _time(command: Any) -> float:
    return number(command, "metadata", "timestamp")


def _kind(command: Any) -> str | None:
    kinds = at(command, "command")
    return next(iter(kinds)).removesuffix("Command") if kinds and isinstance(kinds, dict) else None


def _screenshot_name(command: Any) -> str | None:
    """Give the name that a completed takeScreenshot was given."""
    name = text(command, "metadata", "evaluatedCommand", "takeScreenshotCommand", "path")
    name = name or text(command, "command", "takeScreenshotCommand", "path")
    return name if text(command, "metadata", "status") == "COMPLETED" else None


def _is_cropped(command: Any) -> bool:
    return bool(at(command, "command", "takeScreenshotCommand", "cropOn"))
