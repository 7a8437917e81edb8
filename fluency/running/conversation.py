"""A model in the place of WeChat's AI, and the same model as its user."""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from time import monotonic
from typing import Any, Literal
from urllib.parse import quote, urlencode

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.exceptions import best_match
from referencing import Registry
from referencing.exceptions import Unresolvable

from fluency.capture.plan import PlanCall, PlanConversation, PlanTurn
from fluency.capture.recorder import Sighting, brief
from fluency.messages import Lang
from fluency.model_judge.client import Answer, Client, NoAnswer
from fluency.model_judge.completions import ChatMessage, Completion, Function, Request
from fluency.project import Project
from fluency.running import prompts
from fluency.running.phone import Phone
from fluency.running.references import REF, with_references
from fluency.settings.scorecard import AgentSettings
from fluency.simulator.outcome import Outcome
from fluency.userfiles.cases_file import Entity
from fluency.values.run import Conversation

Fault = Literal["loop", "unknown-tool", "bad-arguments"]

# A turn is a loop once the model has been asked this often, or has had the same answer to the same call this often.
_MOST_STEPS, _MOST_REPEATS = 12, 3


class Agent:
    """All the conversations of a run share it."""

    def __init__(self, settings: AgentSettings, project: Project, now: datetime) -> None:
        self.model, self.max_turns = settings.model, settings.max_turns
        self.system_message = prompts.system_message(project, now)
        self.tools = prompts.tools(project)
        self._client = Client(settings, "agent")
        self._threads = ThreadPoolExecutor(settings.workers)

    async def ask(self, request: Request) -> Answer:
        return await asyncio.wrap_future(self._threads.submit(self._client.complete, request))

    def close(self) -> None:
        self._client.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)


@dataclass
class _Draft:
    """A turn, while the model is still at it."""

    messages: list[ChatMessage]
    calls: list[PlanCall] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    page: str = ""
    reply: str | None = None
    faults: list[tuple[Fault, str]] = field(default_factory=list)
    repeats: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    tokens: int = 0
    model_s: float = 0


