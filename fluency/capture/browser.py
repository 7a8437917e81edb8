"""The browser driver: Chromium as an emulated phone, through Playwright."""

import asyncio
import difflib
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from fluency.capture.login import read_login
from fluency.capture.plan import Plan, address, unfilled
from fluency.capture.recorder import Recorder, Sighting, Slot
from fluency.capture.serving import serving
from fluency.capture.visit import Visit
from fluency.capture.waiting import Look
from fluency.errors import UsageError
from fluency.messages import Text
from fluency.settings.capture import CaptureSettings

UNKNOWN_DEVICE = Text(
    'The plan names the device "{name}", which Playwright does not know. The nearest are {guesses}.',
    "计划中的设备“{name}”不在 Playwright 的设备列表中，最接近的是 {guesses}。",
)


_ON_PATH = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_ATTEMPTS = 3
_CLOSING_S = 3
_DISABLED_FEATURES = (
    # Chromium builds an address bar for every context, even headless, and it costs more than the page does.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    # These call hosts that are not the plan's.
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,Translate",
)
_DISABLE = "--disable-features="
_ARGUMENTS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


async def capture_in_browser(plan: Plan, recorder: Recorder, look: Look, settings: CaptureSettings) -> None:
    with ExitStack() as stack:
        base_url = stack.enter_context(serving(plan.serve)) if plan.serve else plan.base_url
        login = read_login(plan.storage_state, base_url if plan.serve else None) if plan.storage_state else None
        async with async_playwright() as playwright:
            conversations = recorder.begin(_device_names(playwright, plan))
            rig = _Rig(playwright, recorder, look, settings, base_url, login)
            try:
                await rig.browser()
            except Error as error:
                slots = [slot for slots in conversations for slot in slots]
                recorder.record(slots, Sighting().blame_rig("no-browser", error))
                return
            waiting = iter(conversations)
            try:
                async with asyncio.TaskGroup() as workers:
                    for _ in range(settings.workers):
                        workers.create_task(rig.work(waiting))
            except* UsageError as errors:
                raise errors.exceptions[0] from None


def _device_names(playwright: Playwright, plan: Plan) -> list[str]:
    known = {name.casefold().replace(" ", ""): name for name in playwright.devices}
    names = []
    for typed in plan.devices:
        plain = "".join(typed.casefold().split())
        if plain not in known:
            guesses = [known[guess] for guess in difflib.get_close_matches(plain, known, cutoff=0)]
            raise UsageError(UNKNOWN_DEVICE(name=typed, guesses=", ".join(guesses)))
        names.append(known[plain])
    return list(dict.fromkeys(names))


def _longest_turn(settings: CaptureSettings) -> float:
    """More than all of a turn's waits together. It ends the calls that Playwright gives no limit of their own."""
    return 60 + 4 * (
        settings.card_timeout_s + settings.blank_timeout_s + settings.settle_s + settings.request_timeout_s
    )


async def _disabled_in(browser: Browser) -> list[str]:
    """The features that Playwright turns off, from a browser that was started only to be asked.

    Chromium heeds the last --disable-features alone, so ours must repeat these, and Playwright does not publish them.
    """
    try:
        session = await browser.new_browser_cdp_session()
        arguments = (await session.send("Browser.getBrowserCommandLine"))["arguments"]
    finally:
        await browser.close()
    return [each.removeprefix(_DISABLE) for each in arguments if each.startswith(_DISABLE)]


async def _close(target: Page | BrowserContext) -> None:
    # Chromium forgets to close a tab that is asked just as it moves to another page. It then goes with its context.
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_CLOSING_S):
            await target.close()


@dataclass
class _Rig:
    playwright: Playwright
    recorder: Recorder
    look: Look
    settings: CaptureSettings
    base_url: str | None
    login: Any
    _browser: Browser | None = None
    _disabled: list[str] | None = None
    _launching: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def browser(self) -> Browser:
        """Started again if it has died, so that one bad turn does not cost the rest."""
        async with self._launching:
            if self._browser is None or not self._browser.is_connected():
                self._browser = await self._launch()
            return self._browser

    async def _launch(self) -> Browser:
        choices: list[dict[str, Any]]
        if named := self.settings.browser:
            choices = [{"executable_path": shutil.which(named) or named}]
        else:
            choices = [{"executable_path": path} for path in map(shutil.which, _ON_PATH) if path]
            # Playwright's own; then the ones that Windows and macOS install off the PATH.
            choices += [{}, {"channel": "chrome"}, {"channel": "msedge"}]
        errors = []
        for choice in choices:
            try:
                launch = partial(self.playwright.chromium.launch, handle_sigint=False, **choice)
                if self._disabled is None:
                    # That flag lets Chromium tell its command line.
                    self._disabled = await _disabled_in(await launch(args=[*_ARGUMENTS, "--enable-automation"]))
                return await launch(args=[*_ARGUMENTS, _DISABLE + ",".join((*self._disabled, *_DISABLED_FEATURES))])
            except Error as error:
                errors.append(error)
        raise errors[0]

    async def work(self, conversations: Iterator[list[Slot]]) -> None:
        """A browser that dies takes every open case with it, so those start again, but for a turn that crashed."""
        seen = self.recorder.sightings
        for slots in conversations:
            for _ in range(_ATTEMPTS):
                try:
                    async with asyncio.timeout(len(slots) * _longest_turn(self.settings)):
                        await self._converse(slots)
                except (Error, TimeoutError) as error:
                    rest = [slot for slot in slots if slot not in seen]
                    self.recorder.record(rest, Sighting().blame_rig("browser-error", error))
                faults = {slot: seen[slot].evidence.get("fault") for slot in slots}
                if "browser-error" not in faults.values():
                    break
                slots = [slot for slot in slots if faults[slot] != "crash"]

    async def _converse(self, slots: list[Slot]) -> None:
        """The turns of a conversation share cookies and storage with each other, and with nothing else."""
        device = self.playwright.devices[slots[0].device]
        browser = await self.browser()
        context = await browser.new_context(**device, locale="zh-CN", storage_state=self.login, accept_downloads=False)
        try:
            await self._take_turns(context, device, slots)
        finally:
            await _close(context)

    async def _take_turns(self, context: BrowserContext, device: dict[str, Any], slots: list[Slot]) -> None:
        await context.tracing.start(snapshots=True)
        for slot in slots:
            url = address(self.base_url, slot.turn)
            if marked := unfilled(url, slot.turn):
                self.recorder.record([slot], Sighting().blame_rig("unfilled", marked))
                continue
            await context.tracing.start_chunk(title=slot.stem)
            visit = Visit(context, device, self.settings, self.base_url)
            wrong = await visit.run(url, slot.turn.click, self.look)
            await self._end_trace(context, slot, visit.sighting, keep=wrong)
            self.recorder.record([slot], visit.sighting)
            for page in context.pages:
                await _close(page)

    async def _end_trace(self, context: BrowserContext, slot: Slot, sighting: Sighting, *, keep: bool) -> None:
        name = f"{slot.stem}.zip"
        # What the turn showed is worth keeping even without its trace.
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(self.settings.request_timeout_s):
                await context.tracing.stop_chunk(path=self.recorder.folder / name if keep else None)
            if keep:
                sighting.evidence["trace"] = name
