"""A plan, through a driver, to a run folder."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from fluency.capture.plan_file import read_plan
from fluency.capture.recorder import Recorder
from fluency.capture.waiting import Impression
from fluency.checks.batch import judge_frame
from fluency.checks.exclusion import system_fault
from fluency.errors import UsageError
from fluency.messages import Message, Text, common
from fluency.pipeline.verdicts import Progress
from fluency.settings.capture import CaptureSettings
from fluency.values.evidence import Evidence
from fluency.values.frames import Frame
from fluency.values.options import Options

BROWSER_ONLY = Text(
    "DevTools uses its simulator's own device and login, so the plan's {fields} had no effect.",
    "开发者工具使用模拟器自身的机型和登录态，计划中的 {fields} 未生效。",
)
MODALS_UNWATCHED = Text(
    "Native modals could not be watched on some pages, so only their pictures are judged.",
    "部分页面无法监测原生弹窗，只能依据截图判断。",
)
EXCLUDED = Text("{count} excluded. {reason} {advice}", "剔除 {count} 项。{reason}{advice}")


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
    plan, warnings = read_plan(path, driver)
    if find_spec("playwright" if driver == "browser" else "websockets") is None:
        raise UsageError(common.MISSING_EXTRA(extra="capture"))
    if driver == "browser":
        from fluency.capture.browser import capture_in_browser as capture
    else:
        from fluency.capture.devtools import capture_in_devtools as capture

        if unused := sorted(plan.model_fields_set & {"devices", "storage_state"}):
            warnings.append(BROWSER_ONLY(fields=", ".join(unused)))
    recorder = Recorder(plan, folder, driver, progress)
    try:
        asyncio.run(capture(plan, recorder, _look, settings))
    finally:
        recorder.finish()
    if any(sighting.evidence.get("modals_watched") is False for sighting in recorder.sightings.values()):
        warnings.append(MODALS_UNWATCHED())
    excluded = [sighting.evidence for sighting in recorder.sightings.values() if sighting.excluded]
    examples = {evidence["fault"]: evidence for evidence in reversed(excluded)}
    exclusions = []
    for fault, count in Counter(evidence["fault"] for evidence in excluded).items():
        ruling = system_fault(Evidence.parse(examples[fault]))
        exclusions.append(EXCLUDED(count=count, reason=ruling.reason, advice=ruling.advice or ""))
    return Captured(len(recorder.sightings) - len(excluded), len(excluded), tuple(warnings), tuple(exclusions))


def _look(picture: bytes) -> Impression:
    """A user waits through a blank page and through a loading box."""
    result = judge_frame(Frame.of(picture), Options(depth="quick"))
    if result.label in (None, "blank", "black") or result.cause == "loading-mask":
        return "loading"
    return "fine" if result.label == "ok" else "wrong"
