"""Each worksheet of an .xlsx workbook becomes a table."""

import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.sources.sheets.columns import column_of, is_header
from fluency.sources.sheets.tables import HEADER_WITHIN, Table
from fluency.sources.sheets.workbook_parts import Package, Worksheet
from fluency.sources.sheets.workbook_pictures import pictures_in_cells, pictures_of, stored_pictures

IN_WORKSHEET = Text('{path}, sheet "{sheet}"', "{path} 的工作表“{sheet}”")
AT_ROW = Text("{sheet}, row {line}", "{sheet}第 {line} 行")
NOT_A_WORKBOOK = Text(
    '{path} cannot be read as a workbook ({error}). Save it again, with no password, as .xlsx or "CSV UTF-8".',
    "无法将 {path} 作为工作簿读取（{error}）。请去掉密码，重新保存为 .xlsx 或「CSV UTF-8」。",
)
TOO_MUCH_TEXT = Text(
    "{path} is over the limit of {limit} MB for its cells, unpacked and without its pictures.",
    "{path} 的单元格数据解压后（不含图片）超过 {limit} MB 的上限。",
)

# This holds some 50,000 turns. openpyxl reads about 2 MB a second.
LIMIT_MB = 32
# A worksheet was this wide until 2007.
MAX_COLUMNS = 256


def read_workbook(path: Path, file: Path) -> list[Table]:
    """The user knows the workbook by `path`, and it lies in `file`. Empty worksheets are passed over."""
    try:
        with ZipFile(file) as archive:
            if sum(each.file_size for each in archive.infolist() if not _is_attached(each.filename)) > LIMIT_MB * 2**20:
                raise UsageError(TOO_MUCH_TEXT(path=path, limit=LIMIT_MB))
            return list(_tables(path, Package(path.name, archive), _values(file)))
    except UsageError:
        raise
    # Whatever is wrong with a part's XML, openpyxl lets the resulting error through.
    except Exception as error:
        raise UsageError(NOT_A_WORKBOOK(path=path, error=getattr(error, "strerror", None) or error)) from None


def _is_attached(name: str) -> bool:
    return ("/media/" in name or "/embeddings/" in name) and not name.endswith((".xml", ".rels"))


def _tables(path: Path, package: Package, values: dict[str, dict[int, list[str]]]) -> Iterator[Table]:
    stored = stored_pictures(package)
    for name, part in package.worksheets():
        sheet, rows = Worksheet(package, part), values.get(name, {})
        for (line, column), formula in sheet.uncalculated().items():
            _put(rows, line, column, f"={formula}")
        header_line = next((line for line in sorted(rows)[:HEADER_WITHIN] if is_header(rows[line])), 0)
        titles = rows.get(header_line, [])
        query = next((index for index, title in enumerate(titles) if column_of(title) == "query"), 0)
        in_cells = pictures_in_cells(sheet, stored)
        pictures = pictures_of(sheet, in_cells, sheet.merged_rows(query))
        for line, column in in_cells:
            _put(rows, line, column, "")
        below = {line: cells for line, cells in rows.items() if line > header_line}
        label = IN_WORKSHEET(path=path, sheet=name)
        if rows or pictures:
            yield Table(label, partial(AT_ROW, sheet=label), header_line, titles, below, pictures, sheet.links())


def _values(path: Path) -> dict[str, dict[int, list[str]]]:
    """Give, by worksheet and line, the rows that hold anything."""
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        # Unlike `load_workbook`, this skips the styles: openpyxl refuses those that WPS and online editors write.
        reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        reader.read_worksheets()
        return {sheet.title: _filled_rows(sheet) for sheet in reader.wb.worksheets}


def _filled_rows(sheet: Any) -> dict[int, list[str]]:
    # Some programs record a wrong size, which would cut the table short.
    sheet.reset_dimensions()
    rows = {}
    for line, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        if values.count(None) < len(values):
            last = max(index for index, value in enumerate(values) if value is not None)
            rows[line] = list(map(_text, values[: last + 1]))
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unescape(str(value)).replace("\r\n", "\n").strip()


def _put(rows: dict[int, list[str]], line: int, column: int, text: str) -> None:
    if column < MAX_COLUMNS:
        cells = rows.setdefault(line, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
