"""One turn in the browser: open, tap the card, follow it, and watch the page."""

import asyncio
import base64
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import urljoin, urlsplit

from playwright.async_api import BrowserContext, CDPSession, ElementHandle, Error, Page
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from fluency.capture.masks import find_mask
from fluency.capture.recorder import Sighting
from fluency.capture.traffic import Traffic
from fluency.capture.waiting import Frame, Impression, Look, watch
from fluency.settings.capture import CaptureSettings
from fluency.values.routes import route_of

_CARD_SHOWS = """card => {
  const box = card.getBoundingClientRect();
  return card.contains(card.getRootNode().elementFromPoint?.(box.x + box.width / 2, box.y + box.height / 2) ?? null);
}"""
_POLL_S = 0.1


class Visit:
    def __init__(
        self, context: BrowserContext, device: Mapping[str, Any], settings: CaptureSettings, base_url: str | None
    ) -> None:
        self.sighting = Sighting()
        self._context, self._device, self._settings, self._base_url = context, device, settings, base_url
        self._traffic = Traffic(self.sighting)
        self._sessions: dict[Page, CDPSession] = {}
        self._impression: Impression = "wrong"
        self._left_chat = False
        self._named: str | None = None
        """The address that the card asked for, before any redirect."""

    async def run(self, url: str, click: str | None, look: Look) -> bool:
        """Fill in `sighting`, and say whether the turn looks wrong."""
        traffic, evidence = self._traffic, self.sighting.evidence
        with traffic.listening(self._context):
            page = await self._context.new_page()
            try:
                await _first_of(self._follow(page, url, click, look), traffic.ended.wait())
            except (TimeoutError, Error) as error:
                await self._explain(error, url)
            if traffic.http_error:
                self.sighting.blame_app("http-error", traffic.http_error)
            evidence["url"] = traffic.url
            if click is None or self._left_chat or traffic.pending or traffic.ended.is_set():
                self.sighting.page = _route(traffic.url, self._base_url)
                named = (self._named or traffic.first_request) if click else url
                self.sighting.card = _route(named or "", self._base_url)
            if not self.sighting.excluded and evidence.get("fault") in ("no-card", "dead-card", "http-error"):
                with suppress(TimeoutError, Error):
                    self.sighting.picture = self.sighting.picture or (await self._take(keep=True)).picture
        return not self.sighting.excluded and bool(
            self._impression != "fine" or evidence.keys() & {"fault", "dialogs", "mask"}
        )

    async def _follow(self, page: Page, url: str, click: str | None, look: Look) -> None:
        started = monotonic()
        limit = self._settings.card_timeout_s if click else self._settings.blank_timeout_s
        await page.goto(url, wait_until="commit", timeout=1000 * limit)
        card = None
        if click:
            card = await self._tap(page, click)
            started = monotonic()
            if card is None or not await self._leaves(card):
                return
        self._impression = await watch(self._take, self.sighting, look, self._settings, started)
        # A toast or a spinner can cover the card for a moment, and then leave the user in the chat.
        if card and not self._traffic.moved.is_set() and await self._shows(card):
            self.sighting.blame_app("dead-card")
            return
        page = self._traffic.page or page
        async with asyncio.timeout(self._settings.request_timeout_s):
            if mask := await find_mask(page, await self._session(page), self._device):
                self.sighting.evidence["mask"] = mask

    async def _tap(self, page: Page, selector: str) -> ElementHandle | None:
        timeout = 1000 * self._settings.card_timeout_s
        # The newest of several cards is the last.
        cards = page.locator(selector).locator("visible=true").last
        try:
            card = await cards.element_handle(timeout=timeout)
        except PlaywrightTimeoutError:
            if not self._traffic.http_error:
                self.sighting.blame_app("no-card", selector)
            return None
        except Error as error:
            if "selector" not in error.message.partition("\n")[0].lower():
                raise
            self.sighting.blame_rig("bad-selector", selector)
            return None
        await self._listen_for_address(page)
        self._traffic.forget_chat()
        try:
            await (cards.tap if self._device["has_touch"] else cards.click)(timeout=timeout, no_wait_after=True)
        except PlaywrightTimeoutError:
            if not self._traffic.moved.is_set() and not self._traffic.pending:
                self.sighting.blame_app("dead-card", selector)
                return None
        return card

    async def _listen_for_address(self, chat: Page) -> None:
        """Note the first address that the chat asks for. Playwright's own requests lack the route after `#`."""
        session = await self._session(chat)
        async with asyncio.timeout(self._settings.request_timeout_s):
            await session.send("Page.enable")
            top = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        here = route_of(chat.url)

        def note(event: dict[str, Any]) -> None:
            if self._named is None and event.get("frameId", top) == top and _route(event["url"], None):
                self._named = event["url"]

        def note_if_elsewhere(event: dict[str, Any]) -> None:
            # A chat may save its state in its own address before it leaves.
            if route_of(event["url"]) != here:
                note(event)

        session.on("Page.frameRequestedNavigation", note)
        session.on("Page.windowOpen", note)
        session.on("Page.navigatedWithinDocument", note_if_elsewhere)

    async def _session(self, page: Page) -> CDPSession:
        if page not in self._sessions:
            self._sessions[page] = await self._context.new_cdp_session(page)
        return self._sessions[page]

    async def _leaves(self, card: ElementHandle) -> bool:
        """Whether the tap led anywhere: to a new tab, to a new address, or to a view that replaced the chat."""

        async def hidden() -> None:
            while await self._shows(card):
                await asyncio.sleep(_POLL_S)

        try:
            async with asyncio.timeout(self._settings.blank_timeout_s):
                await _first_of(self._traffic.moved.wait(), hidden())
        except TimeoutError:
            if self._traffic.pending:
                raise
            self.sighting.blame_app("dead-card")
            return False
        self._left_chat = True
        return True

    async def _shows(self, card: ElementHandle) -> bool:
        try:
            async with asyncio.timeout(self._settings.request_timeout_s):
                return bool(await card.evaluate(_CARD_SHOWS))
        except Error:
            # Its document is gone.
            return False

    async def _take(self, keep: bool) -> Frame:
        """Through Chromium's own protocol: Playwright's screenshot waits for web fonts, and a user does not."""
        page = self._traffic.page
        assert page is not None
        options = {"format": "png" if keep else "jpeg", "optimizeForSpeed": True}
        async with asyncio.timeout(self._settings.request_timeout_s):
            while True:
                session = await self._session(page)
                try:
                    # Chromium itself dies if a tab crashes during a screenshot, so a busy tab is waited for first.
                    await session.send("Runtime.evaluate", {"expression": "0"})
                    if keep:
                        await session.send("Emulation.setDeviceMetricsOverride", _metrics(self._device))
                    if picture := await _screenshot(session, options):
                        return Frame(picture, place=(page, self._traffic.documents, page.url))
                except Error:
                    # Between two documents there is nothing to take.
                    if page.is_closed():
                        raise
                    await asyncio.sleep(_POLL_S)

    async def _browser_lives(self) -> bool:
        try:
            await self._context.cookies()
        except Error:
            return False
        return True

    async def _explain(self, error: Exception, url: str) -> None:
        traffic = self._traffic
        timed_out = isinstance(error, TimeoutError | PlaywrightTimeoutError)
        if not await self._browser_lives():
            self.sighting.blame_rig("browser-error", error)
        elif timed_out and traffic.pending:
            self.sighting.blame_app("load-failed", f"timeout {traffic.url}")
        elif timed_out and "dialogs" not in self.sighting.evidence:
            self.sighting.blame_app("unresponsive")
        elif "net::" in str(error) and not traffic.http_error:
            traffic.failed_to_load(str(error), url)
        elif "crashed" in str(error) or (traffic.page and traffic.page.is_closed()):
            self.sighting.blame_app("crash", error)
        elif not timed_out and not traffic.http_error:
            self.sighting.blame_rig("browser-error", error)


