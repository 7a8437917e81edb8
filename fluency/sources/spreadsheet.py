"""A tester's CSV of query, reply and screenshot to a `Run`."""

import csv
import io
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.sources import spreadsheet_columns as words
from fluency.sources.spreadsheet_columns import column_of, word
from fluency.values.run import Call, Card, Case, Exclusion, Judgement, Run, Shot, Turn

CSV_WIDE_ROW = Text(
    "{path}, line {line} has more cells than the header. Put double quotes round a text that holds {delimiter!r}.",
    "{path} 第 {line} 行的单元格比表头多。含有 {delimiter!r} 的文字请用双引号括起来。",
)
CSV_SHORT_ROW = Text(
    "{path}, line {line} ends before its reply. Separate its cells with {delimiter!r}.",
    "{path} 第 {line} 行缺少回复列，请用 {delimiter!r} 分隔单元格。",
)
CSV_UNREAD_COLUMNS = Text("{path}: these columns were not read: {columns}.", "{path}：未读取这些列：{columns}。")
CSV_NO_TURN = Text(
    "{path}: rows that hold no query were skipped, at line {lines}.",
    "{path}：已跳过没有问题的行：第 {lines} 行。",
)
CSV_WORKBOOK = Text(
    '{path} is a workbook. Use Save As and choose "CSV UTF-8".',
    "{path} 是工作簿文件，请「另存为」并选择「CSV UTF-8」。",
)
CSV_UNKNOWN_ENCODING = Text(
    "There is no encoding {encoding!r}. Usual ones are gbk, utf-16 and cp1252.",
    "没有 {encoding!r} 这种编码，常用的有 gbk、utf-16 和 cp1252。",
)
CSV_ENCODING = Text(
    '{path} is not {encoding} text. Save it as "CSV UTF-8", or name its encoding: --encoding gbk for the plain '
    '"CSV" of Excel or WPS on Chinese Windows, --encoding utf-16 for "Unicode Text".',
    "{path} 不是 {encoding} 编码。请另存为「CSV UTF-8」，或指定编码：中文 Windows 上 Excel、WPS 的普通「CSV」"
    "用 --encoding gbk，「Unicode 文本」用 --encoding utf-16。",
)
CSV_MALFORMED = Text(
    "{path}, line {line}: not valid CSV: {error}. Look for an unpaired double quote.",
    "{path} 第 {line} 行：不是有效的 CSV：{error}。请检查是否有未配对的双引号。",
)
CSV_NO_HEADER = Text(
    "{path} has no header row that names a query column (query, 问题) and a reply column (reply, 回复).",
    "{path} 中找不到同时含有问题列（问题、query）和回复列（回复、reply）的表头。",
)
CSV_TWICE = Text(
    "{path}, line {line}: the columns {first!r} and {second!r} mean the same. Rename or remove one.",
    "{path} 第 {line} 行：{first!r} 和 {second!r} 两列含义相同，请改名或删除其中一列。",
)
CSV_BAD_CELL = Text(
    "{path}, line {line}: {value!r} in the column {column!r} must be {wanted}.",
    "{path} 第 {line} 行：{column!r} 列的 {value!r} 应为{wanted}。",
)
WANTED_YES_OR_NO = Text("yes, no or empty", "「是」「否」或留空")
WANTED_EXCLUSION = Text("platform, system or empty", "「平台」「系统」或留空")
WANTED_NUMBER = Text("a plain number, such as 1200", "普通数字，如 1200")
WANTED_TURN = Text("a whole number that this case has not used", "该用例中未使用过的整数")
WANTED_FILE = Text("the path of a picture file, not a picture in the cell", "图片文件的路径，而不是单元格内嵌图片")
WANTED_INSIDE = Text("a path inside the CSV's own folder", " CSV 所在文件夹之内的路径")

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".xlsm", ".et", ".ods", ".numbers")
_DELIMITERS = ",\t;|，"
_MAX_MB = 16
# Room for a title and notes above the header.
_HEADER_WITHIN = 30
_MAX_CASE_NAME = 40
# Not 1.200, whose point may separate thousands.
_NUMBER = re.compile(r"[0-9]{1,12}(?:[, ][0-9]{3}){0,3}(?:\.(?![0-9]{3}$)[0-9]+)?(?:e\+?[0-9]{1,2})?")


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in (*_TEXT_SUFFIXES, *_WORKBOOK_SUFFIXES) and not path.is_dir()


