"""A tester's CSV or workbook of query, reply and screenshot to a `Run`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.sources import spreadsheet_columns as words
from fluency.sources.csv_file import read_csv
from fluency.sources.left_out import LEFT_OUT
from fluency.sources.spreadsheet_columns import column_of, holds_screenshots, word
from fluency.sources.spreadsheet_rows import WANTED_TURN, Row
from fluency.sources.survey import Batch, Execution, Survey, unread_shot
from fluency.sources.tables import Picture, Table
from fluency.values.run import Case, Run, Skipped, Turn

UNREAD_COLUMNS = Text("{path}: these columns were not read: {columns}.", "{path}：未读取这些列：{columns}。")
NO_TURN = Text(
    "{path}: rows that hold no query were skipped, at line {lines}.",
    "{path}：已跳过没有问题的行：第 {lines} 行。",
)
NO_HEADER = Text(
    "{path} has no header row that names a query column (query, 问题) and a reply column (reply, 回复).",
    "{path} 中找不到同时含有问题列（问题、query）和回复列（回复、reply）的表头。",
)
OTHER_WORKBOOK = Text(
    '{path} is a kind of workbook that cannot be read. Use Save As and choose .xlsx or "CSV UTF-8".',
    "无法读取 {path} 这种工作簿，请「另存为」.xlsx 或「CSV UTF-8」。",
)
TWICE = Text(
    "{place}: the columns {first!r} and {second!r} mean the same. Rename or remove one.",
    "{place}：{first!r} 和 {second!r} 两列含义相同，请改名或删除其中一列。",
)
NOT_A_TABLE = Text(
    "{path} was not read, since no row of it names a query column and a reply column.",
    "{path} 中没有同时含有问题列和回复列的表头，未读取。",
)
STRAY_PICTURES = Text(
    "{path}: pictures that are in no turn's screenshot cell were not judged: {cells}.",
    "{path}：以下位置的图片不在任何一轮的截图单元格中，未检测：{cells}。",
)
NOT_ROUTES = Text(
    "{path}: an expected page must be a route such as /pages/order/detail, and was not checked at line {lines}.",
    "{path}：预期页面须为 /pages/order/detail 这样的路径，第 {lines} 行的预期页面未检查。",
)

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_OTHER_SUFFIXES = (".xls", ".xlsb", ".et", ".ods", ".numbers")
_MAX_CASE_NAME = 40
_MAX_LISTED = 20


class NoHeaderError(UsageError):
    """The file is no sheet of turns."""


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in (*_TEXT_SUFFIXES, *_WORKBOOK_SUFFIXES, *_OTHER_SUFFIXES) and not path.is_dir()


def record_spreadsheet(survey: Survey, path: Path, encoding: str | None, *, asked_for: bool) -> bool:
    """Among other paths, as a shell's `*` gives them, a text file may be a mere log."""
    try:
        run = read_spreadsheet(path, encoding)
    except UsageError as error:
        if asked_for or not (isinstance(error, NoHeaderError) or path.suffix.lower() in (".txt", *_OTHER_SUFFIXES)):
            raise
        return False

    def rooted(turn: Turn) -> Turn:
        for shot in turn.shots:
            survey.take(run.root / shot.file)
        shots = (replace(shot, file=shot.file and survey.relative(run.root / shot.file)) for shot in turn.shots)
        return replace(turn, shots=tuple(shots))

    survey.take(path)
    for case in run.cases:
        # A batch for each, since a case that two worksheets hold is no older run of itself.
        batch = Batch(f"sheet {len(survey.executions)}", str(path), 0)
        survey.executions.append(Execution(replace(case, turns=tuple(map(rooted, case.turns))), batch))
        survey.facts[batch] = {"task_name": run.task_name}
    survey.warnings += run.warnings
    survey.left_out["outside-table"] += sum(each.count for each in run.left_out)
    return True


