"""A CSV file and a worksheet are both read as a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from fluency.messages import Message

# This leaves room for a title and notes above the header.
HEADER_WITHIN = 30


@dataclass(frozen=True)
class Picture:
    file: str
    """It leads into the workbook, as `turns.xlsx/xl/media/image1.png` does, and is empty for one that is lost."""
    line: int
    column: int
    """It is counted from 0."""
    cell: str
    """It is a name such as C5."""


@dataclass(frozen=True)
class Table:
    name: str
    """A warning calls it this."""
    place: Callable[..., Message]
    """It names one `line` of the table."""
    header_line: int
    titles: list[str]
    """A worksheet that has no header has none."""
    rows: Mapping[int, list[str]]
    """These lie below the header, each under the number of its line."""
    pictures: Sequence[Picture] = ()
    links: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """They say where cells link to, by line and column."""
    cut_short: Callable[..., Message] | None = None
    """It is the error for a `line` that ends too soon. In a workbook, such a row's last cells are merely empty."""

    @property
    def is_workbook(self) -> bool:
        return self.cut_short is None
