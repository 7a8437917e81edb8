"""Credentials are taken out here, once, from whatever any layout has read."""

from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, cast

from fluency.values.redaction import redacted

T = TypeVar("T")

# A file must still be found under its name.
_PATHS = ("file", "trace", "folder")


def without_secrets(value: T) -> T:
    """Redact every text in an execution, or in any part of one, so that a new field cannot leak."""
    found: Any = value
    if isinstance(found, tuple):
        return cast(T, tuple(map(without_secrets, found)))
    if not is_dataclass(found) or isinstance(found, type):
        return redacted(value)
    clean = {name: without_secrets(part) for name, part in vars(found).items() if part and name not in _PATHS}
    return value if clean.items() <= vars(found).items() else cast(T, replace(found, **clean))
