"""A picture's name in a run or a report, to the frame that reads it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from fluency.messages import Text
from fluency.sources import storage
from fluency.sources.pictures import is_recording
from fluency.values.causes import Cause, Ruling
from fluency.values.frames import Frame, UnfitError
from fluency.values.run import Run, Turn

MAX_MEGABYTES = 64
STANDARD_INPUT = "-"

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

# The last bytes of a PNG or a JPEG, and then the first of another. A decoder would stop there in silence.
_JOINS = [end + start for end in (b"IEND\xaeB`\x82", b"\xff\xd9") for start in (b"\x89PNG", b"\xff\xd8\xff")]

_piped: dict[str, bytes] = {}


def frame_at(root: Path, name: str) -> Frame:
    """`name` is a shot's `file` or an item's `screenshot`. It may lead through archives, or into a workbook.

    A picture is not read until the frame is. A recording in an archive is copied out now, so that it has a `path`.
    """
    if name == STANDARD_INPUT and name in _piped:
        return Frame.of(_piped[name])
    path = root / name
    try:
        file = storage.on_disk(path) if is_recording(name) or not storage.is_member(path) else None
    except (OSError, ValueError):
        # Reading the frame meets the same error, and reports it.
        file = None
    return Frame(name, partial(_read, path), file)


def piped_frame(stream: IO[bytes]) -> Frame:
    """The one picture on standard input. It is kept, since a report shows it after the stream has ended."""
    data = stream.read(MAX_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_MEGABYTES * 2**20:
        return unfit_frame(STANDARD_INPUT, TOO_MANY_BYTES(limit=MAX_MEGABYTES))
    if any(join in data for join in _JOINS):
        return unfit_frame(STANDARD_INPUT, SEVERAL_PICTURES())
    _piped[STANDARD_INPUT] = data
    return Frame.of(data, STANDARD_INPUT)


def unfit_frame(name: str, ruling: Ruling) -> Frame:
    """Stands for something that is already known to be unreadable."""

    def refuse() -> bytes:
        raise UnfitError(ruling)

    return Frame(name, refuse)


def with_frames(run: Run) -> Run:
    """The run, with a frame for each shot that names a file."""

    def framed(turn: Turn) -> Turn:
        shots = (
            replace(shot, frame=frame_at(run.root, shot.file)) if shot.file and not shot.frame else shot
            for shot in turn.shots
        )
        return replace(turn, shots=tuple(shots))

    return replace(run, cases=tuple(replace(case, turns=tuple(map(framed, case.turns))) for case in run.cases))


def _read(path: Path) -> bytes:
    try:
        size = storage.size_of(path)
        if not storage.is_member(path) and not path.is_file():
            raise UnfitError(NOT_A_FILE())
        if size > MAX_MEGABYTES * 2**20:
            raise UnfitError(TOO_MANY_BYTES(limit=MAX_MEGABYTES))
        return storage.read_bytes(path)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UnfitError(MISSING_FILE()) from None
    except OSError as error:
        raise UnfitError(UNREADABLE_FILE(error=error.strerror)) from None
