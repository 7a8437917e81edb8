"""Lines for a terminal have a budget, which keeps a command's whole output on one screen."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from fluency.values.text import printable

COLUMNS = 100
# A screen has 40 rows. The other four are for what a command says before and after its result.
ROWS = 36
ENTRIES_SHOWN = 5


class Line(NamedTuple):
    text: str = ""
    style: str = ""
    """The style is written as rich writes it."""
    rows: int = 2
    """Where the output must fit one screen, the line is cut to this many rows."""


class Section(NamedTuple):
    heading: str
    entries: Sequence[Sequence[Line]]
    """The most important comes first. An entry's first line says what it is about."""
    first: int = 1
    """This many entries get their room before any later section gets some."""


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Align the cells of the rows, counting a Chinese character as two columns."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return ["  ".join(row).rstrip() for row in padded]


def section(heading: str, lines: Sequence[Line]) -> list[Line]:
    return [Line(heading, "bold"), *lines, Line()] if lines else []


def in_full(sections: Iterable[Section]) -> list[Line]:
    return [line for each in sections for line in section(each.heading, [x for entry in each.entries for x in entry])]


def height(lines: Iterable[Line]) -> int:
    """Count the rows that the lines take once the terminal has wrapped them."""
    return sum(len(chop_cells(printable(line.text), COLUMNS)) or 1 for line in lines)


def clipped(line: Line) -> Line:
    """Cut the middle out of a long line, since a path or an advised command matters most at its end."""
    text = printable(line.text)
    # One column a row is spare, as a wide character does not fit in the last.
    room = line.rows * (COLUMNS - 1)
    if len(text) <= room and cell_len(text) <= room:
        return line
    start = chop_cells(text[:room], room * 2 // 3 - len(" ... "))[0]
    end = chop_cells(text[: -room - 1 : -1], room // 3)[0][::-1]
    return line._replace(text=f"{start} ... {end}")


def fitted(sections: Sequence[Section], rows: int) -> tuple[list[Line], int]:
    """Give as much of the sections as fits in `rows`, and the number of entries that were left out or cut."""
    wanted = [
        (index, number)
        for index, each in enumerate(sections)
        for number in range(min(len(each.entries), max(each.first, ENTRIES_SHOWN)))
    ]
    wanted.sort(key=lambda place: place[1] >= sections[place[0]].first)
    shown: list[list[list[Line]]] = [[] for _ in sections]
    hidden, full = sum(len(each.entries) for each in sections), False
    for index, number in wanted:
        each, lines = sections[index], [clipped(line) for line in sections[index].entries[number]]
        heading = 0 if number else height(section(each.heading, [Line()])) - 1
        full = full or heading + height(lines) > rows
        # Nothing of less importance takes the room of what did not fit, but each leading entry gets its first line.
        if full and (number >= each.first or heading + height(lines := lines[:1]) > rows):
            break
        rows -= heading + height(lines)
        hidden -= len(lines) == len(each.entries[number])
        shown[index].append(lines)
    return in_full(each._replace(entries=taken) for each, taken in zip(sections, shown, strict=True)), hidden
