"""How a run is judged."""

from dataclasses import dataclass, field
from typing import Literal

from fluency.values.answers import Sets

Depth = Literal["quick", "default", "thorough"]
"""The first look only; a second look and reading where they may change the result; or reading every page."""


@dataclass(frozen=True, kw_only=True)
class Options:
    depth: Depth = "default"
    home_page: str | None = None
    """The mini-program's first page, where the project is known."""
    longest_blocker_ms: int = 1000
    longest_wait_ms: int = 6000
    """As the [recording] table sets them."""
    sets: Sets = field(default_factory=Sets, compare=False)
    """People's answers, which overrule pixels and words."""
