"""This puts a turn's calls, card and conversation into words."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from fluency.messages import Text
from fluency.report import texts, wording
from fluency.report.wording import Row, rows
from fluency.values.report import TurnRecord
from fluency.values.run import Call

CALL = Text("Call", "接口调用")
CARD = Text("Card", "账号卡片")
RESULT = Text("Result", "返回结果")
TIME = Text("Time", "耗时")
MODEL = Text("Model", "模型")
MODEL_TIME = Text("Model's time", "模型耗时")
TOKENS = Text("Tokens", "词元数")
ROLES = {
    "system": Text("Instructions", "系统提示"),
    "user": Text("User", "用户"),
    "assistant": Text("Model says", "模型输出"),
    "tool": Text("Model is told", "模型收到"),
}


def call_text(call: Call) -> str:
    return f"{call.api}({_json(call.arguments) if call.arguments else ''})"


def steps(record: TurnRecord | None) -> list[Row]:
    """List what happened between the query and the page, for the formats that cannot draw the chat."""
    if record is None:
        return []
    card = " ".join(filter(None, (record.card.title, record.card.path))) if record.card else None
    return rows(*((CALL, call_text(call)) for call in record.calls), (CARD, card))


def trace(record: TurnRecord) -> Iterator[Row]:
    """List all that is needed to reproduce the turn."""
    if talk := record.conversation:
        tokens = None if talk.tokens is None else f"{talk.tokens:,}"
        spent = wording.milliseconds(talk.duration_ms)
        yield from rows((MODEL, talk.model), (MODEL_TIME, spent), (TOKENS, tokens), (texts.ERROR, talk.error))
        for message in talk.messages:
            yield Row(wording.coded(ROLES, str(message.get("role"))), _message_text(message))
    for call in record.calls:
        result = None if call.result is None else _json(call.result)
        spent = wording.milliseconds(call.duration_ms)
        yield from rows((CALL, call_text(call)), (RESULT, result), (texts.ERROR, call.error), (TIME, spent))


def _message_text(message: Mapping[str, Any]) -> str:
    """Any rig may write a conversation, so what is not in OpenAI's form is shown as JSON."""
    content, calls = message.get("content"), message.get("tool_calls") or []
    parts = [content if isinstance(content, str) else _json(content)] if content else []
    for call in calls if isinstance(calls, list) else [calls]:
        match call:
            case {"function": {"name": name, "arguments": str(arguments)}}:
                parts.append(f"{name}({arguments})")
            case _:
                parts.append(_json(call))
    return "\n".join(parts)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
