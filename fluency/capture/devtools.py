"""The DevTools driver: opens each page in the simulator of a project that is already open."""

import asyncio
import base64
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from time import monotonic
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidURI, WebSocketException
from websockets.uri import parse_uri

from fluency.capture.automator import Automator, AutomatorError, RefusedError, fields
from fluency.capture.plan import Plan, unfilled
from fluency.capture.recorder import Recorder, Sighting, Slot
from fluency.capture.waiting import Frame, Look, watch
from fluency.errors import UsageError
from fluency.messages import Text
from fluency.settings.capture import CaptureSettings
from fluency.values.routes import is_plugin_page, route_of

BAD_ENDPOINT = Text(
    'capture.endpoint must be an address such as ws://127.0.0.1:9420, not "{value}".',
    "capture.endpoint 须为 ws://127.0.0.1:9420 这样的地址，不能是“{value}”。",
)


_PROBE = files(__package__).joinpath("modal_probe.js").read_text(encoding="utf-8")
_LOADING_BOXES = ("showLoading", "showToast")
_NO_SUCH_PAGE = re.compile(r"not found|not exist", re.IGNORECASE)
_MAX_MESSAGE_BYTES = 64 * 2**20
# Errors that pass by themselves, and that other clients retry. Minium does when reLaunch is called in quick succession,
# and weapp-vite when the page is asked for just after navigating.
_LAUNCH_IS_BUSY = "timeout"
_PAGE_IS_NOT_READY = "getPageMetaByWebviewId"
_PAUSES_S = (0.5, 1.5)


async def capture_in_devtools(plan: Plan, recorder: Recorder, look: Look, settings: CaptureSettings) -> None:
    """It never sends App.exit or Tool.close, which would close the user's project."""
    try:
        parse_uri(settings.endpoint)
    except (InvalidURI, ValueError):
        raise UsageError(BAD_ENDPOINT(value=settings.endpoint)) from None
    slots = [slot for conversation in recorder.begin([None]) for slot in conversation]
    for slot in slots:
        if marked := unfilled(slot.turn.open, slot.turn):
            recorder.record([slot], Sighting().blame_rig("unfilled", marked))
    try:
        # No pings: DevTools can be too busy compiling to answer them, and each request has its own limit.
        async with connect(
            settings.endpoint,
            proxy=None,
            open_timeout=settings.request_timeout_s,
            close_timeout=1,
            ping_interval=None,
            max_size=_MAX_MESSAGE_BYTES,
        ) as socket:
            simulator = _Simulator(Automator(socket, settings.request_timeout_s), look, settings)
            await simulator.capture(plan, [slot for slot in slots if slot not in recorder.sightings], recorder)
    except (OSError, WebSocketException, AutomatorError) as error:
        rest = [slot for slot in slots if slot not in recorder.sightings]
        recorder.record(rest, Sighting().blame_rig("no-devtools", f"{settings.endpoint}: {error}"))


