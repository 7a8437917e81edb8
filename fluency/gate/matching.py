"""Whether a case, page or cause that a user typed means an item."""

import unicodedata
from dataclasses import replace
from fnmatch import fnmatchcase

from fluency.values.items import CheckItem
from fluency.values.routes import route_of


def by_device(item: CheckItem) -> list[CheckItem]:
    """A page that is wrong on several devices is a failure on each of them, with that device's cause."""
    causes = {device: item.other_causes.get(device or "", item.cause) for device in item.wrong_on}
    return [replace(item, device=device, cause=cause) for device, cause in causes.items()] or [item]


def is_case(item: CheckItem, pattern: str) -> bool:
    # People copy a loose file's name with its extension as often as without.
    return any(matches(name, pattern) for name in (item.case, item.screenshot) if name)


def is_case_in_any_folder(item: CheckItem, pattern: str) -> bool:
    """Checking a folder higher up must not carry a case out from under its veto."""
    parts = (item.case or "").split("/")
    return is_case(item, pattern) or any(matches("/".join(parts[start:]), pattern) for start in range(1, len(parts)))


def is_page(item: CheckItem, pattern: str) -> bool:
    return item.page is not None and matches(route_of(item.page), route_of(_plain(pattern)))


def is_page_or_card(item: CheckItem, pattern: str) -> bool:
    """A redirect must not carry a page out from under its veto."""
    return is_page(item, pattern) or (item.card_page is not None and matches(item.card_page, route_of(_plain(pattern))))


def is_cause(item: CheckItem, pattern: str) -> bool:
    return any(matches(code, pattern) for code in (item.cause, item.verdict) if code)


def matches(name: str, pattern: str) -> bool:
    """Only `*` is a wildcard: brackets and question marks are common in real names."""
    return fnmatchcase(_plain(name), _plain(pattern).replace("[", "[[]").replace("?", "[?]"))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold().replace("\\", "/")
