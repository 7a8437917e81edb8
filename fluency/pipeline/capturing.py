"""A plan, through a driver, to a run folder."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from fluency.capture.plan import Driver
from fluency.capture.plan_file import read_plan
from fluency.capture.recorder import Recorder
from fluency.checks.exclusion import system_fault
from fluency.errors import UsageError
from fluency.messages import Message, Text, common
from fluency.pipeline.looking import look
from fluency.pipeline.verdicts import Progress
from fluency.settings import Settings
from fluency.settings.capture import CaptureSettings
from fluency.values.evidence import Evidence

BROWSER_ONLY = Text(
    "DevTools uses its simulator's own device and login, so the plan's {fields} had no effect.",
    "开发者工具使用模拟器自身的机型和登录态，计划中的 {fields} 未生效。",
)
MODALS_UNWATCHED = Text(
    "Native modals could not be watched on some pages, so only their pictures are judged.",
    "部分页面无法监测原生弹窗，只能依据截图判断。",
)
NEEDS_PROJECT = Text(
    "{path} must name the mini-program's folder for the simulator, as in: project: ../app",
    "使用模拟器时，{path} 须指定小程序的文件夹，如：project: ../app",
)
EXCLUDED = Text("{count} excluded. {reason} {advice}", "剔除 {count} 项。{reason}{advice}")


@dataclass(frozen=True)
class Captured:
    """The counts are of shots. A shot is a turn on one device, in one trial."""

    recorded: int
    excluded: int
    warnings: tuple[Message, ...]
    exclusions: tuple[Message, ...]
    """They say why shots were excluded, in one sentence for each cause."""


def capture_plan(
    path: Path, folder: Path, *, driver: Driver, settings: Settings, progress: Progress | None = None
) -> Captured:
    recorder, warnings = (
        _in_simulator(path, folder, settings, progress)
        if driver == "simulator"
        else _on_screen(path, folder, driver, settings.capture, progress)
    )
    if any(sighting.evidence.get("modals_watched") is False for sighting in recorder.sightings.values()):
        warnings.append(MODALS_UNWATCHED())
    excluded = [sighting.evidence for sighting in recorder.sightings.values() if sighting.excluded]
    examples = {evidence["fault"]: evidence for evidence in reversed(excluded)}
    exclusions = []
    for fault, count in Counter(evidence["fault"] for evidence in excluded).items():
        ruling = system_fault(Evidence.parse(examples[fault]))
        exclusions.append(EXCLUDED(count=count, reason=ruling.reason, advice=ruling.advice or ""))
    return Captured(len(recorder.sightings) - len(excluded), len(excluded), tuple(warnings), tuple(exclusions))


def _in_simulator(
    path: Path, folder: Path, settings: Settings, progress: Progress | None
) -> tuple[Recorder, list[Message]]:
    from fluency.pipeline.simulating import Simulation
    from fluency.project import load_project
    from fluency.running.saving import load_plan

    plan, warnings = load_plan(path)
    if plan.project is None:
        raise UsageError(NEEDS_PROJECT(path=path))
    return Simulation(load_project(Path(plan.project)), folder, settings, plan).capture(progress), warnings


def _on_screen(
    path: Path, folder: Path, driver: Driver, settings: CaptureSettings, progress: Progress | None
) -> tuple[Recorder, list[Message]]:
    plan, warnings = read_plan(path, driver)
    if driver == "browser":
        from fluency.capture.browser import capture_in_browser as capture
    else:
        if find_spec("websockets") is None:
            raise UsageError(common.MISSING_EXTRA(extra="capture"))
        from fluency.capture.devtools import capture_in_devtools as capture

        if unused := sorted(plan.model_fields_set & {"devices", "storage_state"}):
            warnings.append(BROWSER_ONLY(fields=", ".join(unused)))
    recorder = Recorder(plan, folder, driver, progress)
    try:
        asyncio.run(capture(plan, recorder, look, settings))
    finally:
        recorder.finish()
    return recorder, warnings
