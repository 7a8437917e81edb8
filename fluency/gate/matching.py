"""Whether a case, page or cause that a user typed means an item."""

import unicodedata
from fnmatch import fnmatchcase

from fluency.values.items import CheckItem


def is_case(item: CheckItem, pattern: str) -> bool:
    # People copy a loose file's name with its extension as often as without.
    return any(_matches(name, pattern) for name in (item.case, item.screenshot) if name)


def is_page(item: CheckItem, pattern: str) -> bool:
    return item.page is not None and _matches(_route(item.page), _route(pattern))


def is_cause(item: CheckItem, pattern: str) -> bool:
    return any(_matches(code, pattern) for code in (item.cause, item.verdict) if code)


def _matches(name: str, pattern: str) -> bool:
    """Only `*` is a wildcard: brackets and question marks are common in real names."""
    return fnmatchcase(_plain(name), _plain(pattern).replace("[", "[[]").replace("?", "[?]"))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold().replace("\\", "/")


def _route(page: str) -> str:
    return _plain(page).partition("?")[0].lstrip("/#")
