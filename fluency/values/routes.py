"""Page routes."""

import re
from urllib.parse import unquote

# How a plug-in's page is opened, from outside it and from inside, and how DevTools reports one.
PLUGIN_PREFIXES = ("plugin://", "plugin-private://", "/__plugin__/")


def route_of(address: str) -> str:
    """`/pages/a/b`, from that with a query, without its slash, in a URL, or as an H5 build's `#/pages/a/b`.

    A plug-in's page stays `plugin://name/page`.
    """
    before, hashed, after = address.strip().partition("#/")
    path = (after if hashed else before).split("?")[0].split("#")[0]
    if path.lstrip("/").startswith(PLUGIN_PREFIXES):
        return unquote(path.lstrip("/"))
    return "/" + unquote(re.sub(r"^\w+://[^/]*", "", path)).lstrip("/")


def is_plugin_page(route: str) -> bool:
    return route.startswith(PLUGIN_PREFIXES)
