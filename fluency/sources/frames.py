"""A picture's name, in a run or a report, gives the frame that reads it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from fluency.messages import Text
from fluency.sources.unpack import STANDARD_INPUT, on_disk, piped_file
from fluency.values.causes import Cause, Finding
from fluency.values.frames import Frame, UnfitError

MAX_MEGABYTES = 64

MISSING_FILE = Cause(
    "missing-file",
    "not-evaluated",
    name=Text("Missing file", "文件不存在"),
    reason=Text("The screenshot's file does not exist.", "截图文件不存在。"),
    advice=Text("Copy the whole run's folder, or capture it again.", "请复制完整的运行目录，或重新截图。"),
)
UNREADABLE_FILE = Cause(
    "unreadable-file",
    "not-evaluated",
    name=Text("Unreadable file", "文件无法读取"),
    reason=Text("The file cannot be read: {error}.", "无法读取文件：{error}。"),
    advice=Text("Check its permissions and its path.", "请检查文件的权限和路径。"),
)
TOO_MANY_BYTES = Cause(
    "too-many-bytes",
    "not-evaluated",
    name=Text("File too large", "文件过大"),
    reason=Text("The file is over the limit of {limit} MB.", "文件超过 {limit} MB 的上限。"),
    advice=Text("Capture one screen, as PNG or JPEG.", "请截取一屏，并保存为 PNG 或 JPEG。"),
)
NOT_A_FILE = Cause(
    "not-an-image",
    "not-evaluated",
    name=Text("Not a picture", "不是图片"),
    reason=Text("This is a folder, a pipe or a device, not a picture file.", "这是文件夹、管道或设备，不是图片文件。"),
    advice=Text("Save the screenshot as a plain file.", "请把截图保存为普通文件。"),
)
SEVERAL_PICTURES = Cause(
    "several-pictures",
    "not-evaluated",
    name=Text("Several pictures in one", "多张图片连在一起"),
    reason=Text("Standard input holds more than one picture.", "标准输入中有不止一张图片。"),
    advice=Text("Give the files' paths, or their folder.", "请直接指定这些文件的路径或所在文件夹。"),
)

# These are the last bytes of a PNG or a JPEG, and then the first of another. A decoder would stop there in silence.
_JOINS = [end + start for end in (b"IEND\xaeB`\x82", b"\xff\xd9") for start in (b"\x89PNG", b"\xff\xd8\xff")]


def frame_at(root: Path, name: str) -> Frame:
    """Give the frame for a shot's `file` or an item's `screenshot`, which may lead through archives or a workbook."""
    if name == STANDARD_INPUT:
        return Frame(name, _read_piped, piped_file())
    file = root / name
    # Reading the frame meets the same error, and reports it.
    with suppress(OSError, ValueError):
        file = on_disk(file)
    return Frame(name, partial(_read, file), file)


def unfit_frame(name: str, finding: Finding) -> Frame:
    """Give a frame for something that is already known to be unreadable."""

    def refuse() -> bytes:
        raise UnfitError(finding)

    return Frame(name, refuse)


def _read(file: Path) -> bytes:
    try:
        size = file.stat().st_size
        if not file.is_file():
            raise UnfitError(NOT_A_FILE())
        if size > MAX_MEGABYTES * 2**20:
            raise UnfitError(TOO_MANY_BYTES(limit=MAX_MEGABYTES))
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UnfitError(MISSING_FILE()) from None
    except OSError as error:
        raise UnfitError(UNREADABLE_FILE(error=error.strerror)) from None


def _read_piped() -> bytes:
    data = _read(piped_file())
    if any(join in data for join in _JOINS):
        raise UnfitError(SEVERAL_PICTURES())
    return data
