"""The review's server listens on loopback, for its own page alone. No address maps to a path on disk."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from fluency.errors import UsageError
from fluency.messages import Lang, Text, worded
from fluency.report.templating import render_page, resource
from fluency.review import texts
from fluency.review.session import BAD_ANSWER, ChangedElsewhere, Choice, Review
from fluency.review.summary import unsampled
from fluency.review.views import answers_state, page_state
from fluency.values.answers import FAULTS, Fault

PORT = Text(
    "Cannot listen on port {port}: {error}. Leave out --port to use a free one.",
    "无法监听端口 {port}：{error}。去掉 --port 即可自动选择空闲端口。",
)
OTHER_ORIGIN = Text(
    "Refused: only the review page may ask. Paste its address into the browser's address bar.",
    "已拒绝：只接受复核页面自身的请求。请把地址粘贴到浏览器地址栏打开。",
)
NOT_FOUND = Text("There is nothing at this address.", "此地址没有内容。")
OTHER_REVIEWER = Text(
    "The review that is running is {name}'s. Reload the page.", "当前运行的是 {name} 的复核，请刷新页面。"
)

HOST = "127.0.0.1"
MAX_BODY_BYTES = 64 * 1024
MAX_NOTE = 2000
# These lie below the ports that systems hand out by themselves, and above those that browsers refuse to open.
USUAL_PORTS = range(20_000, 32_000)
_SCRIPTS = ("/review.js", "/saving.js")
_PICTURE = re.compile(r"/picture/([0-9a-f]+)(?:/([0-9]{1,9}))?")
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Given(BaseModel):
    label: str | None
    fault: Fault | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE)] | None = None

    def choice(self) -> Choice:
        return Choice(self.label, self.fault, (self.note or "").strip() or None)


class _Posted(_Given):
    key: str
    reviewer: str | None = None
    replaces: _Given | None = None
    """This is the answer that the page showed, with a null label for none."""


class ReviewServer(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, review: Review, port: int, lang: Lang) -> None:
        try:
            super().__init__((HOST, port), partial(_Handler, review, lang))
        except OSError as error:
            raise UsageError(PORT(port=port, error=error.strerror)) from None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser drops the connection of a picture that the reviewer has already passed.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


def open_server(review: Review, port: int | None, lang: Lang) -> ReviewServer:
    """With no port given, a review gets the same one each time it is started, so that its open page goes on."""
    if port is None:
        digest = hashlib.sha256(json.dumps([str(review.sets.resolve()), review.reviewer]).encode()).digest()
        with suppress(UsageError):
            return ReviewServer(review, USUAL_PORTS[int.from_bytes(digest) % len(USUAL_PORTS)], lang)
    return ReviewServer(review, port or 0, lang)


class _Handler(BaseHTTPRequestHandler):
    timeout = 30

    def __init__(self, review: Review, lang: Lang, *args: Any) -> None:
        self.review, self.lang = review, lang
        super().__init__(*args)

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if not self._from_own_page():
            self._refuse(HTTPStatus.FORBIDDEN, OTHER_ORIGIN())
        elif path == "/":
            self._send_text(self._page(), "text/html")
        elif path == "/review.css":
            css = resource("fluency.report", "base.css") + resource("fluency.review", "review.css")
            self._send_text(css, "text/css")
        elif path in _SCRIPTS:
            self._send_text(resource("fluency.review", path[1:]), "text/javascript")
        elif path == "/favicon.ico":
            self._send(b"", "image/x-icon", HTTPStatus.NO_CONTENT)
        elif path == "/state":
            with self._errors_reported():
                self._send_json(page_state(self.review))
        elif jpeg := self._picture(path):
            self._send(jpeg, "image/jpeg")
        else:
            self._refuse(HTTPStatus.NOT_FOUND, NOT_FOUND())

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > MAX_BODY_BYTES:
            self._refuse(HTTPStatus.BAD_REQUEST, BAD_ANSWER())
            return
        body = self.rfile.read(int(length))
        # Another site's form cannot send JSON, even from a browser too old to name its origin.
        if not self._from_own_page() or self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.FORBIDDEN, OTHER_ORIGIN())
        elif self.path == "/answer":
            with self._errors_reported():
                self._save(_Posted.model_validate_json(body))
        elif self.path == "/keep" and self.review.keep:
            with self._errors_reported():
                item = self.review.question(_Posted.model_validate_json(body).key).item
                self._send_json({"kept": self.review.keep(item)})
        else:
            self._refuse(HTTPStatus.NOT_FOUND, NOT_FOUND())

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal shows the address and the summary, not each request."""

    def _page(self) -> str:
        return render_page(
            "fluency.review",
            "review.html",
            self.lang,
            own=texts,
            review=self.review,
            faults=FAULTS,
            max_note=MAX_NOTE,
            port=self.connection.getsockname()[1],
            unsampled=unsampled(self.review),
        )

    def _picture(self, path: str) -> bytes | None:
        found = _PICTURE.fullmatch(path)
        return self.review.picture(found[1], int(found[2]) if found[2] else None) if found else None

    def _save(self, posted: _Posted) -> None:
        if posted.reviewer not in (None, self.review.reviewer):
            raise UsageError(OTHER_REVIEWER(name=self.review.reviewer))
        try:
            self.review.answer(posted.key, posted.choice(), posted.replaces.choice() if posted.replaces else None)
        except ChangedElsewhere as error:
            state = answers_state(self.review, [posted.key])
            self._send_json({**state, "error": error.message}, HTTPStatus.CONFLICT)
        else:
            self._send_json(answers_state(self.review, [posted.key]))

    @contextmanager
    def _errors_reported(self) -> Iterator[None]:
        try:
            yield
        except ValidationError:
            self._refuse(HTTPStatus.BAD_REQUEST, BAD_ANSWER())
        except UsageError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, error.message)

    def _from_own_page(self) -> bool:
        """The Host test stops a site whose own name has been pointed at this machine."""
        host = self.headers.get("Host", "")
        return (
            _LOOPBACK.fullmatch(host) is not None
            and self.headers.get("Origin") in (None, f"http://{host}")
            and self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send_json({"error": why}, status)

    def _send_json(self, value: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(json.dumps(worded(value, self.lang)).encode(), "application/json", status)

    def _send_text(self, text: str, kind: str) -> None:
        self._send(text.encode(), f"{kind}; charset=utf-8")

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
