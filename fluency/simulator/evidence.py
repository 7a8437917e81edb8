"""Turns what the runtime reports into a sighting's evidence, and decides whose fault it is."""

import json
from collections.abc import Mapping
from typing import Any

from fluency.capture.recorder import Sighting
from fluency.simulator.network import Gaps, can_be_ignored
from fluency.simulator.source import Source
from fluency.values.places import Place
from fluency.values.redaction import redacted

Failure = Mapping[str, Any]
"""It has a `message`, and perhaps a `file` and a `line`."""

_MAX_NAMES = 20


def place_of(failure: Failure, source: Source) -> Place | None:
    return Place(source.from_root(failure["file"]), failure.get("line")) if failure.get("file") else None


def described(failure: Failure, source: Source) -> str:
    message = redacted(failure["message"].strip().partition("\n")[0][:300])
    place = place_of(failure, source)
    return f"{message} ({place})" if place else message


def locate(sighting: Sighting, failure: Failure, source: Source) -> None:
    """The first place stands, as the first fault does."""
    if place := place_of(failure, source):
        sighting.evidence.setdefault("location", {"file": place.file, **({"line": place.line} if place.line else {})})


def blame_app(sighting: Sighting, fault: str, failure: Failure, source: Source) -> None:
    if "fault" not in sighting.evidence:
        sighting.evidence.pop("location", None)
    sighting.blame_app(fault, described(failure, source))
    locate(sighting, failure, source)


def note_log(sighting: Sighting, log: Mapping[str, Any], source: Source) -> None:
    if fault := log.get("fault"):
        blame_app(sighting, fault["code"], fault, source)
    for error in log["errors"]:
        sighting.note("page_errors", described(error, source))
        locate(sighting, error, source)


def exclude(sighting: Sighting, gaps: Gaps) -> None:
    """Whatever the app did after we failed it may be our doing, so this replaces a fault of the app's."""
    names = redacted([*gaps.unanswered, *gaps.unsupported][:_MAX_NAMES])
    for earlier in ("fault", "error"):
        sighting.evidence.pop(earlier, None)
    sighting.blame_rig("unanswered-request" if gaps.unanswered else "unsupported", ", ".join(names))
    sighting.evidence["missing"] = names
    lines = list(dict.fromkeys(gaps.unanswered.values()))[:_MAX_NAMES]
    answers = [f"  {line}" for line in lines if line.startswith("-")]
    ignored = [line for line in lines if not line.startswith("-")]
    ignored += [json.dumps(name, ensure_ascii=False) for name in gaps.unsupported if can_be_ignored(name)]
    paste = ["responses:", *answers] if answers else []
    if ignored:
        paste.append(f"ignore: [{', '.join(ignored)}]")
    if paste:
        sighting.evidence["paste"] = paste
