"""This workbook has a row for each query, for a tester to fill in."""

import io
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from fluency.messages import Lang, Text

# Each title has its column's width in characters.
COLUMNS = (
    (Text("case", "用例"), 10),
    (Text("query", "问题"), 40),
    (Text("reply", "回复"), 40),
    (Text("screenshot", "截图"), 22),
    (Text("page", "页面"), 26),
    (Text("knowledge_only", "仅知识库"), 16),
    (Text("text_valid", "文字有效性"), 13),
    (Text("page_valid", "页面有效性"), 13),
    (Text("interaction", "交互体验"), 13),
    (Text("reason", "原因"), 30),
)
# A row is tall enough to drop a picture into, and to recognise the page.
ROW_HEIGHT_POINTS = 120


def turns_template(queries: Sequence[str], lang: Lang) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "turns", "C2"
    for column, (title, width) in enumerate(COLUMNS, 1):
        sheet.cell(1, column, title().text(lang)).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    for number, query in enumerate(queries, 1):
        line = number + 1
        sheet.row_dimensions[line].height = ROW_HEIGHT_POINTS
        sheet.cell(line, 1, f"case-{number:03}")
        # It stays text, even if it starts with = as a formula does.
        sheet.cell(line, 2, _storable(query)).data_type = "s"
        for column in range(1, len(COLUMNS) + 1):
            sheet.cell(line, column).alignment = Alignment(wrap_text=True, vertical="top")
    stored = io.BytesIO()
    book.save(stored)
    return stored.getvalue()


def _storable(text: str) -> str:
    """Drop the characters that XML forbids."""
    valid = text.encode(errors="replace").decode().replace("\ufffe", "").replace("\uffff", "")
    return ILLEGAL_CHARACTERS_RE.sub(" ", valid).strip()
