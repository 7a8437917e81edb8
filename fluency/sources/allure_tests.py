"""Allure's files: raw `<uuid>-result.json`, Allure 2's `data/test-cases/` and Allure 3's `data/test-results/`."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fluency.sources import storage
from fluency.sources.pictures import is_picture, is_recording
from fluency.sources.results import at, entries, number, read_result, text
from fluency.sources.survey import Step, Survey, inside
from fluency.values.names import ADDRESS, VOLATILE

_DEVICE_KEYS = ("device", "devicename", "device_name", "udid", "设备")


@dataclass(frozen=True)
class Test:
    """One execution, as one folder holds it."""

    name: str
    full_name: str
    """With its parameters, and the same in every execution."""
    id_name: str
    """As items' ids have it: without any parameter's value that might be a time."""
    started: float
    device: str | None
    broke: bool
    folder: Path
    """Of its attachments."""
    is_built: bool
    steps: list[Step]
    videos: list[Step]


def raw_tests(survey: Survey) -> tuple[list[Test], list[Path]]:
    """The tests, and the result files that are damaged."""
    tests, damaged = [], []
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
            tests.append(_test(result, path.parent, (before, result, after), is_built=False))
        elif _has_attachments(survey, path.parent):
            survey.warn_damaged("Allure", path)
            damaged.append(path)
    return tests, damaged


def built_tests(survey: Survey) -> Iterator[Test]:
    """Also of a report that was published without its attachments."""
    for path in survey.matching(r".+\.json"):
        attachments = path.parent.parent / "attachments"
        if path.parent.name not in ("test-cases", "test-results"):
            continue
        if attachments not in survey.files and attachments.parent.name != "data":
            continue
        result = read_result(path)
        if not text(result, "name") and not text(result, "fullName"):
            if attachments in survey.files:
                survey.warn_damaged("Allure", path)
        elif path.parent.name == "test-cases":
            stages = entries(result, "beforeStages"), result.get("testStage"), entries(result, "afterStages")
            yield _test(result, attachments, stages, is_built=True)
        else:
            # Allure 3 lists every attachment twice: among the steps, and all together.
            stages = entries(result, "setup"), {"steps": result.get("steps")}, entries(result, "teardown")
            yield _test(result, attachments, stages, is_built=True)


def _has_attachments(survey: Survey, folder: Path) -> bool:
    return any("-attachment." in name for name in survey.files[folder])


def _test(result: Any, folder: Path, stages: tuple[list[Any], Any, list[Any]], *, is_built: bool) -> Test:
    before, body, after = stages
    name = text(result, "name") or result["fullName"]
    attached = [each for stage in before for each in _attachments(stage, folder, text(stage, "name"))]
    attached += _attachments(body, folder, None)
    attached += [each for stage in after for each in _attachments(stage, folder, text(stage, "name"))]
    notes = entries(result, "parameters") + entries(result, "labels")
    device = next((text(note, "value") for note in notes if str(note.get("name")).lower() in _DEVICE_KEYS), None)
    full_name, variant = text(result, "fullName") or name, _variant(result, name)
    # An object's address changes in every run. Without it, only the title tells two objects apart.
    lasting = f"{ADDRESS.sub('', variant)}, {ADDRESS.sub('', name)}" if ADDRESS.search(variant) else variant
    return Test(
        name=name,
        full_name=f"{full_name}[{lasting}]" if variant else full_name,
        id_name=f"{full_name}[{VOLATILE.sub('', variant)}]" if variant else full_name,
        started=(number(result, "start") or number(result, "time", "start")) / 1000,
        device=device.strip("'\"") if device else None,
        broke=text(result, "status") in ("failed", "broken"),
        folder=folder,
        is_built=is_built,
        steps=[step for step, kind in attached if _holds_picture(step.file, kind)],
        videos=[step for step, kind in attached if is_recording(step.file.name) or kind.startswith("video/")],
    )


def _variant(result: Any, name: str) -> str:
    """What tells this test from the others of the same function."""
    parameters = entries(result, "parameters")
    if not parameters and not (text(result, "fullName") or name).endswith(name):
        # Some adapters tell a test's variants apart by the title alone.
        return name
    own = [each for each in parameters if str(each.get("name")).lower() not in _DEVICE_KEYS]
    return ", ".join(sorted(f"{each.get('name')}={each.get('value')}" for each in own if not each.get("excluded")))


def _attachments(stage: Any, folder: Path, name: str | None) -> Iterator[tuple[Step, str]]:
    """Each with its media type, which may be empty."""
    for step in entries(stage, "steps"):
        if file := inside(folder, f"{text(step, 'link', 'id') or ''}{text(step, 'link', 'ext') or ''}"):
            yield Step(file, name or text(step, "link", "name")), text(step, "link", "contentType") or ""
        yield from _attachments(step, folder, text(step, "name") or name)
    for attachment in entries(stage, "attachments"):
        if file := inside(folder, text(attachment, "source")):
            yield Step(file, name or text(attachment, "name")), text(attachment, "type") or ""


def _holds_picture(file: Path, kind: str) -> bool:
    if kind or is_picture(file.name):
        return is_picture(file.name) or is_picture(kind.replace("image/", "."))
    # An attachment that was given no type is named `.attach`, and Allure too goes by its first bytes.
    with suppress(OSError, ValueError), storage.opened(file) as content:
        return content.read(4).startswith((b"\x89PNG", b"\xff\xd8\xff"))
    return False
