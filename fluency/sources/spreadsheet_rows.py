"""One row of a tester's sheet to a `Turn`."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NoReturn

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.sources import spreadsheet_columns as words
from fluency.sources.pictures import is_shot
from fluency.sources.spreadsheet_columns import holds_screenshots, word
from fluency.sources.tables import Table
from fluency.values.causes import Label
from fluency.values.run import Call, Card, Exclusion, Expect, Judgement, Shot, Turn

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

# Not 1.200, whose point may separate thousands.
_NUMBER = re.compile(r"[0-9]{1,12}(?:[, ][0-9]{3}){0,3}(?:\.(?![0-9]{3}$)[0-9]+)?(?:e\+?[0-9]{1,2})?")
_DECIMAL = re.compile(r"[0-9]{1,12}\.[0-9]+")
# Not 1/2 or kg/m, which a page may show.
_ROUTE = re.compile(r"(?:/|#/|https?://)\S*|[A-Za-z][\w-]{3,}/[A-Za-z][\w/.-]*(?:\?.*)?")


@dataclass(frozen=True)
class Row:
    table: Table
    folder: Path
    """The sheet's own."""
    line: int
    columns: Mapping[str, int]
    pictures: Sequence[str] = ()
    """The files of the screenshots that a workbook holds in this row. Empty for one that it has lost."""

    @property
    def cells(self) -> Sequence[str]:
        return self.table.rows.get(self.line, ())

    def text(self, column: str) -> str:
        index = self.columns.get(column, len(self.cells))
        return self.cells[index] if index < len(self.cells) else ""

    def value(self, column: str) -> str:
        """Empty also for a dash or N/A."""
        return "" if word(self.text(column)) in words.NOT_FILLED else self.text(column)

    def is_turn(self) -> bool:
        """A total, a comment or a signature under the table is none."""
        query = self.text("query")
        a_comment = query.startswith("#") and not self.text("reply") and not self.text("case")
        return bool(self.shots()) or bool(query and word(query) not in words.TOTALS and not a_comment)

    def turn(self) -> Turn:
        page = self.value("page")
        no_card = word(page) in words.NO_CARD or words.ANSWERS.get(word(page)) is False
        no_card |= word(self.text("screenshot")) in words.NO_CARD and not self.pictures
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
            expect=self.expect(),
            person_verdict=self.verdict(),
        )

    def shots(self) -> tuple[Shot, ...]:
        files = [*self.pictures, *map(self.file, self.file_names())]
        files += [self.file(name, index) for index, name in self.further_files()]
        if not files and self.text("query") and not self.value("screenshot") and self.names_a_file_elsewhere():
            # It may be the turn's screenshot, in the wrong column. Then the turn is not evaluated.
            files = [""]
        return tuple(Shot(file, self.value("device") or None, trial) for trial, file in enumerate(files, 1))

    def file_names(self) -> list[str]:
        cell = self.value("screenshot")
        link = self.table.links.get((self.line, self.columns.get("screenshot", -1)))
        if link and not self.pictures and not is_shot(cell):
            cell = link
        names = [name.strip('"') for name in _listed(cell)]
        if self.pictures:
            # Words beside a pasted picture, such as 见图, are its caption.
            return list(filter(is_shot, names))
        if cell.startswith(("=", "#VALUE", "#NAME")) or "://" in cell:
            self.refuse("screenshot", WANTED_FILE)
        return [] if word(cell) in words.NO_CARD else list(filter(None, names))

    def names_a_file_elsewhere(self) -> bool:
        return any(is_shot(cell) for index, cell in enumerate(self.cells) if index not in self.columns.values())

    def further_files(self) -> list[tuple[int, str]]:
        """Those named under titles such as 截图2, each with its column."""
        return [
            (index, name)
            for index, (title, cell) in enumerate(zip(self.table.titles, self.cells, strict=False))
            if title and index not in self.columns.values() and holds_screenshots(title)
            for name in (each.strip('"') for each in _listed(cell))
            if is_shot(name) and "://" not in name
        ]

    def file(self, name: str, column: str | int = "screenshot") -> str:
        with suppress(ValueError):
            # A drive letter is no folder of ours where the sheet was moved from Windows.
            if os.name == "nt" or not re.match("[A-Za-z]:", name):
                file = Path(os.path.realpath(self.folder / name.replace("\\", "/")))
                return file.relative_to(os.path.realpath(self.folder)).as_posix()
        self.refuse(column, WANTED_INSIDE)

    def expect(self) -> Expect | None:
        if self.text("expect").startswith("{"):
            self.refuse("expect", WANTED_EXPECT)
        either = _listed(self.value("expect"))
        routes = filter(_ROUTE.fullmatch, [self.value("expect_page"), *either])
        shown = [*_listed(self.value("expect_text")), *(part for part in either if not _ROUTE.fullmatch(part))]
        found = Expect(next(routes, None), tuple(part for part in shown if word(part) not in words.NO_CARD))
        return found if found != Expect() else None

    def names_no_route(self) -> bool:
        """The expected page is given in words, such as 订单页, which cannot be checked."""
        return word(self.value("expect_page")) not in ("", *words.NO_CARD) and not _ROUTE.fullmatch(
            self.value("expect_page")
        )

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
        if cell and not (_NUMBER.fullmatch(cell) or (self.table.is_workbook and _DECIMAL.fullmatch(cell))):
            self.refuse(column, WANTED_NUMBER)
        return float(cell.replace(",", "").replace(" ", "")) if cell else None

    def refuse(self, column: str | int, wanted: Text) -> NoReturn:
        """`column` is a known column's name, or any column's index."""
        index = self.columns[column] if isinstance(column, str) else column
        value = self.cells[index] if index < len(self.cells) else ""
        cell = {"value": value[:80], "column": self.table.titles[index]}
        raise UsageError(BAD_CELL(place=self.table.place(line=self.line), wanted=wanted(), **cell))


def _listed(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[\n;；]", cell) if part.strip()]
