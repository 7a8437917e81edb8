"""Airtest and Poco write a folder of `<epoch>.jpg` files, which its `log.txt` ties to steps."""

import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from fluency.sources.claims import DAMAGED, Claim, Execution, NoPage, Step, Unread, case_of, no_pages
from fluency.sources.layouts.results import at, number, parse, read_log, text
from fluency.sources.listing import Listing, are_alike
from fluency.values.names import VOLATILE

_SCREEN = re.compile(r"\d{10}(\d{3})?\.jpg")
# The second is the suffix of a script's exported report.
_SCRIPT_SUFFIXES = (".air", ".log")


def airtest(listing: Listing) -> Iterator[Claim]:
    originals: dict[str, Path] = {}
    # An exported report holds a copy of its script's log, so the exports come last.
    for log in sorted(listing.matching(r"log\.txt"), key=lambda log: log.parent.parent.suffix == ".log"):
        lines = [parse(line) for line in read_log(listing, log).split("\n") if line.strip()]
        calls = [line for line in lines if isinstance(at(line, "data"), dict) and "depth" in line]
        screens = [file for file in listing.pictures(log.parent) if _taken_at(file)]
        is_airtests = calls or screens or any(folder.suffix == ".air" for folder in log.parents)
        if is_airtests and (not calls or len(calls) < len(lines)):
            yield Unread(log, DAMAGED(tool="Airtest"))
        if not calls:
            continue
        yield NoPage(log, "record")
        is_export = log.parent.parent.suffix == ".log" and screens
        if is_export and all(file.name in originals and are_alike(file, originals[file.name]) for file in screens):
            yield from no_pages(_second_files(listing, log.parent, calls) + screens, "copy")
        else:
            yield from _script(listing, log.parent, calls, screens)
            originals |= {file.name: file for file in screens}
    yield from no_pages(listing.matching(r"\d{10,13}_small\.(jpg|png)"), "thumbnail")
    yield from no_pages(listing.matching(r"tpl\d{10,13}.*\.(png|jpg)"), "template")
    for folder, names in listing.folders.items():
        # Templates are often renamed, but they stay beside their script.
        if folder.suffix in _SCRIPT_SUFFIXES and f"{folder.stem}.py" in names and "log.txt" not in names:
            yield from no_pages(listing.pictures(folder), "template")
        elif folder.name == "image" and _is_report_static(listing, folder):
            yield from no_pages(listing.pictures(folder), "report-asset")


def _is_report_static(listing: Listing, images: Path) -> bool:
    report = images.parent.parent
    exported = report.suffix == ".log" or listing.holds(report / "log.html")
    return listing.holds(images / "AirtestIDE.png") or (images.parent.name == "static" and exported)


def _script(listing: Listing, folder: Path, calls: list[dict[str, Any]], screens: list[Path]) -> Iterator[Claim]:
    steps = _steps(listing, folder, calls)
    name, device = _names(listing.base, listing.plain(folder))
    device = device or next(filter(None, map(_connected_device, calls)), None)
    started = number(calls[0], "time") or min(map(_taken_at, steps), default=0)
    # A script may catch an error and go on, so only one at its end broke it.
    error = text(calls[-1], "data", "traceback")
    broke = error.splitlines()[-1] if error else None
    yield Execution(case_of(name, steps.values(), device), folder, started, device=device, broke=broke)
    # Each run overwrites log.txt, and leaves the pictures of the runs before it.
    if earlier := [
        Step(listing.name(file)) for file in screens if file not in steps and _taken_at(file) < int(started)
    ]:
        yield Execution(case_of(name, earlier, device), folder, device=device)
    yield from no_pages(_second_files(listing, folder, calls), "copy")
    yield from no_pages(listing.videos(folder), "attached-video")
    yield from no_pages(filter(listing.holds, (file.with_stem(f"{file.stem}_small") for file in steps)), "thumbnail")


def _steps(listing: Listing, folder: Path, calls: list[dict[str, Any]]) -> dict[Path, Step]:
    """A call is logged when it returns, so a picture's line comes before the line of its step."""
    labels: dict[Path, str | None] = {}
    waiting: list[Path] = []
    for call in calls:
        data = call["data"]
        name = text(data, "name")
        screen = text(data, "ret", "screen") or (text(data, "ret") if name == "try_log_screen" else None)
        if screen and (file := listing.inside(folder, PureWindowsPath(screen).name)) and file not in labels:
            waiting.append(file)
            labels[file] = None
        if number(call, "depth") <= 1:
            label = text(data, "call_args", "msg") or _saved_as(call)
            labels |= dict.fromkeys(waiting, f"{name}: {label}" if label else name)
            waiting = []
    return {file: Step(listing.name(file), label) for file, label in labels.items()}


def _saved_as(call: dict[str, Any]) -> str | None:
    return text(call, "data", "call_args", "filename") if text(call, "data", "name") == "snapshot" else None


def _second_files(listing: Listing, folder: Path, calls: list[dict[str, Any]]) -> list[Path]:
    """`snapshot(filename)` saves one screen twice."""
    logged = (call for call in calls if listing.holds(folder / (text(call, "data", "ret", "screen") or "?")))
    files = (listing.inside(folder, _saved_as(call)) for call in logged)
    return [file for file in files if file and listing.holds(file)]


def _names(root: Path, folder: Path) -> tuple[str, str | None]:
    """Give the case, and the device where a multi-device runner gave each a folder: `<case>.air/log/<device>/`."""
    for script in (folder, *folder.parents[:5]):
        below = folder.relative_to(script).parts
        if script.suffix in _SCRIPT_SUFFIXES and below[:1] in ((), ("log",)):
            devices = [name for name in below[1:] if not VOLATILE.fullmatch(name)]
            return script.stem, devices[-1] if devices else None
    names = [VOLATILE.sub("", part).strip("-_ ") for part in folder.relative_to(root).parts or [folder.name]]
    own = [name for name in names if name.lower() not in ("", "log", "logs")]
    return own[-1] if own else "log", None


def _connected_device(call: dict[str, Any]) -> str | None:
    """Give the serial number in `Android://host:port/<serial>?options`."""
    uri = text(call, "data", "call_args", "uri") if text(call, "data", "name") == "connect_device" else None
    found = re.match(r"\w+://[^/]*/([^?]+)", uri or "")
    return found[1] if found else None


def _taken_at(file: Path) -> float:
    return int(file.stem[:10]) if _SCREEN.fullmatch(file.name) else 0
