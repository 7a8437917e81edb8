"""A workbook's XML parts hold what openpyxl does not read: pictures, and the sizes and links of cells."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

Cell = tuple[int, int]
"""Its line is counted from 1, and its column from 0."""

# Drawings are measured in English Metric Units. A column's width is in digits of the default font, 7 px each.
EMU_A_POINT, EMU_A_DIGIT = 12_700, 7 * 9_525
DEFAULT_HEIGHT_POINTS, DEFAULT_WIDTH_DIGITS = 15, 9.14
# A turn that is merged over more rows than this is a slip.
MAX_MERGED_ROWS = 1000

_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.IGNORECASE)


def attribute(element: Element | None, name: str) -> str:
    """Find it by its name alone, since Strict workbooks use other namespaces."""
    attributes = element.attrib.items() if element is not None else ()
    return next((value for key, value in attributes if key.rpartition("}")[2] == name), "")


class Package:
    def __init__(self, name: str, archive: ZipFile) -> None:
        self.name = name
        self.archive = archive
        # Parts are named without regard to letter case.
        self._names = {name.lower(): name for name in archive.namelist()}

    def xml(self, part: str) -> Element:
        """Give an empty element for a part that is absent."""
        name = self._names.get(part.lower())
        return fromstring(self.archive.read(name)) if name and "/media/" not in name else Element("none")

    def file(self, part: str) -> str:
        """Name the part as a shot does. The name is empty for a part that is absent."""
        name = self._names.get(part.lower())
        return f"{self.name}/{name}" if name else ""

    def related(self, part: str) -> dict[str, str]:
        """Give, by id, the parts and the outside addresses that this part refers to."""
        folder, name = posixpath.split(part)
        found = {}
        for each in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = unquote(each.get("Target", ""))
            inner = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            found[each.get("Id", "")] = target if each.get("TargetMode") == "External" else inner
        return found

    def worksheets(self) -> Iterator[tuple[str, str]]:
        """Yield each one's name and part."""
        main = next(
            (each for each in self.xml("_rels/.rels") if each.get("Type", "").endswith("/officeDocument")), None
        )
        workbook = attribute(main, "Target").lstrip("/") or "xl/workbook.xml"
        parts = self.related(workbook)
        for sheet in self.xml(workbook).iterfind("{*}sheets/{*}sheet"):
            yield sheet.get("name", ""), parts[attribute(sheet, "id")]


class Worksheet:
    def __init__(self, package: Package, part: str) -> None:
        self.package = package
        self.xml = package.xml(part)
        self.related = package.related(part)

    @cached_property
    def rows(self) -> dict[int, Element]:
        """A row or a cell that gives no place of its own follows the one before."""
        rows, line = {}, 0
        for row in self.xml.iterfind("{*}sheetData/{*}row"):
            line = int(row.get("r") or line + 1)
            rows[line] = row
        return rows

    @cached_property
    def cells(self) -> dict[Cell, Element]:
        cells = {}
        for line, row in self.rows.items():
            column = -1
            for cell in row.iterfind("{*}c"):
                column = coordinate_to_tuple(cell.attrib["r"])[1] - 1 if cell.get("r") else column + 1
                cells[line, column] = cell
        return cells

    @cached_property
    def formulas(self) -> dict[Cell, str]:
        return {at: formula for at, cell in self.cells.items() if (formula := cell.findtext("{*}f"))}

    def uncalculated(self) -> dict[Cell, str]:
        """Give the formulas that a script wrote, and that no spreadsheet program has worked out since."""
        cells = self.cells
        return {
            at: text for at, text in self.formulas.items() if not cells[at].findtext("{*}v") and not cells[at].get("t")
        }

    def links(self) -> dict[Cell, str]:
        links = {at: found[1] for at, formula in self.formulas.items() if (found := _LINK_FORMULA.match(formula))}
        for link in self.xml.iterfind("{*}hyperlinks/{*}hyperlink"):
            line, column = coordinate_to_tuple(link.get("ref", "").partition(":")[0])
            links[line, column - 1] = self.related.get(attribute(link, "id"), "")
        return links

    def merged_rows(self, column: int) -> dict[int, int]:
        """Give each line under a merged cell of this column the first line of that cell."""
        first_lines: dict[int, int] = {}
        for merged in self.xml.iterfind("{*}mergeCells/{*}mergeCell"):
            left, top, right, bottom = (each or 0 for each in range_boundaries(merged.get("ref", "")))
            if left <= column + 1 <= right and bottom - top < MAX_MERGED_ROWS:
                first_lines |= dict.fromkeys(range(top, bottom + 1), top)
        return first_lines

    def height(self, index: int) -> float:
        """Rows are counted from 0 here, as drawings count them."""
        row = self.rows.get(index + 1)
        if attribute(row, "hidden") in ("1", "true"):
            return 0
        return EMU_A_POINT * float(
            attribute(row, "ht") or self._defaults.get("defaultRowHeight") or DEFAULT_HEIGHT_POINTS
        )

    def width(self, index: int) -> float:
        own = (each for each in self._columns if int(each.get("min", 0)) <= index + 1 <= int(each.get("max", 0)))
        written = attribute(next(own, None), "width") or self._defaults.get("defaultColWidth")
        return EMU_A_DIGIT * float(written or DEFAULT_WIDTH_DIGITS)

    @cached_property
    def _columns(self) -> list[Element]:
        return self.xml.findall("{*}cols/{*}col")

    @cached_property
    def _defaults(self) -> dict[str, str]:
        found = self.xml.find("{*}sheetFormatPr")
        return found.attrib if found is not None else {}
