"""Minium writes `outputs/<run>/<case>/<start>/result.json`, with the test's pictures in `images/`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fluency.sources.claims import DAMAGED, Claim, Execution, NoPage, Step, Unread, case_of, no_pages
from fluency.sources.layouts.results import at, entries, number, read_log, read_result, text
from fluency.sources.listing import Listing
from fluency.values.names import time_in

_TIME_FOLDER = re.compile(r"20\d{12}(\d{6})?")
# When a screenshot times out, Minium lets the test pass, and only its log tells.
_LOST_FILE, _TIMED_OUT = re.compile(r"(?<=[/\\])([^/\\\n]+)\.png not exists"), "截图指令响应失败"


def minium(listing: Listing) -> Iterator[Claim]:
    for folder in dict.fromkeys([*listing.folders, *_summarised(listing)]):
        # Releases of 2019 name the result after the case.
        names = ("result.json", f"{folder.parent.name}.json")
        file = next((folder / name for name in names if name in listing.folders.get(folder, ())), None)
        result = read_result(listing, file) if file else None
        is_timed = _TIME_FOLDER.fullmatch(folder.name) and len(folder.parents) > 1
        in_a_run = is_timed and _TIME_FOLDER.fullmatch(listing.plain(folder.parent.parent).name)
        if file and text(result, "case_name") and isinstance(at(result, "screen_info"), list):
            yield NoPage(file, "record")
            yield from _test(listing, folder, result)
        elif file and (in_a_run or (listing.pictures(folder / "images") and (is_timed or result is None))):
            yield Unread(file, DAMAGED(tool="Minium"))
        elif in_a_run and not listing.pictures(folder):
            killed = {"case_name": folder.parent.name, "success": False, "error_value": "no result.json"}
            yield from _test(listing, folder, killed)


def _summarised(listing: Listing) -> Iterator[Path]:
    """Yield the tests' folders that `meta.json` lists, of the runs that are still there."""
    for file in listing.matching(r"meta\.json"):
        for task in entries(read_result(listing, file), "task_datas"):
            folders = (listing.inside(file.parent, text(each, "relative")) for each in entries(task, "case_datas"))
            yield from (folder for folder in folders if folder and folder.parent.parent in listing.folders)


def _test(listing: Listing, folder: Path, result: Any) -> Iterator[Claim]:
    steps: dict[Path, Step] = {}
    crops, lost = [], _lost_steps(listing, folder, result)
    for screen in entries(result, "screen_info"):
        file = listing.inside(folder, text(screen, "path"))
        if not file:
            lost.append(Step("", text(screen, "name")))
        elif screen.get("use_region") == "element":
            crops.append(file)
        else:
            steps.setdefault(file, Step(listing.name(file), text(screen, "name"), text(screen, "url")))
    for file in listing.pictures(folder / "images"):
        steps.setdefault(file, Step(listing.name(file), file.stem))
    yield from no_pages(filter(listing.holds, crops), "crop")
    yield from no_pages([*listing.videos(folder), *listing.videos(folder / "images")], "attached-video")

    name, kind = result["case_name"].strip(), text(result, "test_type")
    full_name = f"{kind}.{name}" if kind else None
    device = text(result, "device", "system_info", "model")
    run, app_id = folder.parent.parent, text(result, "appId")
    failed = result.get("success") is False
    yield Execution(
        case_of(name, [*(step for file, step in steps.items() if file not in crops), *lost], device, full_name),
        run,
        # Older releases have no folder for the run.
        time_in(run.name) or number(result, "start_timestamp") or time_in(folder.name) or 0,
        full_name,
        device,
        broke=(text(result, "error_value") or "success: false") if failed else None,
        facts={"app_id": app_id} if app_id else {},
    )


def _lost_steps(listing: Listing, folder: Path, result: Any) -> list[Step]:
    """Give the screenshots that the test asked for and did not get."""
    logs = listing.files(folder, lambda name: name.endswith(".log") and name not in ("weapp.log", "request.log"))
    log = "\n".join(read_log(listing, file) for file in logs)
    taken = {text(screen, "name") for screen in entries(result, "screen_info")}
    asserted = (text(each, "img") for each in entries(result, "assert_list"))
    names = [*_LOST_FILE.findall(log), *(name for name in asserted if name and name not in taken)]
    return [Step("", name) for name in dict.fromkeys(names)] or [Step("")] * (_TIMED_OUT in log)
