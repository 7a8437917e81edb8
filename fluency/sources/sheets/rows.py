"""One row of a tester's sheet becomes a `Turn`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NoReturn

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_shot
from fluency.sources.sheets import columns as words
from fluency.sources.sheets.columns import shows_what_is_expected, word
from fluency.sources.sheets.tables import Table
from fluency.values.answers import Answer, judgement
from fluency.values.causes import Label
from fluency.values.redaction import redacted
from fluency.values.run import Call, Card, Exclusion, Expect, Shot, Turn

BAD_CELL = Text(
    "{place}: {value!r} in the column {column!r} must be {wanted}.", "{place}：{column!r} 列的 {value!r} 应为{wanted}。"
)
WANTED_YES_OR_NO = Text("yes, no or empty", "「是」「否」或留空")
WANTED_EXCLUSION = Text("platform, system or empty", "「平台」「系统」或留空")
WANTED_NUMBER = Text("a plain number, such as 1200", "普通数字，如 1200")
WANTED_TURN = Text("a whole number that this case has not used", "该用例中未使用过的整数")
WANTED_FILE = Text(
    "the path of a picture file, not a picture in the cell that this file has lost. Give the .xlsx that holds it",
    "图片文件的路径，而不是此文件中已丢失的单元格内嵌图片。请改用含有该图片的 .xlsx",
)
WANTED_INSIDE = Text("a path inside the sheet's own folder", "表格所在文件夹之内的路径")
WANTED_EXPECT = Text("a route and words, separated by semicolons", "以分号分隔的页面路径和文字")
WANTED_VERDICT = Text(
    "ok, blocked, blank, black, pass, fail or empty", "「正常」「拦截」「白屏」「黑屏」「通过」「不通过」或留空"
)

# It is not 1.200, whose point may separate thousands.
_NUMBER = re.compile(r"[0-9]{1,12}(?:[, ][0-9]{3}){0,3}(?:\.(?![0-9]{3}$)[0-9]+)?(?:e\+?[0-9]{1,2})?")
_DECIMAL = re.compile(r"[0-9]{1,12}\.[0-9]+")
# It is not 1/2 or kg/m, which a page may show.
_ROUTE = re.compile(r"(?:/|#/|https?://)\S*|[A-Za-z][\w-]{3,}/[A-Za-z][\w/.-]*(?:\?.*)?")


@dataclass(frozen=True)
class Row:
    table: Table
    listing: Listing
    folder: Path
    """The sheet lies here."""
    line: int
    columns: Mapping[str, int]
    pictures: Sequence[str] = ()
    """A workbook holds these screenshots in this row. The name is empty for one that it has lost."""

    @property
    def cells(self) -> Sequence[str]:
        return self.table.rows.get(self.line, ())

    def text(self, column: str) -> str:
        index = self.columns.get(column, len(self.cells))
        return self.cells[index] if index < len(self.cells) else ""

    def value(self, column: str) -> str:
        """It is empty also for a dash or N/A."""
        return "" if word(self.text(column)) in words.NOT_FILLED else self.text(column)

    def is_turn(self) -> bool:
        """A total, a comment or a signature under the table is none."""
        query = self.text("query")
        a_comment = query.startswith("#") and not self.text("reply") and not self.text("case")
        return bool(self.shots) or bool(query and word(query) not in words.TOTALS and not a_comment)

    def turn(self, *, pictured: bool) -> Turn:
        """In a sheet that is `pictured`, each turn owes a screenshot, unless its row says why it has none."""
        page = self.value("page")
        no_card = word(page) in words.NO_CARD or words.ANSWERS.get(word(page)) is False
        no_card |= word(self.text("screenshot")) in words.NO_CARD and not self.pictures
        apis = [
            name for name in re.split(r"[\s,;，；、]+", self.value("api")) if name and word(name) not in words.NO_CARD
        ]
        duration, knowledge_only = self.number("duration"), bool(self.answer("knowledge_only"))
        needs_none = no_card or knowledge_only
        owed = (Shot("", self.value("device") or None),) if pictured and not needs_none else ()
        # A row that nobody has filled in says nothing of the reply, which is no empty one.
        is_filled = self.text("reply") or self.shots or needs_none
        return Turn(
            query=self.text("query") or None,
            reply=self.text("reply") if is_filled else None,
            knowledge_only=knowledge_only,
            # One figure cannot be shared out among several calls.
            calls=tuple(Call(api, duration if len(apis) == 1 else None) for api in apis),
            card=None if no_card or not page else Card(page if "/" in page else None),
            no_card=no_card,
            shots=self.shots or owed,
            excluded=self.exclusion(),
            text_valid=self.judgement("text_valid"),
            page_valid=self.judgement("page_valid"),
            expect=self.expect(),
            person_verdict=self.verdict(),
        )

    @cached_property
    def shots(self) -> tuple[Shot, ...]:
        files = [*self.pictures, *map(self.file, self.file_names())]
        files += [self.file(name, index) for index, name in self.further_files]
        return tuple(Shot(file, self.value("device") or None, trial) for trial, file in enumerate(files, 1))

    def linked(self, column: int, cell: str) -> str:
        """A cell such as 查看 may link to its picture."""
        return cell if is_shot(cell) else self.table.links.get((self.line, column)) or cell

    def file_names(self) -> list[str]:
        cell = self.value("screenshot")
        cell = cell if self.pictures else self.linked(self.columns.get("screenshot", -1), cell)
        names = [name.strip('"') for name in _listed(cell)]
        if self.pictures:
            # Words beside a pasted picture, such as 见图, are its caption.
            return list(filter(is_shot, names))
        if cell.startswith(("=", "#VALUE", "#NAME")) or "://" in cell:
            self.refuse("screenshot", WANTED_FILE)
        return [] if word(cell) in words.NO_CARD else list(filter(None, names))

    @cached_property
    def further_files(self) -> list[tuple[int, str]]:
        """Give the pictures that other columns name, such as 截图2, each with its column."""
        return [
            (index, name)
            for index, (title, cell) in enumerate(zip_longest(self.table.titles, self.cells, fillvalue=""))
            if index not in self.columns.values() and not shows_what_is_expected(title)
            for name in (each.strip('"') for each in _listed(self.linked(index, cell)))
            if is_shot(name) and "://" not in name
        ]

    def file(self, name: str, column: str | int = "screenshot") -> str:
        written = str(Path(name).relative_to(self.folder)) if Path(name).is_relative_to(self.folder) else name
        return self.listing.name_inside(self.folder, written) or self.refuse(column, WANTED_INSIDE)

    def expect(self) -> Expect | None:
        if self.text("expect").startswith("{"):
            self.refuse("expect", WANTED_EXPECT)
        either = _listed(self.value("expect"))
        routes = filter(_ROUTE.fullmatch, [self.value("expect_page"), *either])
        shown = [*_listed(self.value("expect_text")), *(part for part in either if not _ROUTE.fullmatch(part))]
        found = Expect(next(routes, None), tuple(part for part in shown if word(part) not in words.NO_CARD))
        return found if found != Expect() else None

    def names_no_route(self) -> bool:
        """Tell whether the expected page is given in words, such as 订单页, which cannot be checked."""
        page = self.value("expect_page")
        return word(page) not in ("", *words.NO_CARD) and not _ROUTE.fullmatch(page)

    def verdict(self) -> Label | Literal["failed"] | None:
        """The cell may give a reason too, as in 不通过（弹窗）."""
        cell = self.value("interaction")
        if not cell or word(cell) == "无":
            return None
        first, *reasons = (words.VERDICTS.get(word(part)) for part in re.split(r"[(（:：,，]", cell))
        if first is None:
            self.refuse("interaction", WANTED_VERDICT)
        return next((each for each in reasons if each and each != "ok"), first) if first == "failed" else first

    def answer(self, column: str) -> bool | None:
        cell = word(self.value(column))
        if cell and cell not in words.ANSWERS and cell != "无":
            self.refuse(column, WANTED_YES_OR_NO)
        return words.ANSWERS.get(cell)

    def judgement(self, column: str) -> Answer | None:
        if (valid := self.answer(column)) is None:
            return None
        # The row's one reason explains what failed.
        return judgement(valid, None if valid else self.value("reason") or None, self.value("by") or None)

    def exclusion(self) -> Exclusion | None:
        cell = word(self.value("excluded")).removesuffix("原因")
        if not cell or words.ANSWERS.get(cell) is False:
            return None
        if cell not in words.EXCLUSIONS:
            self.refuse("excluded", WANTED_EXCLUSION)
        return "platform" if words.EXCLUSIONS[cell] == "platform" else "system"

    def number(self, column: str) -> float | None:
        cell = unicodedata.normalize("NFKC", self.value(column)).lower().removesuffix("ms").strip("第轮 ")
        if cell and not (_NUMBER.fullmatch(cell) or (self.table.is_workbook and _DECIMAL.fullmatch(cell))):
            self.refuse(column, WANTED_NUMBER)
        return float(cell.replace(",", "").replace(" ", "")) if cell else None

    def refuse(self, column: str | int, wanted: Text) -> NoReturn:
        """`column` is a known column's name, or any column's index."""
        index = self.columns[column] if isinstance(column, str) else column
        value = self.cells[index] if index < len(self.cells) else ""
        cell = {"value": redacted(value)[:80], "column": "".join(self.table.titles[index : index + 1])}
        raise UsageError(BAD_CELL(place=self.table.place(line=self.line), wanted=wanted(), **cell))


def _listed(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[\n;；]", cell) if part.strip()]
