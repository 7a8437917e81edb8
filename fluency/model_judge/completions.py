"""A request to a chat model, and its answer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

ChatMessage = Mapping[str, Any]


@dataclass(frozen=True)
class Request:
    messages: Sequence[ChatMessage]
    """The first is the system's."""
    form: type[BaseModel] | None = None
    """If it is given, the answer must be a JSON object of this shape."""
    tools: Sequence[Mapping[str, Any]] = ()


def _as_text(arguments: object) -> object:
    """Some servers give the arguments as an object, where OpenAI gives its JSON."""
    return arguments if isinstance(arguments, str) else json.dumps(arguments or {}, ensure_ascii=False)


class Function(BaseModel):
    name: str
    arguments: Annotated[str, BeforeValidator(_as_text)] = "{}"


class ToolCall(BaseModel):
    # Some providers add a signature of the model's thoughts, and want it back.
    model_config = ConfigDict(extra="allow")

    id: str | None = None
    function: Function


class Completion(BaseModel):
    content: str | None = None
    tool_calls: list[ToolCall] | None = None
    reasoning_content: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None

    @property
    def text(self) -> str:
        """Some models think aloud before they answer, and that part is left out."""
        return (self.content or "").rpartition("</think>")[2].strip()

    @property
    def tokens(self) -> int:
        return (self.prompt_tokens or 0) + (self.completion_tokens or 0)