async def _screenshot(session: CDPSession, options: dict[str, Any]) -> bytes | None:
    """None if the tab moves to another document first, since Chromium may then never answer."""
    replaced = asyncio.Event()

    def note(event: dict[str, Any]) -> None:
        if "parentId" not in event["frame"]:
            replaced.set()

    await session.send("Page.enable")
    session.on("Page.frameNavigated", note)
    reply = asyncio.ensure_future(session.send("Page.captureScreenshot", options))
    try:
        await _first_of(reply, replaced.wait())
    finally:
        session.remove_listener("Page.frameNavigated", note)
    return None if replaced.is_set() else base64.b64decode(reply.result()["data"])


async def _first_of(*waits: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()


def _metrics(device: Mapping[str, Any]) -> dict[str, Any]:
    """The emulation that is already in force. A session that has not been told of it takes pictures in CSS pixels."""
    screen = device.get("screen") or device["viewport"]
    return {
        **device["viewport"],
        "screenWidth": screen["width"],
        "screenHeight": screen["height"],
        "deviceScaleFactor": device["device_scale_factor"],
        "mobile": device["is_mobile"],
    }


def _route(url: str, base_url: str | None) -> str | None:
    """An H5 build's hash route, or else the path under the site's base; with the query."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https", "file"):
        return None
    if parts.fragment.startswith("/"):
        return parts.fragment
    base = urlsplit(base_url or "").path.rstrip("/")
    # As a browser does, resolve `./` and `../`.
    path = urlsplit(urljoin(url, parts.path or "/")).path
    path = path.removeprefix(base) if path.startswith(f"{base}/") else path
    return f"{path}?{parts.query}" if parts.query else path
