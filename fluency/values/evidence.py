"""What a driver saw beside the pixels."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from fluency.values.boxes import Box
from fluency.values.places import Place
from fluency.values.verdict import TextLine


@dataclass(frozen=True)
class Dialog:
    type: str
    message: str


@dataclass(frozen=True)
class Mask:
    """Something that takes the taps that are meant for the page."""

    element: str
    opacity: float
    region: Box | None


@dataclass(frozen=True)
class Unshown:
    """Why a page shows its frame without its data."""

    cause: str
    detail: str


@dataclass(frozen=True)
class Evidence:
    """The parts of a shot's `evidence` that can decide a verdict."""

    fault: str = ""
    """This is the rig's code for what went wrong, in lower case and with hyphens."""
    error: str = ""
    dialog: Dialog | None = None
    mask: Mask | None = None
    script_error: str | None = None
    unshown: Unshown | None = None
    server_failed: bool = False
    """A request of the page's was answered with a status from 500 to 599."""
    missing: tuple[str, ...] = ()
    """The simulator lacked these answers, components, calls or arguments."""
    location: Place | None = None
    text: tuple[TextLine, ...] = ()
    """This is the page's visible text, where the driver could ask for it."""

    @classmethod
    def parse(cls, written: Mapping[str, Any]) -> Self:
        """Any rig may write evidence, so no value's type is relied on."""
        dialogs, errors = _listed(written, "dialogs"), _listed(written, "page_errors")
        unshown = written.get("unshown")
        return cls(
            fault="-".join(_text(written, "fault").lower().replace("_", " ").split()),
            error=_text(written, "error"),
            dialog=Dialog(_text(dialogs[0], "type"), _text(dialogs[0], "message")) if dialogs else None,
            mask=_mask(written["mask"]) if written.get("mask") else None,
            script_error=str(errors[0]) if errors else None,
            unshown=Unshown(_text(unshown, "cause"), _text(unshown, "detail")) if unshown else None,
            server_failed=any(map(_is_server_failure, _listed(written, "failed_requests"))),
            missing=tuple(map(str, _listed(written, "missing"))),
            location=_place(written.get("location")),
            text=tuple(
                TextLine(_text(line, "text"), region)
                for line in _listed(written, "text")
                if (region := _region(line)) and _text(line, "text").strip()
            ),
        )


def _listed(written: Mapping[str, Any], key: str) -> list[Any]:
    value = written.get(key) or []
    return list(value) if isinstance(value, list | tuple) else [value]


def _text(fields: object, key: str) -> str:
    return str(fields.get(key) or "") if isinstance(fields, Mapping) else ""


def _is_server_failure(request: object) -> bool:
    """A request is written as its status and its address, or as an object with a `status`."""
    return re.match(r"5\d\d\b", _text(request, "status") or str(request)) is not None


def _mask(written: object) -> Mask:
    opacity = written.get("opacity") if isinstance(written, Mapping) else None
    return Mask(_text(written, "element"), opacity if isinstance(opacity, int | float) else 0, _region(written))


def _region(fields: object) -> Box | None:
    """A line that is scrolled partly out of view may start before the picture does."""
    match fields:
        case {"region": [x, y, width, height]}:
            box = Box(x, y, width, height)
            if all(isinstance(side, int | float) and abs(side) < 10**6 for side in box) and min(width, height) >= 0:
                return Box.between(*(max(0, round(edge)) for edge in box.edges))
    return None


def _place(written: object) -> Place | None:
    match written:
        case {"file": str(file), "line": int(line)}:
            return Place(file, line)
        case {"file": str(file)}:
            return Place(file)
    return None
