"""What a skill's JavaScript says, where it can be read: the APIs that it registers, and their handoffs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Handoff:
    """One `handoff` that an API's code can return."""

    file: Path
    line: int
    may_name_page: bool
    """It has a `path`, or is built in a way that could give it one."""
    pages: tuple[str, ...]
    """The routes that its `path` spells out. They override the API's `pagePath`."""
    query: Mapping[str, str | None] | None
    """Each key, with its value if that is a constant. None where the keys cannot be told."""


@dataclass(frozen=True)
class SkillCode:
    entry: Path | None = None
    """The skill's index.js."""
    registered: Mapping[str, tuple[Path, int]] = field(default_factory=dict)
    """The file and line at which each name is registered."""
    complete: bool = False
    """No other name is registered, for instance in a loop."""
    handoffs: Mapping[str, tuple[Handoff, ...]] = field(default_factory=dict)
    """By API."""
