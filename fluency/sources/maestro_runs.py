"""What Maestro's two layouts share: a folder for each run, and the commands that a flow logs."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from fluency.sources.results import at, number, text
from fluency.sources.survey import Batch, Survey


def run_batch(survey: Survey, folder: Path, times_ms: Iterable[float]) -> Batch:
    return survey.batch_in(
        "maestro", folder, _named_time(survey, folder) or min(filter(None, times_ms), default=0) / 1000
    )


def read_empty_maestro_runs(survey: Survey) -> None:
    """A run that found no device leaves its folder, with a log at most."""
    roots = {Path(batch.name).parent for batch in survey.batches if batch.series.startswith("maestro ")}
    for folder in survey.files:
        if folder.parent in roots and _named_time(survey, folder):
            run_batch(survey, folder, ())


def time_of(command: Any) -> float:
    return number(command, "metadata", "timestamp")


def kind_of(command: Any) -> str | None:
    kinds = at(command, "command")
    return next(iter(kinds)).removesuffix("Command") if kinds and isinstance(kinds, dict) else None


def screenshot_name(command: Any) -> str | None:
    """The name that a completed takeScreenshot was given."""
    name = text(command, "metadata", "evaluatedCommand", "takeScreenshotCommand", "path")
    name = name or text(command, "command", "takeScreenshotCommand", "path")
    return name if text(command, "metadata", "status") == "COMPLETED" else None


def device_of(commands: Iterable[Any]) -> str | None:
    devices = (text(each, "command", "defineVariablesCommand", "env", "MAESTRO_DEVICE_UDID") for each in commands)
    return next(filter(None, devices), None)


def broke(commands: Iterable[Any]) -> bool:
    return any(text(command, "metadata", "status") == "FAILED" for command in commands)


def _named_time(survey: Survey, folder: Path) -> float:
    try:
        return datetime.strptime(survey.unzipped(folder).name, "%Y-%m-%d_%H%M%S").timestamp()
    except (ValueError, OSError):
        return 0
