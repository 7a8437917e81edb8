"""A file that no layout has used is unread if it may hold a page. A log or a README holds none."""

import base64
import mmap
import re
import struct
import tarfile
from collections.abc import Iterator
from pathlib import Path

from fluency.messages import Text
from fluency.sources.claims import Claim, Unread
from fluency.sources.layouts.loose import is_asked_for
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_shot
from fluency.sources.unpack import ARCHIVE_SUFFIX, DAMAGE, WORKBOOK_SUFFIXES, on_disk

OTHER_ARCHIVE = Text("Only zips and tars are opened. Unpack it first.", "只支持 zip 和 tar 压缩包，请先解压。")
OTHER_VIDEO = Text("Convert it to .mp4, .mov, .webm or .mkv.", "请转换为 .mp4、.mov、.webm 或 .mkv。")
OTHER_PICTURE = Text("Convert it to PNG or JPEG.", "请转换为 PNG 或 JPEG。")
MISNAMED_PICTURE = Text(
    "It is a picture without a picture's extension. Add .png or .jpg, or give its own path.",
    "这是图片，但没有图片的扩展名。请加上 .png 或 .jpg，或直接指定该文件的路径。",
)
NO_EXTENSION = Text("Give it its true extension, such as .mp4 or .tar.gz.", "请改用正确的扩展名，如 .mp4 或 .tar.gz。")
MISNAMED_RUN = Text(
    "A run counts only when it is named run.json, or you give its own path.",
    "只有命名为 run.json 或直接指定其路径，才会读取运行记录。",
)
HIDDEN_RECORD = Text("Remove the dot from the start of its name.", "请去掉文件名开头的点。")
CANNOT_OPEN = Text("It is a link that leads nowhere, or may not be read.", "该链接指向的位置不存在，或没有读取权限。")
DOCUMENT = Text(
    "It holds pictures. If they are screenshots, save them as files or in an .xlsx of turns. If not, use --exclude.",
    "其中含有图片。若是截图，请另存为图片文件或放入 .xlsx 对话表格；若不是，请用 --exclude 排除。",
)
SINGLE_FILE_REPORT = Text(
    "It holds pictures in base64. Check the raw results that it was made from and --exclude it, "
    "or build the report as a folder (for Allure, without --single-file).",
    "其中的图片以 base64 内嵌。请检测生成它的原始结果并用 --exclude 排除它，"
    "或把报告生成为文件夹（Allure 请去掉 --single-file）。",
)

_BY_SUFFIX = {
    OTHER_ARCHIVE: (".7z", ".rar", ".tar.zst", ".zipx", ".z01", ".7z.001", ".zip.001"),
    OTHER_VIDEO: (".avi", ".flv", ".m4v", ".3gp", ".wmv", ".mpg", ".mpeg", ".ogv", ".h264"),
    OTHER_PICTURE: (".jxl", ".jp2", ".ppm", ".tga", ".apng", ".jpe"),
}
_DOCUMENTS = ".pdf .doc .docx .ppt .pptx .wps .dps .odt .rtf .pages .xls .xlsb .et .ods .numbers .eml"
_REPORTS = ".html .htm .mhtml .mht .json .ndjson .xml"
_HIDDEN_RECORD = re.compile(r"\.(run\.json|result\.json|log\.txt|commands.*\.json)")
_BACKUP = re.compile(r"(~|\.bak|\.orig)$")

_PNG_OR_JPEG = (b"\x89PNG", b"\xff\xd8\xff")
# Many other formats are built on these, so a file is suspected only if its name does not explain it.
_CONTAINER = re.compile(rb"RIFF....WEBP|....ftyp|PK\x03\x04|GIF8|\x1a\x45\xdf\xa3|.{257}ustar|\x1f\x8b", re.DOTALL)
# A picture in a document is a member of a zip, an object of a PDF, a group of RTF, a part of a mail, or plain bytes.
_EMBEDDED = re.compile(
    rb"(?:media|Pictures|Data)/[^/\0]{1,99}\.(?i:png|jpe?g|gif|bmp|webp)|/Subtype ?/Image|\\pict|image/|\x89PNG|JFIF\0"
)
_BASE64_PNG = re.compile(rb"iVBORw0KGgo[A-Za-z0-9+/]{21}")
# These are the starts of a JPEG and a WebP. In the middle of other base64, such as a font's, they are mere chance.
_BASE64_OTHER = [re.compile(rb"%b(?<![\w+/]%b)[\w+/\\\s]{1500}" % (start, start)) for start in (b"/9j/", b"UklGR")]
_OUR_PAGE = re.compile(rb'<meta name="generator" content="fluency|<span class="brand">fluency<')
# A report's icons are told from screenshots by their size.
SMALLEST_SCREEN_PX = 200


def unread(listing: Listing) -> Iterator[Claim]:
    for file in (file for folder in listing.folders for file in listing.files(folder, _may_hide_a_page)):
        if _BACKUP.search(file.name) and on_disk(Path(_BACKUP.sub("", str(file)))).exists():
            continue
        try:
            reason = _by_kind(file) or (None if is_asked_for(listing, file.parent, file.name) else _by_start(file))
        except DAMAGE:
            reason = CANNOT_OPEN
        if reason:
            yield Unread(file, reason())


def _may_hide_a_page(name: str) -> bool:
    return not is_shot(name) and (name == ".log.txt" or not name.endswith((".log", ".txt", ".md")))


def _by_kind(file: Path) -> Text | None:
    suffix = file.suffix.lower()
    if _HIDDEN_RECORD.fullmatch(file.name):
        return HIDDEN_RECORD
    if suffix not in (*_DOCUMENTS.split(), *_REPORTS.split()):
        return next((reason for reason, ends in _BY_SUFFIX.items() if file.name.lower().endswith(ends)), None)
    if not on_disk(file).stat().st_size:
        return None
    with on_disk(file).open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if suffix in _DOCUMENTS.split():
            return DOCUMENT if _EMBEDDED.search(content) else None
        starts = map(base64.b64decode, _BASE64_PNG.findall(content))
        has_screens = any(map(_is_screen_sized, starts)) or any(each.search(content) for each in _BASE64_OTHER)
        return SINGLE_FILE_REPORT if has_screens and not _OUR_PAGE.search(content) else None


def _by_start(file: Path) -> Text | None:
    with on_disk(file).open("rb") as content:
        start = content.read(2**16)
    if start.startswith(_PNG_OR_JPEG):
        is_icon = file.suffix == ".ico" or (start[12:16] == b"IHDR" and not _is_screen_sized(start))
        return None if is_icon else MISNAMED_PICTURE
    # A download that is still under way has such a name as farm.zip.part.
    was_ours = is_shot(file.stem) or ARCHIVE_SUFFIX.search(file.stem) or file.stem.endswith(WORKBOOK_SUFFIXES)
    is_a_tar = file.suffix in (".gz", ".bz2", ".xz") and tarfile.is_tarfile(on_disk(file))
    if is_a_tar or ((was_ours or not file.suffix) and _CONTAINER.match(start)):
        return NO_EXTENSION
    is_a_run = start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{") and b'"tool_version"' not in start
    return MISNAMED_RUN if is_a_run and all(key in start for key in (b'"cases"', b'"turns"', b'"shots"')) else None


def _is_screen_sized(png: bytes) -> bool:
    return bool(min(struct.unpack(">II", png[16:24].ljust(8, b"\xff"))) >= SMALLEST_SCREEN_PX)
