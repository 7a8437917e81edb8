"""Allure: raw `<uuid>-result.json` files, and reports built from them in `data/test-cases/`."""

import filecmp
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fluency.sources.pictures import is_picture
from fluency.sources.results import at, entries, number, read_result, text
from fluency.sources.survey import Batch, Step, Survey, inside
from fluency.values.names import VOLATILE

_DEVICE_KEYS = ("device", "devicename", "device_name", "udid", "设备")
_REPORT_FOLDERS = ("plugin", "plugins", "assets")


@dataclass(frozen=True)
class _Test:
    name: str
    full_name: str
    """With its parameters, and the same in every execution."""
    started: float
    device: str | None
    steps: list[Step]


def read_allure(survey: Survey) -> None:
    executions: dict[tuple[str, str | None, float], list[_Test]] = defaultdict(list)
    for test in (*_raw_tests(survey), *_built_tests(survey)):
        executions[test.full_name, test.device, test.started].append(test)
    judged: dict[Path, None] = {}
    for tests in executions.values():
        for test in _one_copy(survey, tests):
            # A shared fixture's picture is listed under every test that used it.
            steps = [step for step in test.steps if step.file not in judged]
            judged |= dict.fromkeys(step.file for step in steps)
            batch = Batch(f"allure {test.full_name} {test.device}", str(test.started), test.started)
            survey.record(test.name, steps, batch=batch, device=test.device, full_name=test.full_name)
    _leave_out_copies(survey, list(judged))
    reports = {folder.parent.parent for folder in survey.files if folder.parts[-2:] == ("data", "test-cases")}
    own = [report / name for report in reports for name in _REPORT_FOLDERS]
    for folder in survey.files:
        if any(map(folder.is_relative_to, own)):
            survey.leave_out(survey.pictures(folder), "report-asset")


def _raw_tests(survey: Survey) -> Iterator[_Test]:
    fixtures: dict[tuple[Path, str, str], list[Any]] = defaultdict(list)
    for path in survey.matching(r".+-container\.json"):
        container = read_result(path)
        if container is None and _has_attachments(survey, path.parent):
            survey.warn_damaged("Allure", path)
        children = at(container, "children")
        for child in children if isinstance(children, list) else ():
            for side in ("befores", "afters"):
                fixtures[path.parent, str(child), side] += entries(container, side)
    for path in survey.matching(r".+-result\.json"):
        result = read_result(path)
        if text(result, "name") or text(result, "fullName"):
            before, after = (fixtures[path.parent, str(result.get("uuid")), side] for side in ("befores", "afters"))
            yield _test(result, path.parent, number(result, "start"), before, result, after)
        elif _has_attachments(survey, path.parent):
            survey.warn_damaged("Allure", path)


def _has_attachments(survey: Survey, folder: Path) -> bool:
    return any("-attachment." in name for name in survey.files[folder])


def _built_tests(survey: Survey) -> Iterator[_Test]:
    for path in survey.matching(r".+\.json"):
        if path.parent.name != "test-cases" or path.parent.parent / "attachments" not in survey.files:
            continue
        result = read_result(path)
        if text(result, "name") or text(result, "fullName"):
            stages = entries(result, "beforeStages"), result.get("testStage"), entries(result, "afterStages")
            yield _test(result, path.parent.parent / "attachments", number(result, "time", "start"), *stages)
        else:
            survey.warn_damaged("Allure", path)


def _test(result: Any, folder: Path, start_ms: float, before: list[Any], body: Any, after: list[Any]) -> _Test:
    name = text(result, "name") or result["fullName"]
    steps = [step for stage in before for step in _steps(stage, folder, text(stage, "name"))]
    steps += _steps(body, folder, None)
    steps += [step for stage in after for step in _steps(stage, folder, text(stage, "name"))]
    notes = entries(result, "parameters") + entries(result, "labels")
    device = next((text(note, "value") for note in notes if str(note.get("name")).lower() in _DEVICE_KEYS), None)
    return _Test(
        name=name,
        full_name=_full_name(result, name),
        started=start_ms / 1000,
        device=device.strip("'\"") if device else None,
        steps=steps,
    )


def _full_name(result: Any, name: str) -> str:
    own = [each for each in entries(result, "parameters") if str(each.get("name")).lower() not in _DEVICE_KEYS]
    values = sorted(f"{each.get('name')}={each.get('value')}" for each in own if not each.get("excluded"))
    full_name = text(result, "fullName") or name
    if not entries(result, "parameters") and not full_name.endswith(name):
        # Some adapters tell a test's variants apart by the title alone.
        values = [name]
    return f"{full_name}[{VOLATILE.sub('', ', '.join(values))}]" if values else full_name


def _steps(stage: Any, folder: Path, name: str | None) -> Iterator[Step]:
    for step in entries(stage, "steps"):
        yield from _steps(step, folder, text(step, "name") or name)
    for attachment in entries(stage, "attachments"):
        file = inside(folder, text(attachment, "source"))
        if file and _holds_picture(file, text(attachment, "type")):
            yield Step(file, name or text(attachment, "name"))


def _holds_picture(file: Path, kind: str | None) -> bool:
    if kind or is_picture(file.name):
        return is_picture(file.name) or is_picture((kind or "").replace("image/", "."))
    # An attachment that was given no type is named `.attach`, and Allure too goes by its first bytes.
    with suppress(OSError, ValueError), file.open("rb") as content:
        return content.read(4).startswith((b"\x89PNG", b"\xff\xd8\xff"))
    return False


def _one_copy(survey: Survey, tests: list[_Test]) -> list[_Test]:
    """Of the folders that hold one execution, the one with most of its pictures; the raw one, if they tie."""
    copies: dict[Path, list[_Test]] = defaultdict(list)
    for test in tests:
        if test.steps:
            copies[test.steps[0].file.parent].append(test)
    files = {folder: [step.file for test in copy for step in test.steps] for folder, copy in copies.items()}
    best = max(files, key=lambda folder: sum(map(survey.holds, files[folder])), default=None)
    survey.leave_out((file for folder in files if folder != best for file in files[folder]), "copy")
    return copies[best] if best else []


def _leave_out_copies(survey: Survey, judged: list[Path]) -> None:
    """An attachment whose own result is damaged may still have been judged in the other folder."""
    strays = [
        file
        for folder in survey.files
        for file in survey.pictures(folder)
        if "-attachment." in file.name or folder.parts[-2:] == ("data", "attachments")
    ]
    by_size: dict[int, list[Path]] = defaultdict(list)
    for file in (*judged, *strays) if strays else ():
        with suppress(OSError, ValueError):
            twins = by_size[file.stat().st_size]
            others = (twin for twin in twins if twin.parent != file.parent and survey.holds(file))
            if twin := next((twin for twin in others if filecmp.cmp(twin, file, shallow=False)), None):
                twins.remove(twin)
                survey.leave_out([file], "copy")
            else:
                twins.append(file)
