"""The only code in the simulator that opens a connection. It opens one only to a host that the plan allows."""

import gzip
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, urljoin, urlsplit

_PORTS = {"http": 80, "https": 443}
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_MAX_REDIRECTS = 10
_MAX_BYTES = 32 * 2**20
# The connection sets these itself.
_NOT_THE_APPS = frozenset({"host", "content-length", "transfer-encoding", "accept-encoding", "connection"})


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


def is_allowed(url: str, allow: Sequence[str]) -> bool:
    try:
        asked = urlsplit(url)
        hosts = [urlsplit(each if "://" in each else f"//{each}") for each in allow]
        return asked.scheme in _PORTS and any(
            host.hostname == asked.hostname and host.port in (None, asked.port or _PORTS[asked.scheme])
            for host in hosts
            if host.hostname
        )
    except ValueError:
        return False


def fetch(
    url: str, method: str, headers: Mapping[str, str], body: bytes | None, allow: Sequence[str], timeout_s: float
) -> Reply:
    """Raise `OSError` if there is no answer, as when a redirect leads to a host that is not allowed."""
    headers = {name: value for name, value in headers.items() if name.lower() not in _NOT_THE_APPS}
    for _ in range(_MAX_REDIRECTS):
        if not is_allowed(url, allow):
            raise OSError(f"redirected to {urlsplit(url).hostname}, which is not in allow")
        try:
            reply = _exchange(url, method, headers, body, timeout_s)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            previous, url = url, urljoin(url, reply.headers["location"])
        except (HTTPException, ValueError, EOFError) as error:
            raise OSError(str(error)) from error
        if urlsplit(previous).netloc != urlsplit(url).netloc:
            # One host's credentials are not another's.
            headers = {name: value for name, value in headers.items() if name.lower() == "content-type"}
        if reply.status not in (307, 308):
            method, body = "GET", None
    raise OSError("too many redirects")


def _exchange(url: str, method: str, headers: Mapping[str, str], body: bytes | None, timeout_s: float) -> Reply:
    parts = urlsplit(url)
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe="%/?:@!$&'()*+,;=[]")
    with closing(connect(parts.hostname or "", parts.port or _PORTS[parts.scheme], timeout=timeout_s)) as connection:
        connection.request(method, target, body, dict(headers))
        response = connection.getresponse()
        answered = {name.lower(): value for name, value in response.getheaders()}
        packed = answered.pop("content-encoding", None) == "gzip"
        content = (gzip.GzipFile(fileobj=response) if packed else response).read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise OSError(f"the answer is larger than {_MAX_BYTES // 2**20} MB")
    return Reply(response.status, content, answered)