def read_spreadsheet(path: Path, encoding: str | None = None) -> Run:
    text = _text(path, encoding)
    delimiter, header_line, titles = _header(path, text)
    columns = _columns(path, header_line, titles)
    rows, skipped = [], []
    for line, cells in _records(path, text, delimiter):
        if line <= header_line or not any(cells) or cells == titles:
            continue
        if any(cells[len(titles) :]):
            raise UsageError(CSV_WIDE_ROW(path=path, line=line, delimiter=delimiter))
        row = _Row(path, line, cells, titles, columns)
        if not row.is_turn():
            skipped.append(line)
        elif len(cells) <= columns["reply"]:
            raise UsageError(CSV_SHORT_ROW(path=path, line=line, delimiter=delimiter))
        else:
            rows.append(row)
    warnings = []
    if unread := [title for index, title in enumerate(titles) if title and index not in columns.values()]:
        warnings.append(CSV_UNREAD_COLUMNS(path=path, columns=", ".join(unread[:20])))
    if skipped:
        warnings.append(CSV_NO_TURN(path=path, lines=", ".join(map(str, skipped[:20]))))
    return Run(path.parent.resolve(), tuple(_cases(rows)), task_name=path.stem, warnings=tuple(warnings))


def _text(path: Path, encoding: str | None) -> str:
    """The encoding is never guessed: detectors misread short Chinese files, some of them valid UTF-8."""
    try:
        size = path.stat().st_size
        if path.suffix.lower() in _WORKBOOK_SUFFIXES:
            raise UsageError(CSV_WORKBOOK(path=path))
        if size > _MAX_MB * 2**20:
            raise UsageError(common.TOO_LARGE(path=path, limit=_MAX_MB))
        return path.read_text(encoding=encoding or "utf-8-sig")
    except LookupError:
        raise UsageError(CSV_UNKNOWN_ENCODING(encoding=encoding)) from None
    except UnicodeError:
        raise UsageError(CSV_ENCODING(path=path, encoding=encoding or "UTF-8")) from None
    except FileNotFoundError:
        raise UsageError(common.MISSING_PATH(path=path)) from None
    except OSError as error:
        raise UsageError(common.UNREADABLE(path=path, error=error.strerror)) from None


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(CSV_MALFORMED(path=path, line=line, error=error)) from None


def _header(path: Path, text: str) -> tuple[str, int, list[str]]:
    """The delimiter is the one under which a row names both a query and a reply."""
    for delimiter in _DELIMITERS:
        with suppress(UsageError):
            for line, cells in islice(_records(path, text, delimiter), _HEADER_WITHIN):
                if {"query", "reply"} <= set(map(column_of, cells)):
                    return delimiter, line, cells
    raise UsageError(CSV_NO_HEADER(path=path))


