"""Credentials are taken out here, once, from whatever any layout has read."""

from dataclasses import replace
from typing import Any, TypeVar, cast

from fluency.values.redaction import redacted

T = TypeVar("T")

# A file must still be found under its name, and a number holds no secret.
_KEPT = frozenset({"file", "trace", "folder", "started", "trial"})


def without_secrets(value: T) -> T:
    """Redact every text in an execution, or in any part of one, so that a new field cannot leak."""
    found: Any = value
    if type(found) is tuple:
        found = tuple(map(without_secrets, found))
    elif hasattr(found, "__dataclass_fields__"):
        parts = vars(found)
        clean = {name: without_secrets(part) for name, part in parts.items() if part and name not in _KEPT}
        found = found if clean.items() <= parts.items() else replace(found, **clean)
    else:
        found = redacted(found)
    return cast(T, found)
