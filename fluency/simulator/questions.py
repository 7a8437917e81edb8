"""What the app asks of a server, and the plan lines that match it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

from fluency.capture.world import Response
from fluency.simulator.remote import Reply
from fluency.values.redaction import REDACTED, is_secret, redacted

# A time in seconds or milliseconds differs in every run, so a recorded answer must not depend on it.
_TIMESTAMP = re.compile(r"(?<![\d.])1\d{9}(\d{3})?(?![\d.])")
_SHORTEST_SECRET = 6


@dataclass(frozen=True)
class Question:
    kind: Literal["url", "socket", "cloud_function", "cloud_database"]
    target: str
    method: str = "GET"
    headers: dict[str, str] = field(default_factory=dict)
    data: Any = None
    body: str | None = None

    @property
    def name(self) -> str:
        if self.kind in ("url", "socket"):
            return f"{self.method} {redacted(self.target)}"
        return f"{self.kind.replace('_', ' ')} {self.target}"

    @property
    def plan_line(self) -> str:
        """Give the line of `responses` that would answer it, or for a socket the entry of `ignore`."""
        bare = redacted(self.target.partition("?")[0]).replace(REDACTED, "*")
        quoted = json.dumps(bare, ensure_ascii=False)
        if self.kind == "socket":
            return quoted
        if self.kind == "url":
            method = "" if self.method == "GET" else f", method: {self.method}"
            return f"- {{url: {quoted}{method}, json: {{}}}}"
        return f"- {{{self.kind}: {quoted}, result: {'{}' if self.kind == 'cloud_function' else '[]'}}}"

    def fits(self, pattern: str) -> bool:
        """A `*` stands for any text, and a pattern with no `?` fits whatever the query is."""
        targets = (self.target,) if "?" in pattern else (self.target, self.target.partition("?")[0])
        return any(_fits(unquote(target), unquote(pattern)) for target in targets)

    def is_answered_by(self, response: Response) -> bool:
        pattern = getattr(response, self.kind, None)
        return (
            pattern is not None
            and self.fits(pattern)
            and (response.method or self.method).upper() == self.method
            and (response.data is None or _holds(self.data, response.data))
        )

    def recorded(self, reply: Reply) -> Response | None:
        """Give the plan's answer for the next run, with no credential in it. Binary data has none."""
        try:
            text = reply.body.decode("utf-8-sig")
        except UnicodeDecodeError:
            return None
        url = self.target
        # A server may echo a credential, or take it in the path, where no name gives it away.
        for secret in self._secrets():
            text, url = text.replace(secret, REDACTED), url.replace(secret, REDACTED)
        address, mark, query = redacted(url).replace(f"{REDACTED}@", "*").replace(REDACTED, "*").partition("?")
        try:
            content = {"json": redacted(json.loads(text))}
        except ValueError:
            content = {"text": redacted(text)}
        return Response.model_validate(
            {
                "url": address + mark + _TIMESTAMP.sub("*", query),
                "method": self.method,
                "data": None if self.method == "GET" else _lasting(self.data, list(self._secrets())),
                "status": reply.status,
                **content,
            }
        )

    def _secrets(self) -> Iterator[str]:
        fields = self.data.items() if isinstance(self.data, dict) else ()
        for name, value in (*self.headers.items(), *parse_qsl(urlsplit(self.target).query), *fields):
            if isinstance(value, str) and is_secret(name, value):
                parts = (each.rpartition("=")[2] or each for each in re.split(r"[;\s]+", value))
                yield from (part for part in parts if len(part) >= _SHORTEST_SECRET and part != "Bearer")


def _fits(text: str, pattern: str) -> bool:
    first, *rest = pattern.split("*")
    if not rest or not text.startswith(first):
        return text == pattern
    at = len(first)
    for part in rest[:-1]:
        if (found := text.find(part, at)) < 0:
            return False
        at = found + len(part)
    return text[at:].endswith(rest[-1])


def _holds(data: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict) and isinstance(data, dict):
        return all(_holds(data.get(name), value) for name, value in wanted.items())
    return bool(data == wanted)


def _lasting(data: Any, secrets: list[str]) -> Any:
    """Keep the part of a request's data that is no credential and will be the same next time."""
    if isinstance(data, dict):
        kept = {name: _lasting(value, secrets) for name, value in redacted(data).items()}
        return {name: value for name, value in kept.items() if value is not None} or None
    text = json.dumps(redacted(data), ensure_ascii=False)
    return None if _TIMESTAMP.search(text) or any(secret in text for secret in (REDACTED, *secrets)) else data
