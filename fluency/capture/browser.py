"""The browser driver: Chromium as an emulated phone, through Playwright."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from playwright.async_api import BrowserContext, Error, Playwright, async_playwright

from fluency.capture.chromium import Chromium, close, device_name
from fluency.capture.login import read_login
from fluency.capture.plan import Plan, address, unfilled
from fluency.capture.recorder import Recorder, Sighting, Slot
from fluency.capture.serving import serving
from fluency.capture.visit import Visit
from fluency.capture.waiting import Look
from fluency.errors import UsageError
from fluency.settings.capture import CaptureSettings

_ATTEMPTS = 3


async def capture_in_browser(plan: Plan, recorder: Recorder, look: Look, settings: CaptureSettings) -> None:
    with ExitStack() as stack:
        base_url = stack.enter_context(serving(plan.serve)) if plan.serve else plan.base_url
        login = read_login(plan.storage_state, base_url if plan.serve else None) if plan.storage_state else None
        async with async_playwright() as playwright:
            devices = list(dict.fromkeys(device_name(playwright, typed) for typed in plan.devices))
            rig = _Rig(playwright, Chromium(playwright, settings.browser), recorder, look, settings, base_url, login)
            try:
                # It is started first, so that a missing font does not cost an earlier capture.
                await rig.chromium.browser()
            except Error as error:
                slots = [slot for slots in recorder.begin(devices) for slot in slots]
                recorder.record(slots, Sighting().blame_rig("no-browser", error))
                return
            waiting = iter(recorder.begin(devices))
            try:
                async with asyncio.TaskGroup() as workers:
                    for _ in range(settings.workers):
                        workers.create_task(rig.work(waiting))
            except* UsageError as errors:
                raise errors.exceptions[0] from None


def _longest_turn(settings: CaptureSettings) -> float:
    """More than all of a turn's waits together. It ends the calls that Playwright gives no limit of their own."""
    return 60 + 4 * (
        settings.card_timeout_s + settings.blank_timeout_s + settings.settle_s + settings.request_timeout_s
    )


@dataclass
class _Rig:
    playwright: Playwright
    chromium: Chromium
    recorder: Recorder
    look: Look
    settings: CaptureSettings
    base_url: str | None
    login: Any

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
        browser = await self.chromium.browser()
        context = await browser.new_context(**device, locale="zh-CN", storage_state=self.login, accept_downloads=False)
        try:
            await self._take_turns(context, device, slots)
        finally:
            await close(context)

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
                await close(page)

    async def _end_trace(self, context: BrowserContext, slot: Slot, sighting: Sighting, *, keep: bool) -> None:
        path = self._traces / f"{slot.stem}.zip" if keep else None
        # What the turn showed is worth keeping even without its trace.
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(self.settings.request_timeout_s):
                await context.tracing.stop_chunk(path=path)
            if path and self.settings.traces_in_run:
                sighting.evidence["trace"] = path.relative_to(self._traces).as_posix()
            elif path:
                sighting.evidence["trace_file"] = str(path)

    @cached_property
    def _traces(self) -> Path:
        """A trace holds cookies and page sources, and CI publishes the run's folder."""
        return self.recorder.folder if self.settings.traces_in_run else Path(mkdtemp(prefix="fluency-traces-"))
