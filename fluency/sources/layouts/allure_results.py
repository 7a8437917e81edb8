"""This reads one test, from a raw `<uuid>-result.json` or from a report that Allure 2 or Allure 3 built."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fluency.sources.claims import Execution, Step, case_of
from fluency.sources.layouts.results import entries, number, text
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_picture, is_recording
from fluency.values.names import ADDRESS, VOLATILE

_DEVICE_KEYS = ("device", "devicename", "device_name", "udid", "设备")


@dataclass(frozen=True)
class Test:
    """This is one execution, as one folder holds it."""

    execution: Execution
    folder: Path
    """The attachments lie here."""
    is_built: bool
    pictures: list[Path]
    videos: list[Path]


def read_test(listing: Listing, result: Any, folder: Path, stages: tuple[Any, Any, Any], *, is_built: bool) -> Test:
    before, body, after = stages
    name = text(result, "name") or result["fullName"]
    parts = [(part, None if part is body else text(part, "name")) for part in (*before, body, *after)]
    attached = [
        (file, step, kind)
        for part, title in parts
        for source, step, kind in _attachments(part, title)
        if (file := listing.inside(folder, source))
    ]
    error = text(result, "statusDetails", "message") or text(result, "statusMessage") or text(result, "status")
    notes = entries(result, "parameters") + entries(result, "labels")
    device = next((text(note, "value") for note in notes if str(note.get("name")).lower() in _DEVICE_KEYS), None)
    device = device and device.strip("'\"")
    full_name, variant = text(result, "fullName") or name, _variant(result, name)
    # An object's address changes in every run. Without it, only the title tells two objects apart.
    lasting = f"{ADDRESS.sub('', variant)}, {ADDRESS.sub('', name)}" if ADDRESS.search(variant) else variant
    # Items' ids lack any parameter's value that might be a time.
    id_name = f"{full_name}[{VOLATILE.sub('', variant)}]" if variant else full_name
    pictures = [(file, step) for file, step, kind in attached if _holds_picture(listing, file, kind)]
    execution = Execution(
        case_of(name, (Step(listing.name(file), step) for file, step in pictures), device, id_name),
        folder,
        started=(number(result, "start") or number(result, "time", "start")) / 1000,
        full_name=f"{full_name}[{lasting}]" if variant else full_name,
        device=device,
        broke=error if text(result, "status") in ("failed", "broken", "unknown") else None,
    )
    videos = [file for file, _, kind in attached if is_recording(file.name) or kind.startswith("video/")]
    return Test(execution, folder, is_built, [file for file, _ in pictures], videos)


def _variant(result: Any, name: str) -> str:
    """Give what tells this test from the others of the same function."""
    parameters = entries(result, "parameters")
    if not parameters and not (text(result, "fullName") or name).endswith(name):
        # Some adapters tell a test's variants apart by the title alone.
        return name
    own = [each for each in parameters if str(each.get("name")).lower() not in _DEVICE_KEYS]
    return ", ".join(sorted(f"{each.get('name')}={each.get('value')}" for each in own if not each.get("excluded")))


def _attachments(stage: Any, name: str | None) -> Iterator[tuple[str | None, str | None, str]]:
    """Yield each one's file, its step and its media type, which may be empty."""
    for step in entries(stage, "steps"):
        if id := text(step, "link", "id"):
            source = id + (text(step, "link", "ext") or "")
            yield source, name or text(step, "link", "name"), text(step, "link", "contentType") or ""
        yield from _attachments(step, text(step, "name") or name)
    for attachment in entries(stage, "attachments"):
        yield text(attachment, "source"), name or text(attachment, "name"), text(attachment, "type") or ""


def _holds_picture(listing: Listing, file: Path, kind: str) -> bool:
    if kind or is_picture(file.name):
        return is_picture(file.name) or is_picture(kind.replace("image/", "."))
    # An attachment that was given no type is named `.attach`, and Allure too goes by its first bytes.
    return listing.holds(file) and listing.start(file).startswith((b"\x89PNG", b"\xff\xd8\xff"))
