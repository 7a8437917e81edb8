"""Warnings of whatever may hold screenshots and was not read."""

import base64
import os
import re
import struct
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from fluency.messages import Text
from fluency.sources import storage
from fluency.sources.pictures import is_shot
from fluency.sources.spreadsheet_columns import is_header
from fluency.sources.survey import Survey
from fluency.values.run import RUN_FILE

ATTACHED_VIDEOS = Text(
    "Videos that a test tool attached were left out, since a whole test opens dialogs on purpose: {names}. "
    "To judge one, give its path as well.",
    "测试工具附带的录屏未检测，因为整段测试中会有意打开弹窗：{names}。如需检测，请一并指定该文件的路径。",
)
OTHER_ARCHIVE = Text(
    "Not read: {names}. Only .zip archives are. Unpack it, and check the folder.",
    "未读取：{names}。只支持 .zip 压缩包，请解压后检测该文件夹。",
)
OTHER_VIDEO = Text(
    "Not read: {names}. Convert it to .mp4, .mov, .webm or .mkv.",
    "未读取：{names}。请转换为 .mp4、.mov、.webm 或 .mkv。",
)
OTHER_PICTURE = Text("Not read: {names}. Convert it to PNG or JPEG.", "未读取：{names}。请转换为 PNG 或 JPEG。")
MISNAMED_PICTURE = Text(
    "Not read: {names}. It is a picture without a picture's extension. Add .png or .jpg, or give its own path.",
    "未读取：{names}。这是图片，但没有图片的扩展名。请加上 .png 或 .jpg，或直接指定该文件的路径。",
)
NO_EXTENSION = Text(
    "Not read: {names}. Add its extension, such as .webp, .mp4 or .zip.",
    "未读取：{names}。请加上扩展名，如 .webp、.mp4 或 .zip。",
)
MISNAMED_RUN = Text(
    "Not read: {names}. A run counts only when it is named run.json, or you give its own path.",
    "未读取：{names}。只有命名为 run.json 或直接指定其路径，才会读取运行记录。",
)
BROKEN_LINK = Text("Not read: {names}. It is a link that leads nowhere.", "未读取：{names}。该链接指向的位置不存在。")
DOCUMENT = Text(
    "Not read: {names}. If it holds screenshots, save them as files, or put them in an .xlsx of turns.",
    "未读取：{names}。若其中有截图，请另存为图片文件，或放入 .xlsx 的对话表格。",
)
WORKBOOK = Text(
    "Not read: {names}. A workbook's pictures are judged only when you give its own path.",
    "未读取：{names}。只有直接指定工作簿的路径，才会检测其中的图片。",
)
SHEET = Text(
    "Not read: {names}. A sheet of turns counts only when you give its own path.",
    "未读取：{names}。只有直接指定对话表格的路径，才会读取其中的内容。",
)
SINGLE_FILE_REPORT = Text(
    "Not read: {names}, which holds pictures in base64. Check the raw results that it was made from, "
    "or build the report as a folder (for Allure, without --single-file).",
    "未读取：{names}，其中的图片以 base64 内嵌。请检测生成它的原始结果，"
    "或把报告生成为文件夹（Allure 请去掉 --single-file）。",
)

BY_SUFFIX = {
    OTHER_ARCHIVE: ".7z .rar .tar .tgz .tbz2 .txz .tar.gz .tar.bz2 .tar.xz .tar.zst .zipx .z01 .7z.001 .zip.001",
    OTHER_VIDEO: ".avi .flv .m4v .3gp .wmv .mpg .mpeg .ogv .h264",
    OTHER_PICTURE: ".jxl .jp2 .ppm .tga .apng .jpe",
    DOCUMENT: ".pdf .doc .docx .ppt .pptx .wps .dps .odt .rtf .pages .xls .xlsb .et .ods .numbers .eml",
}
_SUFFIXES = {text: tuple(suffixes.split()) for text, suffixes in BY_SUFFIX.items()}
_REPORT_SUFFIXES = (".html", ".htm", ".mhtml", ".mht", ".json", ".ndjson", ".xml", ".md")
_PNG_OR_JPEG_START = (b"\x89PNG", b"\xff\xd8\xff")
# Many other formats are built on these three, so only a file with no extension at all is suspected.
_WEBP_MP4_OR_ZIP_START = re.compile(rb"RIFF....WEBP|....ftyp|PK\x03\x04", re.DOTALL)
_KEYS_OF_A_RUN = (b'"cases"', b'"turns"', b'"shots"')

