"""Page routes."""

import re
from urllib.parse import unquote


def route_of(address: str) -> str:
    """`/pages/a/b`, from that with a query, without its slash, in a URL, or as an H5 build's `#/pages/a/b`."""
    before, hashed, after = address.strip().partition("#/")
    path = (after if hashed else before).split("?")[0].split("#")[0]
    return "/" + unquote(re.sub(r"^\w+://[^/]*", "", path)).lstrip("/")
