"""This reads one test, from a raw `<uuid>-result.json` or from a report that Allure 2 or Allure 3 built."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fluency.sources.layouts.results import entries, number, text
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_picture, is_recording
from fluency.values.names import ADDRESS, VOLATILE

_DEVICE_KEYS = ("device", "devicename", "device_name", "udid", "设备")


@dataclass(frozen=True)
class Test:
    """This is one execution, as one folder holds it."""

    name: str
    full_name: str
    """It has the test's parameters, and is the same in every execution."""
    id_name: str
    """Items' ids have this name, which lacks any parameter's value that might be a time."""
    started: float
    device: str | None
    broke: str | None
    folder: Path
    """The attachments lie here."""
    is_built: bool
    pictures: list[tuple[Path, str | None]]
    """Each has the name of its step."""
    videos: list[Path]

    @property
    def files(self) -> list[Path]:
        return [file for file, _ in self.pictures]


def read_test(listing: Listing, result: Any, folder: Path, stages: tuple[Any, Any, Any], *, is_built: bool) -> Test:
    before, body, after = stages
    name = text(result, "name") or result["fullName"]
    parts = [
        *((each, text(each, "name")) for each in before),
        (body, None),
        *((each, text(each, "name")) for each in after),
    ]
    attached = [
        (file, step, kind)
        for part, title in parts
        for source, step, kind in _attachments(part, title)
        if (file := listing.inside(folder, source))
    ]
    error = text(result, "statusDetails", "message") or text(result, "statusMessage") or text(result, "status")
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
        broke=error if text(result, "status") in ("failed", "broken", "unknown") else None,
        folder=folder,
        is_built=is_built,
        pictures=[(file, step) for file, step, kind in attached if _holds_picture(listing, file, kind)],
        videos=[file for file, _, kind in attached if is_recording(file.name) or kind.startswith("video/")],
    )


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