class Chat:
    """One case's conversation."""

    def __init__(self, agent: Agent, phone: Phone) -> None:
        self._agent, self._phone = agent, phone
        self._history: list[ChatMessage] = [agent.system_message]
        self._as_the_user_saw_it: list[dict[str, Any]] = []

    def recall(self, turn: PlanTurn, outcomes: Sequence[Outcome]) -> None:
        """Tells the model of a turn that the plan spelt out, so that a later query can build on it."""
        if not (turn.query or outcomes):
            return
        self._history.append({"role": "user", "content": turn.query or "…"})
        for outcome in outcomes:
            call, call_id = outcome.calls[0], f"call{len(self._history):05}"
            function = {"name": call.api, "arguments": json.dumps(call.arguments or {}, ensure_ascii=False)}
            asked = {"id": call_id, "type": "function", "function": function}
            self._history.append({"role": "assistant", "content": "", "tool_calls": [asked]})
            self._history.append({"role": "tool", "tool_call_id": call_id, "content": prompts.tool_answer(outcome)})
        self._history.append({"role": "assistant", "content": turn.reply or "…"})

    async def answer(self, turn: PlanTurn, lang: Lang) -> tuple[PlanTurn, Sighting]:
        """Gives the turn as a replay will take it, and what it showed. An endpoint's fault leaves a query."""
        draft = _Draft([{"role": "user", "content": turn.query}])
        failure = await self._converse(draft)
        fault, error = draft.faults[0] if draft.faults else (None, None)
        if failure:
            calls = tuple(call for outcome in draft.outcomes for call in outcome.calls)
            sighting = Sighting(calls=calls).blame_rig("agent-fault", failure.fault.text(lang))
        else:
            said = PlanConversation(model=self._agent.model, fault=fault, error=error)
            answered = {"call": draft.calls, "open": draft.page, "reply": draft.reply or "", "conversation": said}
            turn = turn.model_copy(update=answered)
            sighting = await self._phone.look(turn, draft.outcomes)
            self._history += draft.messages
            self._as_the_user_saw_it.append({"you": turn.query, "assistant": turn.reply, "card": bool(sighting.card)})
        trace = Conversation(
            tuple(draft.messages), self._agent.model, draft.tokens or None, round(draft.model_s * 1000), fault, error
        )
        return turn, replace(sighting, conversation=trace)

    async def next_query(self, intent: str, entities: Sequence[Entity]) -> str | NoAnswer | None:
        """Gives what the simulated user says next, or None when they are done."""
        answer = await self._agent.ask(Request(prompts.user_messages(intent, entities, self._as_the_user_saw_it)))
        if isinstance(answer, NoAnswer):
            return answer
        return None if prompts.DONE.strip("[]") in answer.text or not answer.text else answer.text

    async def _converse(self, draft: _Draft) -> NoAnswer | None:
        tools = [{"type": "function", "function": tool} for tool in self._agent.tools.values()]
        for _ in range(_MOST_STEPS):
            started = monotonic()
            answer = await self._agent.ask(Request([*self._history, *draft.messages], tools=tools))
            draft.model_s += monotonic() - started
            if isinstance(answer, NoAnswer):
                return answer
            draft.tokens += answer.tokens
            message = _as_message(answer, len(self._history) + len(draft.messages))
            draft.messages.append(message)
            if not answer.tool_calls:
                draft.reply = answer.text
                return None
            for call, spelt in zip(answer.tool_calls, message["tool_calls"], strict=True):
                content = await self._use(call.function, draft)
                draft.messages.append({"role": "tool", "tool_call_id": spelt["id"], "content": content})
                draft.repeats[call.function.name, call.function.arguments, content] += 1
            if max(draft.repeats.values()) >= _MOST_REPEATS:
                break
        used = Counter(name for name, _, _ in draft.repeats.elements())
        draft.faults.append(("loop", ", ".join(f"{name} × {count}" for name, count in used.most_common())))
        return None

    async def _use(self, function: Function, draft: _Draft) -> str:
        """Gives the tool's answer to the model. A misuse is a finding, and the model is told so that it can go on."""
        if not (tool := self._agent.tools.get(function.name)):
            draft.faults.append(("unknown-tool", brief(function.name)))
            return "Error: there is no such tool."
        try:
            given = _arguments(function.arguments)
            call = PlanCall(api=function.name, arguments=with_references(given, self._phone.results))
            _check(given, tool["parameters"])
        except ValueError as error:
            draft.faults.append(("bad-arguments", brief(f"{function.name}: {error}")))
            return f"Error: {error}"
        if function.name == prompts.OPEN_PAGE:
            query = urlencode(given.get("query", {}), quote_via=quote)
            draft.page = ("&" if "?" in given["path"] else "?").join(filter(None, (given["path"], query)))
            return "The user gets the card."
        draft.page = ""
        draft.calls.append(call)
        draft.outcomes.append(await self._phone.call(call))
        return prompts.tool_answer(draft.outcomes[-1])


def _as_message(answer: Completion, position: int) -> dict[str, Any]:
    message: dict[str, Any] = {"role": "assistant", "content": answer.text}
    if answer.tool_calls:
        # Some servers give a call no id, and some want the model's reasoning back with its calls.
        message["tool_calls"] = [
            {**call.model_dump(), "type": "function", "id": call.id or f"call{position:03}{index:02}"}
            for index, call in enumerate(answer.tool_calls)
        ]
        message |= {"reasoning_content": answer.reasoning_content} if answer.reasoning_content else {}
    return message


def _arguments(text: str) -> dict[str, Any]:
    """Raises `ValueError`. A model may not write a reference, which could reach what it is not shown."""

    def without_reference(fields: dict[str, Any]) -> dict[str, Any]:
        if REF in fields:
            raise ValueError(f"{REF} is not allowed")
        return fields

    arguments = json.loads(text.strip() or "{}", object_hook=without_reference)
    if not isinstance(arguments, dict):
        raise ValueError("the arguments are not a JSON object")
    return arguments


def _check(arguments: dict[str, Any], schema: dict[str, Any]) -> None:
    """Raises `ValueError`. A broken schema is not the model's fault, and an empty registry fetches no remote one."""
    with suppress(SchemaError, Unresolvable):
        Draft202012Validator.check_schema(schema)
        if error := best_match(Draft202012Validator(schema, registry=Registry()).iter_errors(arguments)):
            raise ValueError(f"{error.json_path}: {error.message}")
