"""These read the JSON that test tools write, any part of which may be missing or of another type."""

import json
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.sources.listing import Listing

LIMIT_MB = 64


def read_log(listing: Listing, file: Path) -> str:
    """Give the file's text, which is empty where it cannot be read."""
    try:
        return listing.read(file, limit_mb=LIMIT_MB).decode("utf-8-sig", "replace")
    except UsageError:
        return ""


def read_result(listing: Listing, file: Path) -> Any:
    """Give None where the file is damaged."""
    return parse(read_log(listing, file))


def parse(document: str) -> Any:
    try:
        return json.loads(document)
    except (ValueError, RecursionError):
        return None


def at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: Any, *keys: str) -> str | None:
    found = at(value, *keys)
    return found.strip() or None if isinstance(found, str) else None


def number(value: Any, *keys: str) -> float:
    found = at(value, *keys)
    return found if isinstance(found, int | float) and 0 < found < 1e18 else 0


def entries(value: Any, *keys: str) -> list[dict[str, Any]]:
    found = at(value, *keys)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []
