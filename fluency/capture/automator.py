"""The WebSocket protocol of DevTools' automator."""

import asyncio
import json
import uuid
from collections.abc import Callable
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed


class AutomatorError(Exception):
    """DevTools gave no answer in time, or none that can be read."""


class RefusedError(AutomatorError):
    """DevTools answered with an error."""


class Automator:
    """One request at a time. Events are read while a reply is awaited."""

    def __init__(self, socket: ClientConnection, timeout_s: float) -> None:
        self.on_event: Callable[[str, dict[str, Any]], None] = lambda method, params: None
        self._socket, self._timeout_s = socket, timeout_s

    async def request(self, method: str, /, **params: object) -> dict[str, Any]:
        name = str(uuid.uuid4())
        try:
            async with asyncio.timeout(self._timeout_s):
                await self._socket.send(json.dumps({"id": name, "method": method, "params": params}))
                # A late reply to a request that was given up has another id.
                while (message := fields(json.loads(await self._socket.recv()))).get("id") != name:
                    self.on_event(str(message.get("method")), fields(message.get("params")))
        except TimeoutError:
            raise AutomatorError(f"{method}: timeout {self._timeout_s:g} s") from None
        except (ConnectionClosed, ValueError) as error:
            raise AutomatorError(f"{method}: {error}") from None
        if error_reply := message.get("error"):
            raise RefusedError(fields(error_reply).get("message") or error_reply)
        return fields(message.get("result"))

    async def call_wx(self, method: str, *args: object) -> dict[str, Any]:
        return fields((await self.request("App.callWxMethod", method=method, args=args)).get("result"))

    async def call_function(self, source: str, *args: object) -> Any:
        return (await self.request("App.callFunction", functionDeclaration=source, args=args)).get("result")


def fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
