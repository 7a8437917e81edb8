"""A tester's sheet, as a CSV file or a workbook, has a row for each turn."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.sources.claims import NO_TURNS, Claim, Execution, NoPage, Unread
from fluency.sources.listing import Listing, some
from fluency.sources.pictures import is_shot
from fluency.sources.sheets import columns as words
from fluency.sources.sheets.columns import column_of, shows_what_is_expected, word
from fluency.sources.sheets.csv_file import LIMIT_MB, read_csv
from fluency.sources.sheets.rows import WANTED_TURN, Row
from fluency.sources.sheets.tables import Picture, Table
from fluency.sources.unpack import WORKBOOK_SUFFIXES, on_disk
from fluency.values.redaction import redacted
from fluency.values.run import Case, Turn

UNREAD_COLUMNS = Text("{path}: these columns were not read: {columns}.", "{path}：未读取这些列：{columns}。")
NO_TURN = Text(
    "{path}: rows that hold no query were skipped, at line {lines}.",
    "{path}：已跳过没有问题的行：第 {lines} 行。",
)
NO_HEADER = Text(
    "{path} was not read. It has no header row that names a query (query, 问题) and a reply (reply, 回复).",
    "未读取 {path}：其中没有同时含有问题列（问题、query）和回复列（回复、reply）的表头。",
)
TWICE = Text(
    "{place}: the columns {first!r} and {second!r} mean the same. Rename or remove one.",
    "{place}：{first!r} 和 {second!r} 两列含义相同，请改名或删除其中一列。",
)
STRAY_PICTURES = Text(
    "{path}: pictures that are in no turn's screenshot cell were not judged: {cells}.",
    "{path}：以下位置的图片不在任何一轮的截图单元格中，未检测：{cells}。",
)
NOT_ROUTES = Text(
    "{path}: an expected page must be a route such as /pages/order/detail, and was not checked at line {lines}.",
    "{path}：预期页面须为 /pages/order/detail 这样的路径，第 {lines} 行的预期页面未检查。",
)
NOT_NAMED = Text(
    "{path} names no screenshot, so it counts only when you give its path.",
    "{path} 中没有列出截图，只有直接指定其路径才会读取。",
)

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_NAMES_A_PICTURE = re.compile(rb"\.(png|jpe?g|webp|heic|gif|mp4|mov)\b", re.IGNORECASE)
_MAX_CASE_NAME = 40
_MAX_LISTED = 20
_TALLEST_LOGO_PX = 600


def sheets(listing: Listing) -> Iterator[Claim]:
    for file in listing.matching(r"(?i)(?!~\$).*\.(csv|tsv|txt|xls[xmb]?|et|ods|numbers)"):
        suffix, is_alone = file.suffix.lower(), listing.named == {file}
        if suffix not in (".csv", ".tsv", *WORKBOOK_SUFFIXES) and file not in listing.named:
            continue
        try:
            tables = _tables(listing, file)
            has_header = any(table.titles for table in tables)
            if not has_header and (is_alone or file.stem == "turns"):
                raise UsageError(NO_HEADER(path=file))
            claims = [claim for table in tables for claim in _read_table(listing, file, table)]
        except UsageError as error:
            # Among other paths, as a shell's `*` gives them, a text file may be a mere log.
            if is_alone or (file in listing.named and suffix != ".txt"):
                raise
            # Whatever has the name of the form that `fluency init` writes is taken for a sheet.
            if suffix in WORKBOOK_SUFFIXES or file.stem == "turns" or _may_name_pictures(listing, file):
                yield Unread(file, error.message)
            continue
        executions = [each for each in claims if isinstance(each, Execution)]
        claims += [Unread(file, NO_TURNS())] if has_header and not executions and not is_alone else []
        files = {shot.file for each in executions for shot in each.shots}
        # A sheet that was only come across may hold text alone, or a run.json's turns over again.
        adds_pages = files == {""} or files - listing.shown - {""} or any(isinstance(each, Unread) for each in claims)
        if adds_pages or (has_header and file in listing.named):
            yield from (NoPage(file, "record"), *claims)
        elif has_header and not files & listing.shown:
            yield NOT_NAMED(path=listing.name(file))


def _tables(listing: Listing, file: Path) -> list[Table]:
    if file.suffix.lower() not in _TEXT_SUFFIXES:
        # It is imported here, so that nothing else waits for openpyxl to load.
        from fluency.sources.sheets.workbook import read_workbook

        return read_workbook(file, on_disk(file))
    table = read_csv(file, listing.read(file, limit_mb=LIMIT_MB), listing.encoding)
    return [table] if table else []


def _may_name_pictures(listing: Listing, file: Path) -> bool:
    """The search works in any encoding, since UTF-16 only puts zeros between the letters."""
    start = listing.start(file)
    return not start or bool(_NAMES_A_PICTURE.search(start.replace(b"\0", b"")))


def _read_table(listing: Listing, file: Path, table: Table) -> Iterator[Claim]:
    columns, titles = _columns(table), dict(enumerate(table.titles))
    placed, astray = defaultdict(list), []
    for picture in table.pictures:
        # A screenshot that starts among the titles hangs over the rows below, so it is judged as a turn of its own.
        is_above = picture.line == table.header_line and not _is_screen(listing, file, table, picture)
        if not columns or picture.line < table.header_line or is_above:
            astray.append(picture)
        elif not shows_what_is_expected(titles.get(picture.column, "")):
            placed[picture.line].append(picture.file and listing.name(file.parent / picture.file))
        elif picture.file:
            yield NoPage(file.parent / picture.file, "expected")
    yield from (NoPage(file.parent / picture.file, "outside-table") for picture in astray if picture.file)
    if astray:
        yield STRAY_PICTURES(path=table.name, cells=some([picture.cell for picture in astray], _MAX_LISTED))
    if not columns:
        shows_screens = any(_is_screen(listing, file, table, picture) for picture in astray)
        names_files = any(is_shot(cell) for cells in table.rows.values() for cell in cells)
        yield (Unread(file, NO_HEADER(path=table.name)) if shows_screens or names_files else NO_HEADER(path=table.name))
        return

    filled = {line for line, cells in table.rows.items() if any(cells) and cells != table.titles}
    lines = [
        Row(table, listing, file.parent, line, columns, placed.get(line, ())) for line in sorted({*filled, *placed})
    ]
    rows = list(filter(Row.is_turn, lines))
    for row in rows:
        if table.cut_short and len(row.cells) <= columns["reply"]:
            raise UsageError(table.cut_short(line=row.line))
    cases = _cases(rows, pictured="screenshot" in columns or any(row.shots for row in rows))
    yield from (Execution(case, facts={"task_name": file.stem}) for case in cases)
    yield from _warnings(table, columns, rows)
    if skipped := sorted({row.line for row in lines} - {row.line for row in rows}):
        yield NO_TURN(path=table.name, lines=some(skipped, _MAX_LISTED))


def _is_screen(listing: Listing, file: Path, table: Table, picture: Picture) -> bool:
    """Outside any turn, a logo is small and wide. A screenshot is tall or large, or stands under such a title."""
    from PIL import Image

    above = (cells[picture.column] for cells in table.rows.values() if picture.column < len(cells))
    try:
        with Image.open(on_disk(file.parent / picture.file)) as image:
            return image.height > min(image.width * 1.2, _TALLEST_LOGO_PX) or any(
                column_of(cell) == "screenshot" for cell in above
            )
    except (OSError, Image.DecompressionBombError):
        return True


def _columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, title in sorted(enumerate(table.titles), key=lambda each: word(each[1]) in words.VAGUE_TITLES):
        column = column_of(title)
        if column in columns and word(title) not in words.VAGUE_TITLES:
            place = table.place(line=table.header_line)
            raise UsageError(TWICE(place=place, first=table.titles[columns[column]], second=title))
        if column:
            columns.setdefault(column, index)
    return columns


def _warnings(table: Table, columns: Mapping[str, int], rows: Sequence[Row]) -> Iterator[Message]:
    read = {*columns.values(), *(picture.column for picture in table.pictures)}
    read.update(index for row in rows for index, _ in row.further_files)
    if unread := [title for index, title in enumerate(table.titles) if title and index not in read]:
        yield UNREAD_COLUMNS(path=table.name, columns=some(unread, _MAX_LISTED))
    if in_words := [row.line for row in rows if row.names_no_route()]:
        yield NOT_ROUTES(path=table.name, lines=some(in_words, _MAX_LISTED))


def _cases(rows: Sequence[Row], *, pictured: bool) -> Iterator[Case]:
    turns: dict[str, dict[float, Turn]] = defaultdict(dict)
    asked: Counter[str] = Counter()
    name = ""
    for row in rows:
        number = row.number("turn")
        # A merged cell is saved in its first row only.
        continues = name and (number > 1 if number else "case" in row.columns and name not in asked)
        if row.value("case"):
            name = row.value("case")
        elif not continues:
            # It is redacted before it is cut, since the start of a credential is not recognised.
            query = redacted(row.text("query") or row.text("screenshot") or f"#{row.line}")
            query = " ".join(query.split())[:_MAX_CASE_NAME]
            asked[query] += 1
            name = query if asked[query] == 1 else f"{query} ({asked[query]})"
            asked[name] = asked[name] or 1
        number = number or next(reversed(turns[name]), 0) + 1
        if number in turns[name]:
            row.refuse("turn", WANTED_TURN)
        turns[name][number] = row.turn(pictured=pictured)
    for name, numbered in turns.items():
        yield Case(name, tuple(numbered[number] for number in sorted(numbered)))
