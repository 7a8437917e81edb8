"""What a driver saw beside the pixels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from fluency.values.causes import Region


@dataclass(frozen=True)
class Dialog:
    type: str
    message: str


@dataclass(frozen=True)
class Mask:
    """Something that takes the taps that are meant for the page."""

    element: str
    opacity: float
    region: Region | None


@dataclass(frozen=True)
class Evidence:
    """The parts of a shot's `evidence` that can decide a verdict."""

    fault: str = ""
    """The rig's code for what went wrong, in lower case and with hyphens."""
    error: str = ""
    dialog: Dialog | None = None
    mask: Mask | None = None
    script_error: str | None = None

    @classmethod
    def parse(cls, written: Mapping[str, Any]) -> Self:
        """Any rig may write evidence, so no value's type is relied on."""
        dialogs, mask, errors = (written.get(key) for key in ("dialogs", "mask", "page_errors"))
        return cls(
            fault="-".join(_text(written, "fault").lower().replace("_", " ").split()),
            error=_text(written, "error"),
            dialog=Dialog(_text(_first(dialogs), "type"), _text(_first(dialogs), "message")) if dialogs else None,
            mask=_mask(mask) if mask else None,
            script_error=str(_first(errors)) if errors else None,
        )


def _first(value: object) -> object:
    return value[0] if isinstance(value, list) else value


def _text(fields: object, key: str) -> str:
    return str(fields.get(key) or "") if isinstance(fields, Mapping) else ""


def _mask(written: object) -> Mask:
    fields = written if isinstance(written, Mapping) else {}
    opacity = fields.get("opacity")
    region = None
    match fields.get("region"):
        case [int(x), int(y), int(width), int(height)] if min(x, y, width, height) >= 0:
            region = x, y, width, height
    return Mask(_text(fields, "element"), opacity if isinstance(opacity, int | float) else 0, region)
