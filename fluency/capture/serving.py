"""Serving a plan's folder on loopback while it is captured."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class _Handler(SimpleHTTPRequestHandler):
    # The Windows registry often calls scripts text/plain, and Chromium then refuses a module.
    extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript")

    def handle(self) -> None:
        # A tab that closes drops its connections.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests that fail are in the run's evidence."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving(folder: str) -> Iterator[str]:
    """Gives the base URL, on a free port."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