# The first bytes of a PNG, a JPEG and a WebP, in base64. A report's icons are told from screenshots by their size.
_PNG = re.compile(rb"iVBORw0KGgo[A-Za-z0-9+/]{21}")
_JPEG_OR_WEBP = re.compile(rb"(?:/9j/|UklGR)[A-Za-z0-9+/\\\s]{1500}")
SMALLEST_SCREEN_PX = 200
HEADER_BYTES = 2**11
BLOCK_BYTES = 2**22
# So that a picture's start is seen whole, even at the end of a block.
OVERLAP_BYTES = 2**11


def warn_of_unread(survey: Survey, named: Iterable[Path]) -> None:
    """Called last, for the files that no layout has taken."""
    if survey.attached_videos:
        survey.warnings.append(ATTACHED_VIDEOS(names=survey.some(survey.attached_videos)))
    unread = defaultdict(list)
    for path in sorted({*named, *survey.matching(r"(?s).+")}):
        advice = _advice(path) or (None if path in survey.named else _advice_by_content(path))
        # Beside a run.json, a sheet is the same turns in another form.
        if advice and not (advice is SHEET and (path.parent / RUN_FILE).is_file()):
            unread[advice].append(path)
    for advice, paths in unread.items():
        survey.warnings.append(advice(names=survey.some(paths)))
        survey.leave_out(paths, "not-read")


def _advice(path: Path) -> Text | None:
    name = path.name.lower()
    try:
        if name.endswith((".xlsx", ".xlsm")):
            return WORKBOOK if not name.startswith("~$") and _holds_media(path) else None
        if name.endswith((".csv", ".tsv")):
            return SHEET if _has_turns_header(path) else None
        if name.endswith(_REPORT_SUFFIXES):
            return SINGLE_FILE_REPORT if _holds_base64_screenshot(path) else None
    except OSError:
        return DOCUMENT if name.endswith((".xlsx", ".xlsm")) else None
    return next((advice for advice, suffixes in _SUFFIXES.items() if name.endswith(suffixes)), None)


def _advice_by_content(path: Path) -> Text | None:
    if is_shot(path.name) or path.name == RUN_FILE:
        return None
    try:
        with storage.opened(path) as content:
            start = content.read(HEADER_BYTES)
    except OSError:
        # A link to a folder has no extension.
        return BROKEN_LINK if not path.suffix and os.path.islink(path) else None  # noqa: PTH114 (is_symlink can raise)
    if start.startswith(_PNG_OR_JPEG_START):
        return MISNAMED_PICTURE
    if not path.suffix and _WEBP_MP4_OR_ZIP_START.match(start):
        return NO_EXTENSION
    return MISNAMED_RUN if ".json" in path.name.lower() and all(key in start for key in _KEYS_OF_A_RUN) else None


def _holds_media(workbook: Path) -> bool:
    return any("/media/" in name for name in storage.open_zip(workbook).members)


def _has_turns_header(path: Path) -> bool:
    with storage.opened(path) as content:
        lines = content.read(HEADER_BYTES).decode(errors="replace").splitlines()
    return any(is_header(re.split(r'[,;\t"]', line)) for line in lines)


def _holds_base64_screenshot(path: Path) -> bool:
    text = b""
    with storage.opened(path) as content:
        while block := content.read(BLOCK_BYTES):
            text = text[-OVERLAP_BYTES:] + block
            sizes = (struct.unpack(">II", base64.b64decode(start)[16:]) for start in _PNG.findall(text))
            if any(min(size) >= SMALLEST_SCREEN_PX for size in sizes) or _JPEG_OR_WEBP.search(text):
                return True
    return False
