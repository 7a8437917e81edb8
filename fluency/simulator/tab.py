"""A browser tab that runs the simulator's host. Every request that it makes is answered here, or refused."""

import asyncio
import base64
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NoReturn, Self
from urllib.parse import unquote, urlsplit

from playwright.async_api import Browser, CDPSession, Error, Page, Route

from fluency.capture.chromium import close
from fluency.capture.masks import find_mask
from fluency.simulator.network import Gaps, Network
from fluency.simulator.questions import Question
from fluency.simulator.source import BUNDLE, Source

# Should a request get past the routes, the browser can still find no host, by name or by number.
CHROMIUM_ARGUMENTS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    # A page that eats memory crashes, as it would on a phone, and not the machine.
    "--js-flags=--max-old-space-size=768",
)

_ORIGIN = "http://miniprogram.invalid"
_HOST_PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><body><script src="/__bundle/host.js"></script>"""
_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; connect-src 'self'; "
    "style-src 'unsafe-inline'; img-src * data: blob:; font-src * data:; form-action 'none'"
)
# WebRTC obeys neither the routes nor the policy, so it is taken from every frame before any script runs.
_WITHOUT_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"
# JSON crosses faster than Playwright's own form. Half an emoji, which slicing leaves, could not be written to a file.
_CALL = """async (all) => JSON.stringify(
  (await simulator.METHOD(...JSON.parse(all))) ?? null,
  (_, value) => (typeof value === "string" ? value.toWellFormed() : value),
)"""
_SOURCE_SCHEME = "app:///"
_MAX_SCALE = 2
_COMPILERS = ("sass.js", "less.js")
_LOOKS = 3
_SHORT_TASKS_ALLOWANCE = 5
"""A flood of short tasks may take this many times as long as one task may."""
_POLL_S = 0.2
_PAUSING_S = 3


class StuckError(Exception):
    """The app's code has kept the tab busy for too long."""

    def __init__(self, file: str | None = None, line: int | None = None) -> None:
        super().__init__("a script ran without end")
        self.file, self.line = file, line


def phone_of(name: str, device: Mapping[str, Any]) -> dict[str, Any]:
    """Give the `Screen` of the runtime's contract.ts. A mini-program has the whole screen, with no browser's bars."""
    size = device.get("screen") or device["viewport"]
    ios = "like Mac OS X" in device["user_agent"]
    notched = ios and size["height"] > 2 * size["width"]
    return {"model": name, "ios": ios, **size, "statusBar": 47 if notched else 24, "homeBar": 34 if notched else 0}


