"""Minium: `outputs/<run>/<case>/<start>/result.json`, with its pictures in `images/`."""

import re
from datetime import datetime
from pathlib import Path
from typing import Any

from fluency.messages import Text
from fluency.sources.loose import record_loose
from fluency.sources.results import at, entries, number, read_result, text
from fluency.sources.survey import Batch, Step, Survey, inside

NO_RESULT = Text(
    "Minium left no result file in {path}. Its pictures are judged as plain screenshots.",
    "{path} 中没有 Minium 的结果文件，其中的图片按普通截图检测。",
)


_TIME_FOLDER = re.compile(r"20\d{12}(\d{6})?")


def read_minium(survey: Survey) -> None:
    for folder, names in survey.files.items():
        # Releases of 2019 name the result after the case.
        name = next((name for name in ("result.json", f"{folder.parent.name}.json") if name in names), None)
        result = read_result(folder / name) if name else None
        if text(result, "case_name") and isinstance(at(result, "screen_info"), list):
            _read_case(survey, folder, result)
        elif (name == "result.json" and result is None) or _TIME_FOLDER.fullmatch(folder.name):
            _fall_back(survey, folder, name)
    runs = {Path(batch.name) for batch in survey.batches if batch.series.startswith("minium ")}
    roots = {run.parent for run in runs}
    for folder in survey.files:
        # A run that could not reach DevTools leaves only its folder.
        if folder.parent in roots and (started := _time_of(survey, folder)):
            survey.batch_in("minium", folder, started)


def _read_case(survey: Survey, folder: Path, result: Any) -> None:
    steps: dict[Path, Step] = {}
    for screen in entries(result, "screen_info"):
        file = inside(folder, text(screen, "path"))
        if file and screen.get("use_region") == "element":
            survey.leave_out([file], "crop")
        elif file:
            steps.setdefault(file, Step(file, text(screen, "name"), text(screen, "url")))
    for file in survey.pictures(folder / "images"):
        steps.setdefault(file, Step(file, file.stem))
    case = result["case_name"].strip()
    full_name = ".".join(filter(None, (text(result, "test_type"), case)))
    device = text(result, "device", "system_info", "model")
    batch, broke = _batch(survey, folder, number(result, "start_timestamp")), result.get("success") is False
    survey.record(case, list(steps.values()), batch=batch, device=device, full_name=full_name, broke=broke)
    survey.leave_out([*survey.videos(folder), *survey.videos(folder / "images")], "attached-video")
    if app_id := text(result, "appId"):
        survey.facts[batch] = {"app_id": app_id}


def _fall_back(survey: Survey, folder: Path, result_name: str | None) -> None:
    """The pictures stay in their run, so that --latest still treats them rightly."""
    pictures = survey.pictures(folder / "images")
    in_a_run = _TIME_FOLDER.fullmatch(survey.unzipped(folder.parent.parent).name)
    if not pictures:
        if in_a_run and not survey.pictures(folder):
            survey.record(folder.parent.name, [], batch=_batch(survey, folder, 0), device=None, broke=True)
        return
    if result_name:
        survey.warn_damaged("Minium", folder / result_name)
    elif in_a_run:
        survey.warnings.append(NO_RESULT(path=survey.relative(folder)))
    else:
        return
    record_loose(survey, pictures, _batch(survey, folder, 0))


def _batch(survey: Survey, folder: Path, started: float) -> Batch:
    run = folder.parent.parent
    if run_started := _time_of(survey, run):
        return survey.batch_in("minium", run, run_started)
    # Older releases have no folder for the run, so each case is compared with its own earlier executions.
    return Batch(f"minium {survey.output_root(run)}", str(folder), started or _time_of(survey, folder))


def _time_of(survey: Survey, folder: Path) -> float:
    name = survey.unzipped(folder).name
    try:
        return datetime.strptime(name[:14], "%Y%m%d%H%M%S").timestamp() if len(name) >= 14 else 0
    except (ValueError, OSError):
        return 0
