"""A CSV file becomes a table."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.sources.pictures import is_shot
from fluency.sources.sheets.columns import is_header
from fluency.sources.sheets.tables import HEADER_WITHIN, Table
from fluency.userfiles.document import AT_LINE

WIDE_ROW = Text(
    "{path}, line {line} has more cells than the header. Put double quotes round a text that holds {delimiter!r}.",
    "{path} 第 {line} 行的单元格比表头多。含有 {delimiter!r} 的文字请用双引号括起来。",
)
SHORT_ROW = Text(
    "{path}, line {line} ends before its reply. Separate its cells with {delimiter!r}.",
    "{path} 第 {line} 行缺少回复列，请用 {delimiter!r} 分隔单元格。",
)
UNKNOWN_ENCODING = Text(
    "There is no encoding {encoding!r}. Usual ones are gbk, utf-16 and cp1252.",
    "没有 {encoding!r} 这种编码，常用的有 gbk、utf-16 和 cp1252。",
)
WRONG_ENCODING = Text(
    '{path} is not {encoding} text. Save it as "CSV UTF-8", or name its encoding: --encoding gbk for the plain '
    '"CSV" of Excel or WPS on Chinese Windows, --encoding utf-16 for "Unicode Text".',
    "{path} 不是 {encoding} 编码。请另存为「CSV UTF-8」，或指定编码：中文 Windows 上 Excel、WPS 的普通「CSV」"
    "用 --encoding gbk，「Unicode 文本」用 --encoding utf-16。",
)
MALFORMED = Text(
    "{path}, line {line}: not valid CSV: {error}. Look for an unpaired double quote.",
    "{path} 第 {line} 行：不是有效的 CSV：{error}。请检查是否有未配对的双引号。",
)

SWALLOWED_ROWS = Text(
    "{path}, line {line}: a double quote there joins the next rows into one cell. Remove it, or quote the whole cell.",
    "{path} 第 {line} 行：该行的双引号把后面几行并入了同一个单元格。请删除它，或把整个单元格用双引号括起来。",
)

DELIMITERS = ",\t;|，"
LIMIT_MB = 16


def read_csv(path: Path, data: bytes, encoding: str | None) -> Table | None:
    """Give None where no row is a header."""
    text = _text(path, data, encoding)
    header = _header(path, text)
    if header is None:
        return None
    delimiter, header_line, titles = header
    rows = {line: cells for line, cells in _records(path, text, delimiter) if line > header_line}
    for line, cells in rows.items():
        if any(cells[len(titles) :]):
            raise UsageError(WIDE_ROW(path=path, line=line, delimiter=delimiter))
        if _swallows_rows(cells, delimiter, len(titles)):
            raise UsageError(SWALLOWED_ROWS(path=path, line=line))
    place, cut_short = partial(AT_LINE, path=path), partial(SHORT_ROW, path=path, delimiter=delimiter)
    return Table(str(path), place, header_line, titles, rows, cut_short=cut_short)


def _swallows_rows(cells: list[str], delimiter: str, width: int) -> bool:
    """Two stray quotes make valid CSV. Without them, each line of the record is a whole row with its screenshot."""
    lines = [line.split(delimiter) for line in delimiter.join(cells).split("\n")]
    return all(len(line) == width for line in lines) and sum(any(map(is_shot, line)) for line in lines) > 1


def _text(path: Path, data: bytes, encoding: str | None) -> str:
    """The encoding is never guessed: detectors misread short Chinese files, some of them valid UTF-8."""
    try:
        return data.decode(encoding or "utf-8-sig")
    except LookupError:
        raise UsageError(UNKNOWN_ENCODING(encoding=encoding)) from None
    except UnicodeError:
        raise UsageError(WRONG_ENCODING(path=path, encoding=encoding or "UTF-8")) from None


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each with the line on which it starts."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(MALFORMED(path=path, line=line, error=error)) from None


def _header(path: Path, text: str) -> tuple[str, int, list[str]] | None:
    """The delimiter is the one under which a row names both a query and a reply."""
    for delimiter in DELIMITERS:
        with suppress(UsageError):
            for line, cells in islice(_records(path, text, delimiter), HEADER_WITHIN):
                if is_header(cells):
                    return delimiter, line, cells
    return None
