"""The capture plan."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from fluency.capture.yaml_file import read_yaml
from fluency.errors import UsageError
from fluency.json_document import Location, read_json_document
from fluency.messages import Message
from fluency.validation import field_error, validate

SCHEMA_VERSION = 1
FILL_ME = "FILL_ME"
DEFAULT_DEVICE = "iPhone 15"

_URL = re.compile(r"(https?://[^/\s]|file:///)", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)

Text = Annotated[str, Field(min_length=1)]


class Part(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)


class PlanTurn(Part):
    open: Text
    click: Text | None = None
    query: str | None = None
    reply: str | None = None


class PlanCase(Part):
    id: Text
    turns: Annotated[list[PlanTurn], Field(min_length=1, max_length=100)]


class Plan(Part):
    schema_version: int = SCHEMA_VERSION
    app_id: Text | None = None
    base_url: Text | None = None
    serve: Text | None = None
    storage_state: Text | None = None
    devices: Annotated[
        list[Text], Field(min_length=1), BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
    ] = [DEFAULT_DEVICE]
    trials: Annotated[int, Field(ge=1, le=100)] = 1
    cases: Annotated[list[PlanCase], Field(min_length=1, max_length=2000)]


def read_plan(path: Path, *, browser: bool) -> tuple[Plan, list[Message]]:
    """The plan, checked for the driver that will run it, and warnings. The files that it names are made absolute."""
    data = read_json_document(path, limit_mb=1).data if path.suffix.lower() == ".json" else read_yaml(path)
    plan = validate(Plan, data, path, version=SCHEMA_VERSION)
    warnings = []
    for location, part in _parts(plan):
        for name in part.model_extra or ():
            # A misspelt `click` would have the chat judged in place of the page, so a near miss is no mere warning.
            if guesses := difflib.get_close_matches(name.lower()[:20], type(part).model_fields, n=1, cutoff=0.7):
                raise field_error(path, data, (*location, name), Message("fields.misspelt", {"guess": guesses[0]}))
            error = field_error(path, data, (*location, name), Message("fields.ignored"))
            warnings.append(error.message)
    files = {
        name: path.parent.resolve() / value for name in ("serve", "storage_state") if (value := getattr(plan, name))
    }
    plan = plan.model_copy(update={name: str(file) for name, file in files.items()})
    for location, problem in (*_repeats(plan), *(_browser_problems(plan) if browser else _devtools_problems(plan))):
        raise field_error(path, data, location, problem)
    return plan, warnings


def address(base_url: str | None, turn: PlanTurn) -> str:
    """`open` is appended to the base, so that a site under a subfolder works with or without the slashes."""
    if _URL.match(turn.open) or not base_url:
        return turn.open
    if turn.open[0] in "#?":
        return base_url + turn.open
    return f"{base_url.rstrip('/')}/{turn.open.lstrip('/')}"


def unfilled(*texts: str | None) -> str | None:
    """The first text that still holds a mark for the user to replace."""
    return next((text for text in texts if text and FILL_ME in text), None)


def read_storage_state(plan: Plan) -> Any:
    if plan.storage_state is None:
        return None
    state = read_json_document(Path(plan.storage_state), limit_mb=16).data
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise UsageError("capture.bad-storage-state", path=plan.storage_state)
    return state


def _parts(plan: Plan) -> Iterator[tuple[Location, Part]]:
    yield (), plan
    for index, case in enumerate(plan.cases):
        yield ("cases", index), case
        yield from ((("cases", index, "turns", at), turn) for at, turn in enumerate(case.turns))


def _turns(plan: Plan) -> Iterator[tuple[Location, PlanTurn]]:
    return ((location, part) for location, part in _parts(plan) if isinstance(part, PlanTurn))


def _repeats(plan: Plan) -> Iterator[tuple[Location, Message]]:
    first: dict[str, int] = {}
    for index, case in enumerate(plan.cases):
        if first.setdefault(case.id, index) != index:
            yield ("cases", index, "id"), Message("fields.repeated")


def _browser_problems(plan: Plan) -> Iterator[tuple[Location, Message]]:
    if plan.base_url and plan.serve:
        yield ("serve",), Message("fields.both-bases")
    if plan.base_url and not _URL.match(plan.base_url):
        yield ("base_url",), Message("fields.not-url", {"value": plan.base_url})
    if plan.serve and not Path(plan.serve).is_dir():
        yield ("serve",), Message("fields.not-folder", {"value": plan.serve})
    for location, turn in _turns(plan):
        if _URL.match(turn.open):
            continue
        if _SCHEME.match(turn.open):
            yield (*location, "open"), Message("fields.not-url", {"value": turn.open})
        elif not plan.base_url and not plan.serve:
            yield (*location, "open"), Message("fields.needs-base")


def _devtools_problems(plan: Plan) -> Iterator[tuple[Location, Message]]:
    for location, turn in _turns(plan):
        if turn.click:
            yield (*location, "click"), Message("fields.no-click")
        if _SCHEME.match(turn.open) and "#/" not in turn.open:
            yield (*location, "open"), Message("fields.not-route", {"value": turn.open})
