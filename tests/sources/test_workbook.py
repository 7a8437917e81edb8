"""Workbooks. XlsxWriter stores pictures as Excel does; WPS's parts are written out here."""

import io
import zipfile

import pytest
import xlsxwriter
from PIL import Image

from fluency.errors import UsageError
from fluency.sources.frames import frame_at
from fluency.values.run import Call
from tests.sources.rigs import read_sheet, zipped

HEADER = ("问题", "回复", "截图", "备注")


def png(shade):
    stored = io.BytesIO()
    Image.new("L", (39, 84), shade).save(stored, "PNG")
    return stored.getvalue()


def picture(shade, **options):
    return "picture.png", {"image_data": io.BytesIO(png(shade)), **options}


@pytest.fixture
def book(tmp_path):
    workbook = xlsxwriter.Workbook(tmp_path / "turns.xlsx")
    sheet = workbook.add_worksheet("十月")
    for line, cells in enumerate([["测试记录"], HEADER, ["查书", "找到了"], ["续借", "已续借"]]):
        sheet.write_row(line, 0, cells)
    return workbook


@pytest.fixture
def read(book, tmp_path):
    def close_and_read(change=None):
        book.close()
        path = tmp_path / "turns.xlsx"
        if change:
            with zipfile.ZipFile(path) as archive:
                parts = {name: archive.read(name) for name in archive.namelist()}
            path.write_bytes(zipped(parts | change(parts)))
        return read_sheet(path)

    return close_and_read


def shades(run):
    """Of each turn's pictures. None for one that is owed."""

    def shade(shot):
        return Image.open(io.BytesIO(frame_at(run.root, shot.file).read())).getpixel((0, 0)) if shot.file else None

    return [[shade(shot) for shot in turn.shots] for case in run.cases for turn in case.turns]


def test_pictures_in_cells_are_read_as_excel_stores_them(book, read):
    book.worksheets()[0].embed_image("C4", *picture(2))
    book.worksheets()[0].embed_image("C3", *picture(1, description="the list"))
    run = read()
    assert shades(run) == [[1], [2]]
    assert run.cases[0].turns[0].shots[0].file.startswith("turns.xlsx/xl/media/")


def wps_parts(parts):
    pictures = "".join(
        f'<etc:cellImage><xdr:pic><xdr:nvPicPr><xdr:cNvPr id="{number}" name="ID_{number}"/></xdr:nvPicPr>'
        f'<xdr:blipFill><a:blip r:embed="rId{number}"/></xdr:blipFill></xdr:pic></etc:cellImage>'
        for number in (2, 1)
    )
    office = "http://schemas.openxmlformats.org"
    spaces = (
        f'xmlns:etc="http://www.wps.cn/officeDocument/2017/etCustomData" xmlns:a="{office}/drawingml/2006/main" '
        f'xmlns:xdr="{office}/drawingml/2006/spreadsheetDrawing" xmlns:r="{office}/officeDocument/2006/relationships"'
    )
    links = "".join(f'<Relationship Id="rId{number}" Target="media/image{number}.png"/>' for number in (1, 2))
    relationships = f'<Relationships xmlns="{office}/package/2006/relationships">{links}</Relationships>'
    return {
        "xl/cellimages.xml": f"<etc:cellImages {spaces}>{pictures}</etc:cellImages>",
        "xl/_rels/cellimages.xml.rels": relationships,
        "xl/media/image1.png": png(1),
        "xl/media/image2.png": png(2),
        # As WPS writes it, and as openpyxl refuses it.
        "xl/styles.xml": parts["xl/styles.xml"].replace(b"<fill>", b"<fill/><fill>", 1),
    }


@pytest.mark.parametrize(("second", "expected"), [("ID_2", 2), ("ID_LOST", None)])
def test_pictures_in_cells_are_read_as_wps_stores_them(book, read, second, expected):
    book.worksheets()[0].write_formula("C3", '=_xlfn.DISPIMG("ID_1",1)', value='=DISPIMG("ID_1",1)')
    book.worksheets()[0].write_formula("C4", f'=_xlfn.DISPIMG("{second}",1)', value="#NAME?")
    assert shades(read(wps_parts)) == [[1], [expected]]


@pytest.mark.parametrize(
    ("row_height", "cell", "options"),
    [
        (15, "C3", {}),
        (100, "C3", {"y_offset": 80, "y_scale": 0.5}),
        (100, "C2", {"y_offset": 17}),
        (100, "B3", {"x_offset": 60}),
        (100, "C3", {"object_position": 3}),
        (100, "F3", {}),
    ],
    ids=["hanging over the rows below", "low in its row", "from the row above", "from the left", "unmoving", "beside"],
)
def test_a_floating_picture_belongs_to_the_row_that_it_was_put_in(book, read, row_height, cell, options):
    sheet = book.worksheets()[0]
    sheet.set_row(2, row_height)
    sheet.insert_image(cell, *picture(1, **options))
    assert shades(read()) == [[1], [None]]


