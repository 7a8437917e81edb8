"""A plan, through a driver, to a run folder."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from fluency.capture.plan import read_plan
from fluency.capture.recorder import Recorder
from fluency.capture.waiting import Impression
from fluency.errors import UsageError
from fluency.messages import Message
from fluency.metrics.evidence import explain_exclusion
from fluency.pipeline.checking import Progress
from fluency.settings.capture import CaptureSettings
from fluency.values.verdict import Verdict
from fluency.vision.batch import judge_bytes


@dataclass(frozen=True)
class Captured:
    """Counted in shots: a turn on one device, in one trial."""

    recorded: int
    excluded: int
    warnings: tuple[Message, ...]
    exclusions: tuple[Message, ...]
    """Why shots were excluded; one sentence a cause."""


def capture_plan(
    path: Path,
    folder: Path,
    *,
    driver: Literal["browser", "devtools"],
    settings: CaptureSettings,
    progress: Progress | None = None,
) -> Captured:
    plan, warnings = read_plan(path, browser=driver == "browser")
    if find_spec("playwright" if driver == "browser" else "websockets") is None:
        raise UsageError("common.missing-extra", extra="capture")
    if driver == "browser":
        from fluency.capture.browser import capture_in_browser as capture
    else:
        from fluency.capture.devtools import capture_in_devtools as capture

        if unused := sorted(plan.model_fields_set & {"devices", "storage_state"}):
            warnings.append(Message("capture.browser-only", {"fields": ", ".join(unused)}))
    recorder = Recorder(plan, folder, driver, progress)
    asyncio.run(capture(plan, recorder, _look, settings))
    if any(sighting.evidence.get("modals_watched") is False for sighting in recorder.sightings.values()):
        warnings.append(Message("capture.modals-unwatched"))
    excluded = [sighting.evidence for sighting in recorder.sightings.values() if sighting.excluded]
    examples = {evidence["fault"]: evidence for evidence in reversed(excluded)}
    exclusions = []
    for fault, count in Counter(evidence["fault"] for evidence in excluded).items():
        reason, advice = explain_exclusion("system", examples[fault])
        exclusions.append(Message("capture.excluded", {"count": count, "reason": reason, "advice": advice or ""}))
    return Captured(len(recorder.sightings) - len(excluded), len(excluded), tuple(warnings), tuple(exclusions))


def _look(picture: bytes) -> Impression:
    """A user waits through a blank page and through a loading box."""
    result = judge_bytes(picture)
    if not isinstance(result, Verdict) or result.label in ("blank", "black") or result.cause == "loading-mask":
        return "loading"
    return "fine" if result.label == "ok" else "wrong"
