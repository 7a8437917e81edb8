"""What a driver saw beside the pixels, and what it means for the page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fluency.messages import Message
from fluency.values.verdict import Label, Region, Verdict

# The app's faults that a picture cannot prove. None: the user never reached a page, so no verdict describes it.
APP_FAULTS: Mapping[str, Label | None] = {
    "crash": "blank",
    "http-error": "blank",
    "load-failed": "blank",
    "missing-page": "blank",
    "unresponsive": "blocked",
    "no-card": None,
    "dead-card": None,
}
# Reasons for a `system` exclusion that have advice of their own.
RIG_FAULTS = (
    "no-browser",
    "no-devtools",
    "other-project",
    "unreachable",
    "unfilled",
    "bad-selector",
    "interrupted",
    "unreadable-folder",
)

_DIALOG_CAUSES = {"showLoading": "native-loading", "showToast": "native-loading"}
# A scrim fainter than this does not show in a picture.
_INVISIBLE = 0.1


@dataclass(frozen=True)
class Fault:
    label: Label | None
    cause: str
    reason: Message
    advice: Message
    region: Region | None = None


def find_fault(evidence: Mapping[str, Any], pixels: Verdict | None) -> Fault | None:
    """Any rig may write evidence, so no value's type is relied on."""
    if (code := str(evidence.get("fault"))) in APP_FAULTS:
        return _fault(APP_FAULTS[code], code, evidence.get("error"))
    if dialogs := evidence.get("dialogs"):
        dialog = _fields(dialogs[0] if isinstance(dialogs, list) else dialogs)
        detail = ": ".join(str(dialog[key]) for key in ("type", "message") if dialog.get(key))
        return _fault("blocked", _DIALOG_CAUSES.get(str(dialog.get("type")), "native-dialog"), detail)
    label = pixels.label if pixels else None
    # Where the picture shows the fault too, it says more about it.
    if evidence.get("mask") and label in (None, "ok"):
        mask = _fields(evidence["mask"])
        tinted = isinstance(mask.get("opacity"), int | float) and mask["opacity"] >= _INVISIBLE
        return _fault("blocked", "mask" if tinted else "transparent-mask", mask.get("element"), _region(mask))
    if (errors := evidence.get("page_errors")) and label in ("blank", "black"):
        return _fault(label, "script-error", errors[0] if isinstance(errors, list) else errors)
    return None


def explain_exclusion(cause: str, evidence: Mapping[str, Any]) -> tuple[Message, Message | None]:
    """The reason, and any advice, for a shot that was excluded as `platform` or `system`."""
    if cause == "system" and (code := str(evidence.get("fault"))) in RIG_FAULTS:
        return _reason(code, evidence.get("error")), Message(f"evidence.advice-{code}")
    return _reason(cause, evidence.get("error")), None


def _fault(label: Label | None, cause: str, detail: object, region: Region | None = None) -> Fault:
    return Fault(label, cause, _reason(cause, detail), Message(f"evidence.advice-{cause}"), region)


def _reason(code: str, detail: object) -> Message:
    aside = Message("evidence.aside", {"text": str(detail)[:300]}) if detail else ""
    return Message(f"evidence.reason-{code}", {"detail": aside})


def _fields(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _region(mask: Mapping[str, Any]) -> Region | None:
    match mask.get("region"):
        case [int(x), int(y), int(width), int(height)] if min(x, y, width, height) >= 0:
            return x, y, width, height
    return None
