"""What a skill's JavaScript says, where it can be read: the APIs that it registers, and their handoffs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Handoff:
    """Describes one `handoff` that an API's code can return."""

    file: Path
    line: int
    may_name_page: bool
    """It has a `path`, or is built in a way that could give it one."""
    pages: tuple[str, ...]
    """Its `path` spells out these routes, which override the API's `pagePath`."""
    query: Mapping[str, str | None] | None
    """Each key has its value, if that is a constant. The whole is None where the keys cannot be told."""


@dataclass(frozen=True)
class SkillCode:
    entry: Path | None = None
    """This is the skill's index.js."""
    registered: Mapping[str, tuple[Path, int]] = field(default_factory=dict)
    """Each name is registered at this file and line."""
    complete: bool = False
    """No other name is registered, for instance in a loop."""
    handoffs: Mapping[str, tuple[Handoff, ...]] = field(default_factory=dict)
    """The keys are the APIs' names."""