def _columns(path: Path, line: int, titles: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, title in sorted(enumerate(titles), key=lambda each: word(each[1]) in words.VAGUE_TITLES):
        column = column_of(title)
        if column in columns and word(title) not in words.VAGUE_TITLES:
            raise UsageError(CSV_TWICE(path=path, line=line, first=titles[columns[column]], second=title))
        if column:
            columns.setdefault(column, index)
    return columns


@dataclass(frozen=True)
class _Row:
    path: Path
    line: int
    cells: Sequence[str]
    titles: Sequence[str]
    columns: Mapping[str, int]

    def text(self, column: str) -> str:
        index = self.columns.get(column, len(self.cells))
        return self.cells[index] if index < len(self.cells) else ""

    def value(self, column: str) -> str:
        """Empty also for a dash or N/A."""
        return "" if word(self.text(column)) in words.NOT_FILLED else self.text(column)

    def is_turn(self) -> bool:
        """A total, a comment or a signature under the table is none."""
        query = self.text("query")
        a_comment = query.startswith("#") and not self.text("reply")
        return bool(self.shots()) or bool(query and word(query) not in words.TOTALS and not a_comment)

    def turn(self) -> Turn:
        page = self.value("page")
        no_card = (
            bool({word(page), word(self.text("screenshot"))} & words.NO_CARD) or words.ANSWERS.get(word(page)) is False
        )
        apis = [
            name for name in re.split(r"[\s,;，；、]+", self.value("api")) if name and word(name) not in words.NO_CARD
        ]
        duration = self.number("duration")
        return Turn(
            query=self.text("query") or None,
            reply=self.text("reply"),
            knowledge_only=bool(self.answer("knowledge_only")),
            # One figure cannot be shared out among several calls.
            calls=tuple(Call(api, duration if len(apis) == 1 else None) for api in apis),
            card=None if no_card or not page else Card(page if "/" in page else None),
            no_card=no_card,
            shots=self.shots(),
            excluded=self.exclusion(),
            text_valid=self.judgement("text_valid"),
            page_valid=self.judgement("page_valid"),
        )

    def shots(self) -> tuple[Shot, ...]:
        cell = self.value("screenshot")
        if not cell or word(cell) in words.NO_CARD:
            return ()
        if cell.startswith(("=", "#VALUE")) or "://" in cell:
            self.refuse("screenshot", WANTED_FILE)
        names = filter(None, (name.strip().strip('"') for name in re.split(r"[\n;；]", cell)))
        return tuple(Shot(self.file(name), self.value("device") or None, trial) for trial, name in enumerate(names, 1))

    def file(self, name: str) -> str:
        folder = self.path.parent.resolve()
        with suppress(ValueError):
            # A drive letter is no folder of ours where the sheet was moved from Windows.
            if os.name == "nt" or not re.match("[A-Za-z]:", name):
                return Path(os.path.realpath(folder / name.replace("\\", "/"))).relative_to(folder).as_posix()
        self.refuse("screenshot", WANTED_INSIDE)

    def answer(self, column: str) -> bool | None:
        cell = word(self.value(column))
        if cell and cell not in words.ANSWERS and cell != "无":
            self.refuse(column, WANTED_YES_OR_NO)
        return words.ANSWERS.get(cell)

    def judgement(self, column: str) -> Judgement | None:
        valid = self.answer(column)
        # The row's one reason explains what failed.
        return (
            None
            if valid is None
            else Judgement(valid, None if valid else self.value("reason") or None, self.value("by") or None)
        )

    def exclusion(self) -> Exclusion | None:
        cell = word(self.value("excluded")).removesuffix("原因")
        if not cell or words.ANSWERS.get(cell) is False:
            return None
        if cell not in words.EXCLUSIONS:
            self.refuse("excluded", WANTED_EXCLUSION)
        return "platform" if words.EXCLUSIONS[cell] == "platform" else "system"

    def number(self, column: str) -> float | None:
        cell = unicodedata.normalize("NFKC", self.value(column)).lower().removesuffix("ms").strip("第轮 ")
        if cell and not _NUMBER.fullmatch(cell):
            self.refuse(column, WANTED_NUMBER)
        return float(cell.replace(",", "").replace(" ", "")) if cell else None

    def refuse(self, column: str, wanted: Text) -> NoReturn:
        cell = {"value": self.text(column)[:80], "column": self.titles[self.columns[column]]}
        raise UsageError(CSV_BAD_CELL(path=self.path, line=self.line, wanted=wanted(), **cell))


def _cases(rows: Sequence[_Row]) -> Iterator[Case]:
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
            query = " ".join((row.text("query") or row.text("screenshot")).split())[:_MAX_CASE_NAME]
            asked[query] += 1
            name = query if asked[query] == 1 else f"{query} ({asked[query]})"
            asked[name] = asked[name] or 1
        number = number or next(reversed(turns[name]), 0) + 1
        if number in turns[name]:
            row.refuse("turn", WANTED_TURN)
        turns[name][number] = row.turn()
    for name, numbered in turns.items():
        yield Case(name, tuple(numbered[number] for number in sorted(numbered)))
