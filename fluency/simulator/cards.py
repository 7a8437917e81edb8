"""Reading an API's result: its card, or why it has none."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from fluency.simulator.outcome import Handoff


def card_of(result: Any, page_path: str | None) -> Handoff | None:
    """`handoff.path` overrides the page that mcp.json declares."""
    if not isinstance(result, dict) or result.get("isError"):
        return None
    handoff = _fields(result.get("handoff"))
    target = handoff.get("path") or page_path
    if not isinstance(target, str) or not target.strip():
        return None
    path, _, fixed = target.strip().partition("?")
    query = "&".join(filter(None, (fixed, _query_text(handoff.get("query")))))
    route = path if "://" in path else f"/{path.lstrip('/')}"
    title = _fields(handoff.get("card")).get("title")
    return Handoff(f"{route}?{query}" if query else route, handoff.get("payload"), str(title) if title else None)


def refusal_of(result: Any) -> str | None:
    """Give the API's own words, if it answered with `isError`."""
    if not _fields(result).get("isError"):
        return None
    content = result.get("content")
    words = [_fields(part).get("text") for part in content] if isinstance(content, list) else [content]
    return " ".join(str(each) for each in words if each) or "isError"


def forced_calls(result: Any) -> list[tuple[str, Any]]:
    calls = None if refusal_of(result) else _fields(result).get("apiCalls")
    named = [each for each in map(_fields, calls) if each.get("name")] if isinstance(calls, list) else []
    return [(str(each["name"]), _fields(each.get("arguments"))) for each in named]


def _fields(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _query_text(query: Any) -> str:
    """WeChat's documents give the query as text, and its templates as an object."""
    if not isinstance(query, dict):
        return str(query or "").removeprefix("?")
    texts = {name: each if isinstance(each, str) else json.dumps(each) for name, each in query.items()}
    return "&".join(f"{quote(name, safe='')}={quote(text, safe='', errors='replace')}" for name, text in texts.items())
