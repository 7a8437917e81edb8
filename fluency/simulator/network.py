"""Answers the app's requests: from the plan, from an allowed host, or not at all."""

import asyncio
import base64
import json
import mimetypes
import re
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

from fluency.capture.world import Response, World
from fluency.errors import UsageError
from fluency.messages import Text
from fluency.simulator.questions import Question
from fluency.simulator.remote import Reply, fetch, is_allowed
from fluency.userfiles.json_file import read_json

UNREADABLE = Text(
    "The plan answers a request with the file {path}, which cannot be read.",
    "计划中用于应答请求的文件 {path} 无法读取。",
)

_GREY_BOX = Reply(
    body=b'<svg xmlns="http://www.w3.org/2000/svg" width="750" height="500" preserveAspectRatio="none" '
    b'viewBox="0 0 1 1"><rect width="1" height="1" fill="#d4d4d4"/></svg>',
    headers={"content-type": "image/svg+xml"},
)
_JSON = {"content-type": "application/json"}
# A request that does not matter must not send the app down its path for errors.
_IGNORED = Reply(body=b"{}", headers=_JSON)
_IGNORED_DELAY_MS = 23
"""Nothing else is likely to happen at this time, so an error that follows at once is due to the empty answer."""
_COVERS_THE_PAGE = re.compile(r"wx\.(preview|choose|scanCode|exit|restart|open(?!Bluetooth))")


@dataclass
class Gaps:
    """What a turn needed and did not get."""

    unanswered: dict[str, str] = field(default_factory=dict)
    """It maps each request's name to its `Question.plan_line`."""
    unsupported: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.unanswered or self.unsupported)

    def add(self, other: "Gaps") -> None:
        self.unanswered |= other.unanswered
        self.unsupported += [name for name in other.unsupported if name not in self.unsupported]


def can_be_ignored(name: str) -> bool:
    """A plan may say that a call or a plug-in's script does not matter. It may not say so of what the page shows."""
    return name.startswith(("wx.", "plugin ")) and not _COVERS_THE_PAGE.match(name)


class Network:
    def __init__(self, world: World, plan_folder: Path, timeout_s: float, *, record: bool) -> None:
        self._world, self._timeout_s, self._record = world, timeout_s, record
        self._files = {each.file: _read(plan_folder / each.file) for each in world.responses if each.file}
        self._results = {
            each.file: read_json(plan_folder / each.file).data for each in world.responses if each.file and not each.url
        }
        self._recorded: dict[str, Response] = {}
        self.grey_boxes: set[str] = set()
        """These are the addresses of the pictures that had no answer."""
        self.ignored: dict[str, str] = {}
        """It maps the name of each request that got an empty answer to its `Question.plan_line`."""

    @property
    def recorded(self) -> list[Response]:
        """The first match wins in a plan, so the more particular answers come first."""
        return [self._recorded[key] for key in sorted(self._recorded, key=lambda key: (-len(key), key))]

    async def answer(self, question: Question, gaps: Gaps) -> dict[str, Any]:
        """Give the `Answer` of the runtime's contract.ts."""
        if planned := self._planned(question):
            reply = self._reply_of(planned)
            result = planned.body if planned.result is None else planned.result
            if planned.file and question.kind != "url":
                result = self._results[planned.file]
            return {**_encoded(reply, planned.delay_ms), "result": result}
        if any(map(question.fits, self._world.ignore)):
            if question.kind == "socket":
                return {"error": "the socket is ignored", "delayMs": 0}
            self.ignored[question.name] = question.plan_line
            return {**_encoded(_IGNORED, _IGNORED_DELAY_MS), "result": {}, "ignored": question.name}
        name = question.name
        if question.kind == "url" and is_allowed(question.target, self._world.allow):
            began = monotonic()
            try:
                reply = await self._fetch(question)
            except OSError as error:
                name += f" ({error})"
            else:
                self._keep(question, reply)
                return _encoded(reply, round(1000 * (monotonic() - began)))
        gaps.unanswered[name] = question.plan_line
        return {"error": "the simulator has no answer", "delayMs": 0}

    async def asset(self, url: str, *, picture: bool) -> Reply | None:
        """Answer for a remote picture or font."""
        question = Question("url", url)
        if (planned := self._planned(question)) and (planned.file or planned.status >= 400):
            return self._reply_of(planned)
        if is_allowed(url, self._world.allow) and not any(map(question.fits, self._world.ignore)):
            try:
                return await self._fetch(question)
            except OSError:
                pass
        if not picture:
            return None
        self.grey_boxes.add(url)
        return _GREY_BOX

    def _planned(self, question: Question) -> Response | None:
        return next(filter(question.is_answered_by, self._world.responses), None)

    def _reply_of(self, planned: Response) -> Reply:
        if planned.file:
            kind = mimetypes.guess_type(planned.file)[0] or "application/octet-stream"
            return Reply(planned.status, self._files[planned.file], {"content-type": kind})
        if planned.text is not None:
            return Reply(planned.status, planned.text.encode(errors="replace"), {"content-type": "text/plain"})
        return Reply(planned.status, b"" if planned.body is None else json.dumps(planned.body).encode(), _JSON)

    async def _fetch(self, question: Question) -> Reply:
        body = question.body.encode(errors="replace") if question.body else None
        request = (question.target, question.method, question.headers, body)
        return await asyncio.to_thread(fetch, *request, self._world.allow, self._timeout_s)

    def _keep(self, question: Question, reply: Reply) -> None:
        if self._record and (response := question.recorded(reply)):
            self._recorded.setdefault(response.model_dump_json(include={"url", "method", "data"}), response)


def _encoded(reply: Reply, delay_ms: int = 0) -> dict[str, Any]:
    body = base64.b64encode(reply.body).decode()
    return {"status": reply.status, "headers": dict(reply.headers), "base64": body, "delayMs": delay_ms}


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise UsageError(UNREADABLE(path=path)) from None
