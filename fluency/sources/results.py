"""Reading the JSON that test tools write. Any part of it may be missing or of another type."""

import json
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.sources.storage import read_text

LIMIT_MB = 64


def read_result(path: Path) -> Any:
    """None where the file is damaged."""
    try:
        return parse(read_text(path, limit_mb=LIMIT_MB))
    except UsageError:
        return None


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
