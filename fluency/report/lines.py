"""Lines for a terminal have a budget, which keeps a command's whole output on one screen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rich.cells import cell_len, chop_cells

from fluency.messages import joined
from fluency.values.text import printable

COLUMNS = 100
# A screen has 40 rows. The other four are for what a command says before and after its result.
ROWS = 36
ENTRIES_SHOWN = 5


@dataclass(frozen=True)
class Line:
    text: str = ""
    style: str = ""
    """The style is written as rich writes it."""
    rows: int = 2
    """Where the output must fit one screen, the line is cut to this many rows."""


@dataclass(frozen=True)
class Section:
    heading: str
    entries: Sequence[Sequence[Line]]
    """The most important comes first. An entry's first line says what it is about."""
    first: int = 1
    """This many entries get their room before any later section gets some."""


def indented(indent: int, *parts: str, style: str = "", rows: int = 2) -> Line:
    return Line(joined([" " * indent, *parts], ""), style, rows)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Align the cells of the rows, counting a Chinese character as two columns."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return ["  ".join(row).rstrip() for row in padded]


def section(heading: str, rows: Iterable[str]) -> list[Line]:
    return in_full([Section(heading, [[indented(2, row)] for row in rows])])


def in_full(sections: Iterable[Section]) -> list[Line]:
    lines = []
    for each in sections:
        if each.entries:
            lines += [Line(each.heading, "bold"), *chain(*each.entries), Line()]
    return lines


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
    return replace(line, text=f"{start} ... {end}")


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
        heading = 0 if number else height([Line(each.heading), Line()])
        full = full or heading + height(lines) > rows
        # Nothing of less importance takes the room of what did not fit, but each leading entry gets its first line.
        if full and (number >= each.first or heading + height(lines := lines[:1]) > rows):
            break
        rows -= heading + height(lines)
        hidden -= len(lines) == len(each.entries[number])
        shown[index].append(lines)
    return in_full(replace(each, entries=taken) for each, taken in zip(sections, shown, strict=True)), hidden
