"""How a run is judged."""

from dataclasses import dataclass, field
from typing import Literal

from fluency.values.answers import Sets

Depth = Literal["quick", "thorough"]
"""A quick check takes only the first look at each picture. A thorough one looks closer and reads every page."""


@dataclass(frozen=True, kw_only=True)
class Options:
    depth: Depth = "thorough"
    home_page: str | None = None
    """This is the mini-program's first page, where the project is known."""
    longest_blocker_ms: int = 1000
    longest_wait_ms: int = 6000
    """The [recording] table sets both limits."""
    sets: Sets = field(default_factory=Sets, compare=False)
    """People's answers overrule pixels and words."""