def test_pictures_paths_links_and_captions_mix(book, read, put):
    put({"shots/3.png": png(3), "shots/4.png": png(4)})
    sheet = book.worksheets()[0]
    sheet.write("C3", "见图")
    sheet.insert_image("C3", *picture(1))
    sheet.insert_image("C3", *picture(2, x_offset=20))
    sheet.write("C4", "shots\\3.png")
    sheet.write_row("A5", ["还书", "已还"])
    sheet.write_url("C5", "external:shots/4.png", string="查看")
    assert shades(read()) == [[1, 2], [3], [4]]


def test_a_picture_anywhere_beside_a_merged_query_is_that_turns(book, read):
    sheet = book.worksheets()[0]
    sheet.merge_range("A5:A9", "还书")
    sheet.insert_image("C7", *picture(1))
    assert shades(read()) == [[None], [None], [1]]


def test_a_picture_that_is_no_turns_screenshot_is_counted_and_named(book, read):
    book.worksheets()[0].insert_image("A1", *picture(1))
    book.worksheets()[0].insert_image("D4", *picture(2))
    book.add_worksheet("附图").insert_image("B2", *picture(3))
    run = read()
    assert shades(run) == [[None], [2]]
    assert [(each.cause, each.count) for each in run.left_out] == [("not-read", 1), ("outside-table", 2)]
    assert "were not judged: A1." in "".join(run.warnings)
    assert '"附图" was not read' in "".join(run.warnings)


def test_every_worksheet_is_read_and_typed_cells_read_as_they_show(book, read):
    sheet = book.add_worksheet("十一月")
    sheet.write_row("A1", ["case", "query", "reply", "api", "duration_ms", "text_valid"])
    sheet.write_row("A2", [7, 12306, "a\r\nb", "find", 812.345, True])
    case = read().cases[2]
    (turn,) = case.turns
    assert (case.id, turn.query, turn.reply, turn.calls) == ("7", "12306", "a\nb", (Call("find", 812.345),))
    assert turn.text_valid.valid


def test_a_cell_that_cannot_be_understood_is_named_with_its_sheet_and_row(book, read):
    book.worksheets()[0].write_formula("C4", '=IMAGE("a")', value="#VALUE!")
    with pytest.raises(UsageError, match=r'sheet "十月", row 4: .* must be the path of a picture file'):
        read()


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [
        ("xl/worksheets/sheet1.xml", b"<worksheet><sheetData>", "cannot be read as a workbook"),
        ("xl/sharedStrings.xml", b" " * 33 * 2**20, "over the limit of 32 MB"),
    ],
    ids=["damaged", "too large"],
)
def test_a_workbook_that_cannot_be_read_is_refused(read, part, content, message):
    with pytest.raises(UsageError, match=message):
        read(lambda parts: {part: content})


def test_check_judges_a_workbooks_pictures_and_selects_among_them(book, read, find, screens):
    book.worksheets()[0].embed_image("C3", screens / "ok/orders.png")
    book.worksheets()[0].insert_image("C4", screens / "blank/white.png")
    read()
    assert find("turns.xlsx").each("case", "verdict") == [("查书", "ok"), ("续借", "blank")]
    chosen = find("turns.xlsx", exclude=["续借"])
    assert (chosen.each("case"), chosen.left_out) == (["查书"], {"excluded": 1})


@pytest.mark.parametrize(("size", "unread"), [((39, 84), True), ((120, 40), False)], ids=["a screenshot", "a logo"])
def test_a_screenshot_in_a_worksheet_whose_header_is_unknown_is_unread_and_a_logo_is_nothing(book, read, size, unread):
    stored = io.BytesIO()
    Image.new("L", size).save(stored, "PNG")
    book.add_worksheet("安卓").insert_image("F2", "picture.png", {"image_data": stored})
    assert any(row.fate == "unread" for row in read().ledger) == unread


def test_every_picture_of_a_turn_is_judged_but_for_expected_ones(book, read):
    sheet = book.worksheets()[0]
    sheet.write_row("E2", ["点击卡片后", "预期结果"])
    for shade, cell in enumerate(("C3", "E3", "F3", "F4")):
        sheet.insert_image(cell, *picture(shade))
    run = read()
    assert shades(run) == [[0, 1], [None]]
    assert [(each.cause, each.count) for each in run.left_out] == [("expected", 2)]


def test_a_screenshots_path_in_a_worksheet_that_is_not_recognised_is_unread(book, read):
    sheet = book.add_worksheet("安卓")
    sheet.write_row(0, 0, ["话术", "结果", "截图", "附件"])
    sheet.write_row(1, 0, ["查书", "找到了", "1.png", "logo.png"])
    assert [row.file for row in read().ledger if row.fate == "unread"] == ["turns.xlsx"]


def test_a_screenshot_that_starts_among_the_titles_is_judged(book, read):
    book.worksheets()[0].set_row(1, 100)
    book.worksheets()[0].insert_image("C2", *picture(1))
    assert shades(read()) == [[1], [None], [None]]
