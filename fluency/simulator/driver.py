"""The simulator: one browser and one project, with a session for each case."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from typing import Self

from playwright.async_api import Error, async_playwright

from fluency.capture.chromium import Chromium, device_name
from fluency.capture.recorder import brief
from fluency.capture.waiting import Look
from fluency.capture.world import Response, World
from fluency.errors import UsageError
from fluency.messages import Text
from fluency.settings.capture import CaptureSettings
from fluency.simulator.network import Network
from fluency.simulator.session import Rig, Session
from fluency.simulator.source import Source
from fluency.simulator.tab import CHROMIUM_ARGUMENTS, Tab

NO_BROWSER = Text(
    "The simulator needs Chromium, and none would start ({error}). Install one: python -m playwright install chromium",
    "模拟器需要 Chromium，但未能启动（{error}）。请先安装：python -m playwright install chromium",
)

DEFAULT_DEVICE = "iPhone 15"
_CHINA = timezone(timedelta(hours=8))


class Simulator:
    def __init__(
        self,
        root: Path,
        world: World,
        *,
        settings: CaptureSettings,
        look: Look,
        record: bool = False,
        plan_folder: Path = Path(),
    ) -> None:
        """`root` holds project.config.json or app.json. The files of `world.responses` start at `plan_folder`."""
        now = world.now or datetime.now(UTC)
        now_ms = int(1000 * now.replace(tzinfo=now.tzinfo or _CHINA).timestamp())
        network = Network(world, plan_folder, settings.request_timeout_s, record=record)
        self._rig = Rig(Source(root), world, now_ms, network, look, settings)
        self._room = asyncio.Semaphore(settings.workers)
        self._idle: list[Tab] = []

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self._playwright = await stack.enter_async_context(async_playwright())
            self._chromium = Chromium(self._playwright, self._rig.settings.browser, CHROMIUM_ARGUMENTS)
            try:
                await self._chromium.browser()
            except Error as error:
                raise UsageError(NO_BROWSER(error=brief(error))) from None
            self._closing = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._closing.aclose()

    @property
    def recorded(self) -> list[Response]:
        """These are the allowed hosts' answers, as plan lines without credentials."""
        return self._rig.network.recorded

    def device_name(self, typed: str) -> str:
        return device_name(self._playwright, typed)

    @asynccontextmanager
    async def session(self, device: str = DEFAULT_DEVICE) -> AsyncIterator[Session]:
        """Give a first-time user's phone, as soon as fewer than `settings.workers` are in use."""
        name = self.device_name(device)
        async with self._room:
            session = Session(self._rig, lambda: self._tab_for(name))
            yield session
            if session.tab:
                self._idle.append(session.tab)

    async def _tab_for(self, device: str) -> Tab:
        """A used tab has the project compiled already. Each session gets new frames in it."""
        self._idle = [tab for tab in self._idle if tab.alive]
        if fitting := next((tab for tab in self._idle if tab.screen["model"] == device), None):
            self._idle.remove(fitting)
            return fitting
        if self._idle:
            await self._idle.pop().close()
        browser = await self._chromium.browser()
        return await Tab.open(browser, device, self._playwright.devices[device], self._rig.source, self._rig.network)
