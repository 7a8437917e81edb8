"""This is the format of run.json, and its docstrings describe the schema's fields.

`python -m fluency.sources.run_schema` prints docs/schemas/run.schema.json.
"""

import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue

from fluency.values.run import SCHEMA_VERSION

Words = Annotated[
    list[str] | None,
    BeforeValidator(
        lambda value: [value] if isinstance(value, str | int | float) else value,
        json_schema_input_type=list[str] | str | None,
    ),
]


class Part(BaseModel):
    model_config = ConfigDict(
        extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Call(Part):
    """One call of an atomic API."""

    api: str | None = None
    duration_ms: Annotated[float, Field(ge=0)] | None = None
    arguments: dict[str, JsonValue] | None = None
    result: JsonValue = None
    error: str | None = None
    """Why the call failed: the API threw, hung or answered with isError."""


class Conversation(Part):
    """What passed between the model and the app in one turn."""

    messages: list[dict[str, JsonValue]] | None = None
    """OpenAI's chat messages."""
    model: str | None = None
    tokens: int | None = None
    duration_ms: float | None = None
    fault: str | None = None
    """How the model misused the app: loop, unknown-tool or bad-arguments."""
    error: str | None = None
    """The particulars of the fault."""


class Card(Part):
    """The account card in the reply."""

    path: str | None = None
    """The handoff page, with its query."""
    title: str | None = None


class Expect(Part):
    """Where the turn must land, and what its page must show."""

    page: str | None = None
    """A route."""
    text: Words = None
    """Words that must all be on the page."""


class Judgement(Part):
    """A person's answer."""

    valid: bool
    reason: str | None = None
    by: str | None = None


Answer = Annotated[
    Judgement | None,
    BeforeValidator(
        lambda value: value if value is None or isinstance(value, dict) else {"valid": value},
        json_schema_input_type=Judgement | bool | None,
    ),
]


class Shot(Part):
    """One look at the handoff page. It always makes an interaction item."""

    file: str | None = None
    """A picture or a recording. Relative to run.json, and inside its folder. Absent when no picture could be taken."""
    device: str | None = None
    trial: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    step: str | None = None
    page: str | None = None
    """The route that was on the screen. Default: the card's."""
    excluded: str | None = None
    """As the turn's, for this shot alone."""
    evidence: dict[str, JsonValue] | None = None
    """What the driver saw beside the pixels. The keys mask, dialogs and fault can overrule them."""


class Turn(Part):
    """One query and its answer. An absent field is unknown, never failed."""

    query: str | None = None
    reply: str | None = None
    knowledge_only: bool | None = None
    """The answer came from the knowledge base alone, so no card is due."""
    calls: list[Call] | None = None
    card: Card | None = None
    """null says that there was no card."""
    expect: Expect | None = None
    shots: list[Shot] | None = None
    excluded: str | None = None
    """platform for a fault inside WeChat, system for the test rig's. Any other code counts as system."""
    text_valid: Answer = None
    """Whether the reply answers the need."""
    page_valid: Answer = None
    """Whether the card's page is closely related to the reply."""
    conversation: Conversation | None = None


class Case(Part):
    """One conversation."""

    id: Annotated[str, Field(min_length=1)]
    """Unique in the run, and the same in the next one."""
    turns: list[Turn]
    tags: Words = None


class Run(Part):
    """A run that fluency judges. Unknown fields are accepted everywhere."""

    schema_version: Annotated[int, Field(ge=1)] = SCHEMA_VERSION
    created_at: str | None = None
    """The time, in ISO 8601, orders the trials of a case that several runs hold."""
    app_id: str | None = None
    app_version: str | None = None
    task_id: str | None = None
    task_name: str | None = None
    cases: list[Case]


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Run.model_json_schema()}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