class Tab:
    def __init__(self, page: Page, cdp: CDPSession, screen: dict[str, Any], scale: float) -> None:
        self.screen = screen
        self.gaps = Gaps()
        """The requests that go unanswered are noted here. A session puts in a new one for each step."""
        self._page, self._cdp, self._scale = page, cdp, scale
        self._scripts: dict[str, str] = {}
        self._paused = asyncio.Event()
        self._last_stack: list[tuple[str, int]] = []

    @classmethod
    async def open(cls, browser: Browser, name: str, device: Mapping[str, Any], source: Source, net: Network) -> Self:
        screen, scale = phone_of(name, device), min(device["device_scale_factor"], _MAX_SCALE)
        size: Any = {"width": screen["width"], "height": screen["height"]}
        context = await browser.new_context(
            viewport=size,
            device_scale_factor=scale,
            is_mobile=True,
            locale="zh-CN",
            timezone_id="Asia/Shanghai",
            offline=True,
            service_workers="block",
            accept_downloads=False,
        )
        await context.add_init_script(_WITHOUT_WEBRTC)
        page = await context.new_page()
        tab = cls(page, await context.new_cdp_session(page), screen, scale)
        await context.route("**/*", lambda route: tab._serve(route, source, net))
        await page.goto(f"{_ORIGIN}/__host", timeout=0)
        # A session that has not been told of the emulation takes its pictures in CSS pixels.
        await tab._cdp.send("Emulation.setDeviceMetricsOverride", {**size, "deviceScaleFactor": scale, "mobile": True})
        # Neither of these can be turned on once a script is stuck.
        await tab._cdp.send("Performance.enable", {"timeDomain": "threadTicks"})
        tab._cdp.on("Debugger.scriptParsed", tab._note_script)
        tab._cdp.on("Debugger.paused", tab._note_pause)
        await tab._cdp.send("Debugger.enable")
        await tab._cdp.send("Debugger.setBreakpointsActive", {"active": False})
        return tab

    @property
    def alive(self) -> bool:
        return not self._page.is_closed()

    async def close(self) -> None:
        await close(self._page.context)

    async def call(self, method: str, *arguments: object, busy_s: float) -> Any:
        """Call a method of the host, again and again while it answers false.

        The limits are on the tab's CPU time, so that a slow machine fails no page.
        """
        began = None
        while (reply := await self._call_once(method, arguments, busy_s)) is False:
            used = await self._cpu_seconds()
            began = began or used
            if used - began > _SHORT_TASKS_ALLOWANCE * busy_s:
                raise StuckError
        return reply

    async def picture(self) -> bytes:
        reply = await self._cdp.send("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True})
        return base64.b64decode(reply["data"])

    async def mask(self) -> dict[str, Any] | None:
        device = {"viewport": self.screen, "device_scale_factor": self._scale}
        return await find_mask(self._page, self._cdp, device, only=self._page.frame("app"))

    async def _call_once(self, method: str, arguments: object, busy_s: float) -> Any:
        script = _CALL.replace("METHOD", method)
        reply = asyncio.ensure_future(self._page.evaluate(script, json.dumps(arguments)))
        watchdog = asyncio.ensure_future(self._raise_when_stuck(busy_s))
        try:
            await asyncio.wait([reply, watchdog], return_when=asyncio.FIRST_COMPLETED)
            return json.loads(reply.result() if reply.done() else watchdog.result())
        finally:
            for task in (reply, watchdog):
                task.cancel()
            await asyncio.gather(reply, watchdog, return_exceptions=True)

    async def _cpu_seconds(self) -> float:
        metrics = (await self._cdp.send("Performance.getMetrics"))["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    async def _raise_when_stuck(self, busy_s: float) -> NoReturn:
        """Look several times at where the script is, since our own compilers may take their time."""
        await asyncio.sleep(_POLL_S)
        looks = 0
        while looks < _LOOKS:
            until = await self._cpu_seconds() + busy_s / _LOOKS
            while await self._cpu_seconds() < until:
                await asyncio.sleep(_POLL_S)
            stack = await self._stack()
            looks = 0 if any(url in _COMPILERS for url, _ in stack) else looks + 1
        for url, line in stack:
            if url.startswith(_SOURCE_SCHEME):
                raise StuckError(unquote(url.removeprefix(_SOURCE_SCHEME)), line)
        raise StuckError

    async def _stack(self) -> list[tuple[str, int]]:
        """Give each frame's script and line. Layout and regular expressions cannot be paused, and give none."""
        self._paused.clear()
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(_PAUSING_S):
                await self._cdp.send("Debugger.pause")
                await self._paused.wait()
            return self._last_stack
        return []

    async def _note_pause(self, event: dict[str, Any]) -> None:
        places = [frame["location"] for frame in event["callFrames"]]
        self._last_stack = [(self._scripts.get(each["scriptId"], ""), each["lineNumber"] + 1) for each in places]
        self._paused.set()
        with suppress(Error):
            await self._cdp.send("Debugger.resume")

    def _note_script(self, event: dict[str, Any]) -> None:
        if event["url"]:
            self._scripts[event["scriptId"]] = event["url"]

    async def _serve(self, route: Route, source: Source, network: Network) -> None:
        request = route.request
        # The tab may be closed while an answer is on its way.
        with suppress(Error):
            if request.url.startswith(f"{_ORIGIN}/"):
                await route.fulfill(**await self._own(route, source, network))
            elif request.resource_type in ("image", "font") and (
                reply := await network.asset(request.url, picture=request.resource_type == "image")
            ):
                headers = {"content-type": reply.headers.get("content-type", ""), "access-control-allow-origin": "*"}
                await route.fulfill(status=reply.status, body=reply.body, headers=headers)
            else:
                await route.abort()

    async def _own(self, route: Route, source: Source, network: Network) -> dict[str, Any]:
        address = urlsplit(route.request.url)
        path, query = unquote(address.path).lstrip("/"), unquote(address.query)
        try:
            match path.split("/"):
                case ["__host"]:
                    headers = {"content-type": "text/html", "content-security-policy": _POLICY}
                    return {"body": _HOST_PAGE, "headers": headers}
                case ["__bundle", name] if name in {each.name for each in BUNDLE.iterdir()}:
                    return {"path": BUNDLE / name}
                case ["__plugins"]:
                    return {"json": source.plugins}
                case ["__folder"]:
                    return {"json": source.listing(query)}
                case ["__text"]:
                    return {"body": source.text(query), "content_type": "text/plain; charset=utf-8"}
                case ["__ask"]:
                    question = Question(**json.loads(route.request.post_data or ""))
                    return {"json": await network.answer(question, self.gaps)}
                case _ if route.request.resource_type in ("image", "font") and (file := source.file(path)):
                    return {"path": file}
        except (OSError, ValueError, TypeError):
            return {"status": 500}
        return {"status": 404}
