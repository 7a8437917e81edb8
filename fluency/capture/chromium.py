"""Finding and starting a Chromium that makes no requests of its own."""

import asyncio
import difflib
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright

from fluency.errors import UsageError
from fluency.messages import Text

NO_CHINESE_FONT = Text(
    "This machine has no Chinese font, so pages would be drawn as empty boxes. Install one, and run again. "
    "On Debian or Ubuntu: apt-get install fonts-noto-cjk",
    "本机没有中文字体，页面文字会显示为方框。请安装后重新运行。Debian 或 Ubuntu：apt-get install fonts-noto-cjk",
)
UNKNOWN_DEVICE = Text(
    'The plan names the device "{name}", which Playwright does not know. The nearest are {guesses}.',
    "计划中的设备“{name}”不在 Playwright 的设备列表中，最接近的是 {guesses}。",
)

_ON_PATH = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_CLOSING_S = 3
_DISABLE = "--disable-features="
_DISABLED_FEATURES = (
    # Chromium builds an address bar for every context, even headless, and it costs more than the page does.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    # These call hosts that are not the plan's.
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,Translate",
    "AutofillServerCommunication",
)
# No switch turns these services off, so they are sent to a port that Chromium itself refuses to open.
_NOWHERE = "http://127.0.0.1:9/"
_ARGUMENTS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    f"--component-updater=url-source={_NOWHERE}",
    f"--gaia-url={_NOWHERE}",
    f"--gcm-checkin-url={_NOWHERE}",
)
# The first switch lets Chromium tell its command line, and under the second it can reach no host.
_ONLY_TO_ASK = ("--enable-automation", "--host-resolver-rules=MAP * ~NOTFOUND")
# Without a font, every character is drawn as the same box.
_DRAWS_CHINESE = """() => {
  const drawn = (character) => {
    const canvas = document.createElement("canvas");
    canvas.getContext("2d").fillText(character, 0, 20);
    return canvas.toDataURL();
  };
  return drawn("页") !== drawn("请");
}"""


class Chromium:
    """One browser, started when it is first asked for, and again if it has died."""

    def __init__(self, playwright: Playwright, named: str | None = None, arguments: Sequence[str] = ()) -> None:
        """`named` is a path or a command. `arguments` are further command-line switches."""
        self._playwright, self._named, self._arguments = playwright, named, [*_ARGUMENTS, *arguments]
        self._browser: Browser | None = None
        self._disabled: list[str] | None = None
        self._launching = asyncio.Lock()

    async def browser(self) -> Browser:
        """Raise Playwright's `Error` if none starts, and `UsageError` if it cannot draw Chinese."""
        async with self._launching:
            if self._browser is None or not self._browser.is_connected():
                self._browser = await self._launch()
            return self._browser

    async def _launch(self) -> Browser:
        errors = []
        for choice in self._choices():
            launch = partial(self._playwright.chromium.launch, handle_sigint=False, **choice)
            try:
                if self._disabled is None:
                    self._disabled = await _disabled_in(await launch(args=[*_ARGUMENTS, *_ONLY_TO_ASK]))
                browser = await launch(args=[*self._arguments, _DISABLE + ",".join(self._disabled)])
                await _require_chinese_font(browser)
                return browser
            except Error as error:
                errors.append(error)
        raise errors[0]

    def _choices(self) -> list[dict[str, Any]]:
        if self._named:
            return [{"executable_path": shutil.which(self._named) or self._named}]
        on_path: list[dict[str, Any]] = [{"executable_path": path} for path in map(shutil.which, _ON_PATH) if path]
        # Then comes Playwright's own, and then the ones that Windows and macOS install off the PATH.
        return [*on_path, {}, {"channel": "chrome"}, {"channel": "msedge"}]


async def _disabled_in(browser: Browser) -> list[str]:
    """List our features and those that Playwright turns off, from a browser that was started only to be asked.

    Chromium heeds the last --disable-features alone, so ours must repeat these, and Playwright does not publish them.
    """
    try:
        session = await browser.new_browser_cdp_session()
        arguments = (await session.send("Browser.getBrowserCommandLine"))["arguments"]
    finally:
        await browser.close()
    return [*(each.removeprefix(_DISABLE) for each in arguments if each.startswith(_DISABLE)), *_DISABLED_FEATURES]


async def _require_chinese_font(browser: Browser) -> None:
    page = await browser.new_page()
    draws_chinese = await page.evaluate(_DRAWS_CHINESE)
    await close(page.context)
    if not draws_chinese:
        await browser.close()
        raise UsageError(NO_CHINESE_FONT())


def device_name(playwright: Playwright, typed: str) -> str:
    """Give Playwright's spelling of a device's name, whatever its case and spaces."""
    known: dict[str, str] = {name.casefold().replace(" ", ""): name for name in playwright.devices}
    plain = "".join(typed.casefold().split())
    if plain not in known:
        guesses = [known[guess] for guess in difflib.get_close_matches(plain, known, cutoff=0)]
        raise UsageError(UNKNOWN_DEVICE(name=typed, guesses=", ".join(guesses)))
    return known[plain]


async def close(target: Page | BrowserContext) -> None:
    # Chromium forgets to close a tab that is asked just as it moves to another page. It then goes with its context.
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_CLOSING_S):
            await target.close()
