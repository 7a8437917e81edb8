"""A browser tab that runs the simulator's host. Every request that it makes is answered here, or refused."""

import asyncio
import base64
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self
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
_SOURCE_SCHEME = "app:///"
_MAX_SCALE = 2
_POLL_S = 0.5
_PAUSING_S = 5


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
        await tab._cdp.send("Debugger.enable")
        await tab._cdp.send("Debugger.setBreakpointsActive", {"active": False})
        return tab

    @property
    def alive(self) -> bool:
        return not self._page.is_closed()

    async def close(self) -> None:
        await close(self._page.context)

    async def call(self, method: str, *arguments: object, busy_s: float) -> Any:
        """Call a method of the host. The limit is on the tab's CPU time, so that a slow machine fails no page."""
        script = f"(async (all) => JSON.stringify((await simulator.{method}(...JSON.parse(all))) ?? null))"
        reply = asyncio.ensure_future(self._page.evaluate(script, json.dumps(arguments)))
        try:
            began = None
            while not (await asyncio.wait([reply], timeout=_POLL_S))[0]:
                used = await self._cpu_seconds()
                began = used if began is None else began
                if used - began > busy_s and (stuck := await self._stuck_in_app()):
                    raise stuck
            return json.loads(reply.result())
        finally:
            reply.cancel()

    async def picture(self) -> bytes:
        reply = await self._cdp.send("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True})
        return base64.b64decode(reply["data"])

    async def mask(self) -> dict[str, Any] | None:
        device = {"viewport": self.screen, "device_scale_factor": self._scale}
        return await find_mask(self._page, self._cdp, device, only=self._page.frame("app"))

    async def _cpu_seconds(self) -> float:
        metrics = (await self._cdp.send("Performance.getMetrics"))["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    async def _stuck_in_app(self) -> StuckError | None:
        """Stop the script to see where it is. Our own compilers may take their time."""
        paused: asyncio.Future[dict[str, Any]] = asyncio.get_running_loop().create_future()
        self._cdp.once("Debugger.paused", lambda event: paused.done() or paused.set_result(event))
        try:
            async with asyncio.timeout(_PAUSING_S):
                await self._cdp.send("Debugger.pause")
                frames = (await paused)["callFrames"]
        except TimeoutError:
            # A regular expression that backtracks cannot be interrupted.
            return StuckError()
        places = [(self._scripts.get(each["location"]["scriptId"], ""), each["location"]) for each in frames]
        if any(url.endswith(("sass.js", "less.js")) for url, _ in places):
            await self._cdp.send("Debugger.resume")
            return None
        for url, location in places:
            if url.startswith(_SOURCE_SCHEME):
                return StuckError(unquote(url.removeprefix(_SOURCE_SCHEME)), location["lineNumber"] + 1)
        return StuckError()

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
