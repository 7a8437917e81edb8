"""The review page's server: on loopback, for its own page alone. No address maps to a path on disk."""

import json
import os
import re
import sys
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from fluency.errors import UsageError
from fluency.messages import Lang, Text, say
from fluency.report.templating import render_page, resource
from fluency.review.answers import FAULTS, Fault
from fluency.review.session import Review
from fluency.review.views import AGREEMENT_HEADINGS, page_state, saved_state

PORT = Text(
    "Cannot listen on port {port}: {error}. Leave out --port to use a free one.",
    "无法监听端口 {port}：{error}。去掉 --port 即可自动选择空闲端口。",
)


HOST = "127.0.0.1"
MAX_BODY_BYTES = 64 * 1024
MAX_NOTE = 2000
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Posted(BaseModel):
    key: str
    label: str | None
    fault: Fault | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE)] | None = None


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


class _Handler(BaseHTTPRequestHandler):
    timeout = 30

    def __init__(self, review: Review, lang: Lang, *args: Any) -> None:
        self.review, self.lang = review, lang
        super().__init__(*args)

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if not self._from_own_page():
            self._refuse(HTTPStatus.FORBIDDEN, "review.other-origin")
        elif path == "/":
            values = {"review": self.review, "faults": FAULTS, "headings": AGREEMENT_HEADINGS, "max_note": MAX_NOTE}
            self._send_text(render_page("fluency.review", "review.html", self.lang, **values), "text/html")
        elif path == "/review.css":
            css = resource("fluency.report", "base.css") + resource("fluency.review", "review.css")
            self._send_text(css, "text/css")
        elif path == "/review.js":
            self._send_text(resource("fluency.review", "review.js"), "text/javascript")
        elif path == "/favicon.ico":
            self._send(b"", "image/x-icon", HTTPStatus.NO_CONTENT)
        elif path == "/state":
            self._send_json(page_state(self.review, self.lang))
        elif jpeg := self.review.picture(path.removeprefix("/picture/")):
            self._send(jpeg, "image/jpeg")
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "review.not-found")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > MAX_BODY_BYTES:
            self._refuse(HTTPStatus.BAD_REQUEST, "review.bad-answer")
            return
        body = self.rfile.read(int(length))
        # Another site's form cannot send JSON, even from a browser too old to name its origin.
        if not self._from_own_page() or self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.FORBIDDEN, "review.other-origin")
        elif self.path != "/answer":
            self._refuse(HTTPStatus.NOT_FOUND, "review.not-found")
        else:
            self._save(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal shows the address and the summary, not each request."""

    def _save(self, body: bytes) -> None:
        try:
            posted = _Posted.model_validate_json(body)
            self.review.answer(posted.key, posted.label, posted.fault, (posted.note or "").strip() or None)
        except ValidationError:
            self._refuse(HTTPStatus.BAD_REQUEST, "review.bad-answer")
        except UsageError as error:
            self._send_json({"error": error.text(self.lang)}, HTTPStatus.BAD_REQUEST)
        else:
            self._send_json(saved_state(self.review, posted.key, self.lang))

    def _from_own_page(self) -> bool:
        """The Host test stops a site whose own name has been pointed at this machine."""
        host = self.headers.get("Host", "")
        return (
            _LOOPBACK.fullmatch(host) is not None
            and self.headers.get("Origin") in (None, f"http://{host}")
            and self.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )

    def _refuse(self, status: HTTPStatus, code: str) -> None:
        self._send_json({"error": say(code, self.lang)}, status)

    def _send_json(self, value: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(json.dumps(value).encode(), "application/json", status)

    def _send_text(self, text: str, kind: str) -> None:
        self._send(text.encode(), f"{kind}; charset=utf-8")

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
