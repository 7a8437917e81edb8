"""The plan: which turns to take, and in what surroundings."""

import json
import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

from fluency.capture.world import Filled, World

SCHEMA_VERSION = 1
PLAN_FILE = "plan.yaml"
FILL_ME = "FILL_ME"
DEFAULT_DEVICE = "iPhone 15"
MAX_TURNS = 100
URL = re.compile(r"(https?://[^/\s]|file:///)", re.IGNORECASE)

Driver = Literal["browser", "devtools", "simulator"]

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str | int | float | dict) else value)


class Part(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True, coerce_numbers_to_str=True)


Word = Annotated[Filled, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)]
Prose = Annotated[str, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)]


class PlanExpect(Part):
    page: Word | None = None
    text: Annotated[list[Word], _ONE_OR_MORE] | None = None


class PlanCall(Part):
    api: Word
    arguments: Annotated[dict[str, JsonValue], BeforeValidator(lambda value: value or {})] = {}
    """A value of the form `{$ref: POINTER}` stands for one in an earlier result."""

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, written: object) -> object:
        """An API that needs no arguments may be written as its name."""
        return {"api": written} if isinstance(written, str) else written


class PlanConversation(Part):
    """This is what a replay must know of the conversation that gave a turn."""

    model: str | None = None
    fault: Literal["loop", "unknown-tool", "bad-arguments"] | None = None
    error: str | None = None


class PlanJudgement(Part):
    valid: bool
    reason: str | None = None
    by: str | None = None
    basis: str
    """It is a digest of what was judged. The judgement holds only while a replay gives the same."""


class PlanTurn(Part):
    query: Prose | None = None
    call: Annotated[list[PlanCall], _ONE_OR_MORE] = []
    """They are made in order, and the card of the last is tapped."""
    guessed: bool = False
    """The arguments are our guesses, so an API that refuses them is not at fault."""
    open: Word = ""
    click: Word | None = None
    reply: Prose | None = None
    expect: PlanExpect | None = None
    conversation: PlanConversation | None = None
    judged: dict[Literal["text", "page"], PlanJudgement] = {}

    @property
    def has_page(self) -> bool:
        return bool(self.call or self.open)

    @property
    def asks_agent(self) -> bool:
        return not self.has_page and self.reply is None


class PlanCase(Part):
    id: Word
    tags: Annotated[list[Word], _ONE_OR_MORE] = []
    turns: Annotated[list[PlanTurn], Field(min_length=1, max_length=MAX_TURNS)]


class Plan(Part, World):
    schema_version: int = SCHEMA_VERSION
    app_id: Word | None = None
    project: Word | None = None
    source: Word | None = None
    """A saved plan names the plan that it was made from, which holds the secrets that this one hides."""
    judge_model: Word | None = None
    """The judgements that bear this name were a model's, not a person's."""
    base_url: Word | None = None
    serve: Word | None = None
    storage_state: Word | None = None
    devices: Annotated[list[Word], Field(min_length=1), _ONE_OR_MORE] = [DEFAULT_DEVICE]
    trials: Annotated[int, Field(ge=1, le=100)] = 1
    cases: Annotated[list[PlanCase], Field(min_length=1, max_length=2000)]


def address(base_url: str | None, turn: PlanTurn) -> str:
    """Appends `open` to the base, so that a site under a subfolder works with or without the slashes."""
    if URL.match(turn.open) or not base_url:
        return turn.open
    if turn.open[0] in "#?":
        return base_url + turn.open
    return f"{base_url.rstrip('/')}/{turn.open.lstrip('/')}"


def unfilled(url: str, turn: PlanTurn) -> str | None:
    """Gives the first text that still holds a mark for the user to replace."""
    expect = turn.expect or PlanExpect()
    calls = (f"{call.api} {json.dumps(call.arguments, ensure_ascii=False)}" for call in turn.call)
    texts = (url, turn.click, expect.page, *(expect.text or ()), *calls)
    return next((text for text in texts if text and FILL_ME in text), None)