def read_spreadsheet(path: Path, encoding: str | None = None) -> Run:
    tables, folder = _tables(path, encoding), path.parent.resolve()
    if not any(table.titles for table in tables):
        raise NoHeaderError(NO_HEADER(path=path))
    cases: list[Case] = []
    warnings: list[Message] = []
    strays = 0
    for table in tables:
        columns = _columns(table)
        pictures, astray = _place_pictures(table, columns)
        rows, skipped = _rows(table, folder, columns, pictures)
        cases += _cases(rows)
        cases += [Case(cell, (Turn(shots=(unread_shot(cell),)),)) for cell in dict.fromkeys(table.unplaced)]
        warnings += _warnings(table, columns, rows, skipped, astray)
        strays += len(astray)
    left_out = (Skipped("outside-table", strays, LEFT_OUT["outside-table"]()),) if strays else ()
    return Run(folder, tuple(cases), task_name=path.stem, left_out=left_out, warnings=tuple(warnings))


def _tables(path: Path, encoding: str | None) -> list[Table]:
    if path.suffix.lower() in _OTHER_SUFFIXES:
        raise UsageError(OTHER_WORKBOOK(path=path))
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        # Imported here, so that nothing else waits for openpyxl to load.
        from fluency.sources.workbook import read_workbook

        return read_workbook(path)
    table = read_csv(path, encoding)
    return [table] if table else []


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


def _place_pictures(table: Table, columns: Mapping[str, int]) -> tuple[dict[int, list[str]], list[Picture]]:
    """A workbook's screenshots by row, and its other pictures."""
    titled = dict(enumerate(table.titles))
    has_column = any(title and holds_screenshots(title) for title in table.titles)
    placed, astray = defaultdict(list), []
    for picture in table.pictures:
        in_column = not has_column or any(holds_screenshots(titled.get(index, "")) for index in picture.columns)
        if columns and picture.line > table.header_line and in_column:
            placed[picture.line].append(picture.file)
        else:
            astray.append(picture)
    for picture in astray:
        # It may be the turn's screenshot, dropped in the wrong column. Then the turn is not evaluated.
        row = Row(table, Path(), picture.line, columns)
        if picture.line not in placed and row.text("query") and not row.value("screenshot"):
            placed[picture.line].append("")
    return placed, astray


def _rows(
    table: Table, folder: Path, columns: Mapping[str, int], pictures: Mapping[int, list[str]]
) -> tuple[list[Row], list[int]]:
    """The rows that are turns, and the lines of the others that hold anything."""
    filled = {line for line, cells in table.rows.items() if any(cells) and cells != table.titles}
    rows, skipped = [], []
    for line in sorted({*filled, *pictures}):
        row = Row(table, folder, line, columns, pictures.get(line, ()))
        if not row.is_turn():
            skipped.append(line)
        elif table.cut_short and len(row.cells) <= columns["reply"]:
            raise UsageError(table.cut_short(line=line))
        else:
            rows.append(row)
    return rows, skipped


def _warnings(
    table: Table, columns: Mapping[str, int], rows: Sequence[Row], skipped: Sequence[int], astray: Sequence[Picture]
) -> Iterator[Message]:
    read = {*columns.values(), *(picture.columns[0] for picture in {*table.pictures} - {*astray})}
    read.update(index for row in rows for index, _ in row.further_files())
    if not columns:
        yield NOT_A_TABLE(path=table.name)
    if unread := [title for index, title in enumerate(table.titles) if title and index not in read]:
        yield UNREAD_COLUMNS(path=table.name, columns=_some(unread))
    if skipped:
        yield NO_TURN(path=table.name, lines=_some(skipped))
    if astray:
        yield STRAY_PICTURES(path=table.name, cells=_some([picture.cell for picture in astray]))
    if in_words := [row.line for row in rows if row.names_no_route()]:
        yield NOT_ROUTES(path=table.name, lines=_some(in_words))


def _some(values: Sequence[object]) -> str:
    return ", ".join(map(str, values[:_MAX_LISTED]))


def _cases(rows: Sequence[Row]) -> Iterator[Case]:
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
            query = " ".join((row.text("query") or row.text("screenshot") or f"#{row.line}").split())[:_MAX_CASE_NAME]
            asked[query] += 1
            name = query if asked[query] == 1 else f"{query} ({asked[query]})"
            asked[name] = asked[name] or 1
        number = number or next(reversed(turns[name]), 0) + 1
        if number in turns[name]:
            row.refuse("turn", WANTED_TURN)
        turns[name][number] = row.turn()
    for name, numbered in turns.items():
        yield Case(name, tuple(numbered[number] for number in sorted(numbered)))
