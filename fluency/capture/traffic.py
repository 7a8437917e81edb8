"""What a browser context reports during one turn."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from playwright.async_api import BrowserContext, ConsoleMessage, Dialog, Error, Frame, Page, Request, Response, WebError

from fluency.capture.recorder import Sighting

# Chromium's network errors that say this machine cannot reach the site at all. Any other is the site's own.
_UNREACHABLE = re.compile(
    "ERR_(CONNECTION_(REFUSED|TIMED_OUT)|NAME_|INTERNET_|NETWORK_|ADDRESS_|PROXY_|TUNNEL_|CERT_|SSL_|UNSAFE_PORT)"
)


class Traffic:
    def __init__(self, sighting: Sighting) -> None:
        self.sighting = sighting
        self.page: Page | None = None
        """The newest tab, which is the one that a user would see."""
        self.documents = 0
        """How many pages the server has sent."""
        self.pending: Request | None = None
        """The request for a page that the server has not answered yet."""
        self.first_request: str | None = None
        """The first page that was asked for since the tap."""
        self.http_error: str | None = None
        self.moved = asyncio.Event()
        """Set by a new tab or a new address."""
        self.ended = asyncio.Event()
        """Set by a fault after which there is nothing to wait for."""
        self._url = ""
        self._failed: str | None = None

    @contextmanager
    def listening(self, context: BrowserContext) -> Iterator[None]:
        listeners: dict[Any, Callable[[Any], Any]] = {
            "page": self._on_page,
            "request": self._on_request,
            "response": self._on_response,
            "requestfailed": self._on_failure,
            "console": self._on_console,
            "weberror": self._on_error,
            "dialog": self._on_dialog,
        }
        for event, listener in listeners.items():
            context.on(event, listener)
        try:
            yield
        finally:
            for event, listener in listeners.items():
                context.remove_listener(event, listener)

    @property
    def url(self) -> str:
        """Where the user was sent, even if the tab shows Chromium's error page or still the page before."""
        return self.pending.url if self.pending else self._failed or (self.page.url if self.page else "")

    def forget_chat(self) -> None:
        """What the chat did before the tap is not the handoff page's doing."""
        self.moved.clear()
        self.first_request = None
        for kind in ("dialogs", "page_errors"):
            self.sighting.evidence.pop(kind, None)

    def failed_to_load(self, error: str, url: str) -> None:
        self._failed = url
        code = re.search(r"net::\w+", error)
        if _UNREACHABLE.search(error):
            self.sighting.blame_rig("unreachable", f"{code[0] if code else error} {url}")
        else:
            self.sighting.blame_app("load-failed", f"{code[0] if code else error} {url}")
        self.ended.set()

    def _on_page(self, page: Page) -> None:
        self.page = page
        self.moved.set()
        page.on("framenavigated", self._on_navigation)
        page.on("crash", self._on_crash)

    def _on_navigation(self, frame: Frame) -> None:
        # A link to "#" leads nowhere.
        url = frame.url.removesuffix("#")
        if frame.parent_frame is None and url != self._url:
            self._url = url
            self.moved.set()

    def _on_crash(self, page: Page) -> None:
        if page is self.page:
            self.sighting.blame_app("crash")
            self.ended.set()

    def _on_request(self, request: Request) -> None:
        if _is_page(request):
            self.pending = request
            self.first_request = self.first_request or request.url

    def _on_response(self, response: Response) -> None:
        error = f"{response.status} {response.url}" if response.status >= 400 else None
        if error:
            self.sighting.note("failed_requests", error)
        if response.request is self.pending:
            self.pending, self.http_error = None, error
            self._failed = response.url if error else None
            self.documents += 1

    def _on_failure(self, request: Request) -> None:
        # A request is aborted when the page moves on, or when it turns out to be a download.
        aborted = "ERR_ABORTED" in (request.failure or "")
        if not aborted:
            self.sighting.note("failed_requests", f"{request.failure} {request.url}")
        if request is self.pending:
            self.pending = None
            if not aborted:
                self.failed_to_load(request.failure or "", request.url)

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.sighting.note("console_errors", message.text)

    def _on_error(self, thrown: WebError) -> None:
        self.sighting.note("page_errors", ": ".join(filter(None, (thrown.error.name, thrown.error.message))))

    async def _on_dialog(self, dialog: Dialog) -> None:
        leaving = dialog.type == "beforeunload"
        if not leaving:
            self.sighting.note("dialogs", {"type": dialog.type, "message": dialog.message})
        # Never confirmed: that could place an order.
        with suppress(Error):
            await (dialog.accept() if leaving else dialog.dismiss())


def _is_page(request: Request) -> bool:
    try:
        return request.is_navigation_request() and request.frame.parent_frame is None
    except Error:
        # A new tab's first request has no frame yet.
        return True