class _Simulator:
    def __init__(self, automator: Automator, look: Look, settings: CaptureSettings) -> None:
        self._automator, self._look, self._settings = automator, look, settings

    async def capture(self, plan: Plan, slots: list[Slot], recorder: Recorder) -> None:
        system, account = await self._ask("getSystemInfoSync"), await self._ask("getAccountInfoSync")
        # A port that was left open may belong to another project.
        app_id = fields(account.get("miniProgram")).get("appId")
        if plan.app_id and app_id and plan.app_id not in (app_id, "touristappid"):
            recorder.record(slots, Sighting().blame_rig("other-project", f"{app_id} ≠ {plan.app_id}"))
            return
        with suppress(RefusedError):
            await self._automator.request("App.enableLog")
        try:
            for slot in slots:
                sighting = Sighting(device=str(system["model"]) if system.get("model") else None)
                try:
                    await self._visit(_mini_program_url(slot.turn.open), sighting)
                except RefusedError as error:
                    sighting.blame_rig("devtools-error", error)
                except AutomatorError as error:
                    # A picture that could not be taken says nothing of the page.
                    sighting.blame_rig("no-devtools", error)
                self._automator.on_event = lambda method, params: None
                recorder.record([slot], sighting)
        finally:
            with suppress(AutomatorError):
                await self._automator.call_function(_PROBE, "restore")

    async def _ask(self, method: str) -> dict[str, Any]:
        try:
            return await self._automator.call_wx(method)
        except RefusedError:
            return {}

    async def _visit(self, url: str, sighting: Sighting) -> None:
        settings = self._settings
        sighting.card = sighting.page = sighting.evidence["url"] = url
        life_s = settings.blank_timeout_s + 2 * settings.settle_s + 4 * settings.request_timeout_s
        await self._probe("start", round(1000 * life_s))
        self._automator.on_event = partial(_note_event, sighting)
        try:
            # Unlike navigateTo, it opens a tab page too, and the page stack never fills.
            await _retrying(partial(self._automator.call_wx, "reLaunch", {"url": url}), _LAUNCH_IS_BUSY)
        except RefusedError as error:
            if not _NO_SUCH_PAGE.search(str(error)):
                raise
            sighting.blame_app("missing-page", error)
            return
        await watch(partial(self._take, sighting, url), sighting, self._look, settings, monotonic())

    async def _take(self, sighting: Sighting, url: str, keep: bool) -> Frame:
        ask = partial(self._automator.request, "App.getCurrentPage")
        current = (await _retrying(ask, _PAGE_IS_NOT_READY)).get("path")
        route = route_of(current) if isinstance(current, str) else route_of(url)
        # DevTools spells a plug-in's page in another way than the one that opens it.
        same = route == route_of(url) or (is_plugin_page(route) and is_plugin_page(url))
        sighting.page = url if same else route
        showing = await self._probe("read")
        sighting.evidence.pop("dialogs", None)
        sighting.evidence["modals_watched"] = showing is not None
        for dialog in map(fields, showing or ()):
            sighting.note("dialogs", {"type": str(dialog.get("type")), "message": str(dialog.get("message"))})
        loading = any(fields(dialog).get("type") in _LOADING_BOXES for dialog in showing or ())
        return Frame(await self._screenshot(), place=route, loading=loading)

    async def _probe(self, *args: object) -> list[object] | None:
        """None where the probe is not in place, and the picture is then all that there is."""
        with suppress(RefusedError):
            if isinstance(showing := await self._automator.call_function(_PROBE, *args), list):
                return showing
        return None

    async def _screenshot(self) -> bytes:
        try:
            reply = await self._automator.request("App.captureScreenshot")
        except RefusedError:
            # DevTools is known to fail now and then, and to succeed when asked again.
            reply = await self._automator.request("App.captureScreenshot")
        with suppress(ValueError, TypeError, KeyError):
            if picture := base64.b64decode(reply["data"]):
                return picture
        raise AutomatorError("App.captureScreenshot: no picture")


async def _retrying(ask: Callable[[], Awaitable[dict[str, Any]]], passing_error: str) -> dict[str, Any]:
    for pause in _PAUSES_S:
        try:
            return await ask()
        except RefusedError as error:
            if passing_error.lower() not in str(error).lower():
                raise
        await asyncio.sleep(pause)
    return await ask()


def _mini_program_url(address: str) -> str:
    """The same plan serves an H5 build, whose routes stand after `#`."""
    route = (address.partition("#/")[2] or address).lstrip("/")
    return route if is_plugin_page(route) else f"/{route}"


def _note_event(sighting: Sighting, method: str, params: dict[str, Any]) -> None:
    if method == "App.exceptionThrown":
        sighting.note("page_errors", str(params.get("message")))
    elif method == "App.logAdded" and params.get("type") == "error":
        parts = params.get("args")
        sighting.note("console_errors", " ".join(map(str, parts)) if isinstance(parts, list) else str(parts))
