"""What a CSV file and a worksheet have in common."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from fluency.messages import Message

# Room for a title and notes above the header.
HEADER_WITHIN = 30


@dataclass(frozen=True)
class Picture:
    """One that a workbook holds."""

    file: str
    """From the workbook's folder, such as `turns.xlsx/xl/media/image1.png`. Empty where the workbook has lost it."""
    line: int
    columns: tuple[int, ...]
    """Counted from 0: the one that it belongs to, and then the one that its left edge is in."""
    cell: str
    """Such as C5."""


@dataclass(frozen=True)
class Table:
    name: str
    """As a warning names it."""
    place: Callable[..., Message]
    """Names one `line` of it."""
    header_line: int
    titles: list[str]
    """Empty for a worksheet that has no header."""
    rows: Mapping[int, list[str]]
    """Those below the header, by line."""
    pictures: Sequence[Picture] = ()
    links: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """Where cells link to, by line and column."""
    cut_short: Callable[..., Message] | None = None
    """The error for a `line` that ends too soon. In a workbook, such a row's last cells are merely empty."""
    unplaced: Sequence[str] = ()
    """Of a worksheet with no header: the cells, such as Android!C5, of the pictures under a screenshot's title."""

    @property
    def is_workbook(self) -> bool:
        return self.cut_short is None
