"""A worksheet's pictures float over a cell, or lie in it as Excel and WPS each store them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from openpyxl.utils.cell import get_column_letter

from fluency.sources.sheets.tables import Picture
from fluency.sources.sheets.workbook_parts import Cell, Package, Worksheet, attribute

_DISPIMG = re.compile(r'DISPIMG\(\s*"([^"]*)"')
_ANCHORS = ("twoCellAnchor", "oneCellAnchor", "absoluteAnchor")
# Far fewer rows or columns than this lie above or beside any picture.
_MAX_STEPS = 10_000


def stored_pictures(package: Package) -> dict[str, str]:
    """Give the files that cells may show, by the id in a `DISPIMG` formula or by a cell's `vm` attribute."""
    return _wps_pictures(package) | _excel_pictures(package)


def pictures_in_cells(sheet: Worksheet, stored: dict[str, str]) -> dict[Cell, str]:
    """The file is empty for a picture that the workbook has lost."""
    found = {}
    for at, cell in sheet.cells.items():
        if shown := _DISPIMG.search("".join(cell.itertext())):
            found[at] = stored.get(shown[1], "")
        elif cell.get("vm") and cell.get("t") == "e":
            found[at] = stored.get(cell.attrib["vm"], "")
    return found


def pictures_of(sheet: Worksheet, in_cells: dict[Cell, str], first_lines: dict[int, int]) -> list[Picture]:
    """List them from the top left. `first_lines` moves a picture in a merged turn to that turn's row."""
    placed = [(line, column, file) for (line, column), file in in_cells.items()]
    return [
        Picture(file, first_lines.get(line, line), column, f"{get_column_letter(column + 1)}{line}")
        for line, column, file in sorted(dict.fromkeys([*placed, *_floating(sheet)]), key=lambda each: each[:2])
    ]


def _wps_pictures(package: Package) -> dict[str, str]:
    part = "xl/cellimages.xml"
    related = package.related(part)
    return {
        attribute(picture.find(".//{*}cNvPr"), "name"): _file_of(picture, package, related)
        for picture in package.xml(part).iterfind(".//{*}pic")
    }


def _excel_pictures(package: Package) -> dict[str, str]:
    """A cell names a metadata record, that a block, that a rich value, that a relationship, and that the file."""
    metadata = package.xml("xl/metadata.xml")
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk")
    values = package.xml("xl/richData/rdrichvalue.xml").findall("{*}rv")
    structures = package.xml("xl/richData/rdrichvaluestructure.xml").findall("{*}s")
    relationships = list(package.xml("xl/richData/richValueRel.xml"))
    related = package.related("xl/richData/richValueRel.xml")
    found = {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
        # A rich value may be something else, such as a picture on the web.
        with suppress(LookupError, ValueError):
            block = blocks[int(attribute(record.find("{*}rc"), "v"))]
            value = values[int(attribute(block.find(".//{*}rvb"), "i"))]
            keys = [key.get("n") for key in structures[int(value.attrib["s"])].iterfind("{*}k")]
            position = value.findall("{*}v")[keys.index("_rvRel:LocalImageIdentifier")].text
            found[str(number)] = package.file(related[attribute(relationships[int(position or "")], "id")])
    return found


def _floating(sheet: Worksheet) -> Iterator[tuple[int, int, str]]:
    for drawing in sheet.xml.iterfind("{*}drawing"):
        part = sheet.related.get(attribute(drawing, "id"), "")
        related, xml = sheet.package.related(part), sheet.package.xml(part)
        for anchor in (each for kind in _ANCHORS for each in xml.iterfind(f".//{{*}}{kind}")):
            row = _place(anchor, "row", "y", sheet.height)
            column = _place(anchor, "col", "x", sheet.width)
            for picture in anchor.iterfind(".//{*}pic"):
                yield row + 1, column, _file_of(picture, sheet.package, related)


def _place(anchor: Element, unit: str, axis: str, sizes: Callable[[int], float]) -> int:
    """Give the row or column that a picture belongs to.

    A pasted screenshot hangs over many rows below its own, so its centre says nothing. One that was dragged may start
    in the last sliver of the row above. So it belongs where it starts, unless it covers little of that and more beyond.
    """
    start, offset = _corner(anchor, "from", unit)
    offset += float(attribute(anchor.find("{*}pos"), axis) or 0)
    if anchor.find("{*}from") is None:
        while start < _MAX_STEPS and offset >= sizes(start):
            start, offset = start + 1, offset - sizes(start)
    covered = sizes(start) - offset
    if anchor.find("{*}to") is not None:
        end, end_offset = _corner(anchor, "to", unit)
        beyond = 0 if end <= start else end_offset if end == start + 1 else sizes(start + 1) + end_offset
    else:
        beyond = float(attribute(anchor.find("{*}ext"), f"c{axis}") or 0) - covered
    return start + 1 if covered < sizes(start) / 2 and beyond > max(covered, 0) else start


def _corner(anchor: Element, name: str, unit: str) -> tuple[int, float]:
    index, offset = (anchor.findtext(f"{{*}}{name}/{{*}}{each}") or "0" for each in (unit, f"{unit}Off"))
    return int(index), float(offset)


def _file_of(picture: Element, package: Package, related: dict[str, str]) -> str:
    return package.file(related.get(attribute(picture.find(".//{*}blip"), "embed"), ""))
