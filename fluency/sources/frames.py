"""A picture's name in a run or a report, to the frame that reads it."""

import stat
from dataclasses import replace
from functools import partial
from pathlib import Path

from fluency.messages import Text
from fluency.values.causes import Cause
from fluency.values.frames import Frame, UnfitError
from fluency.values.run import Run, Turn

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


def frame_at(root: Path, name: str) -> Frame:
    """`name` is a shot's `file` or an item's `screenshot`. Nothing is read until the frame is."""
    return Frame(name, partial(_read, root / name), root / name)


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
        facts = path.stat()
        # Reading a pipe or a device would never end.
        if not stat.S_ISREG(facts.st_mode):
            raise UnfitError(NOT_A_FILE())
        if facts.st_size > MAX_MEGABYTES * 2**20:
            raise UnfitError(TOO_MANY_BYTES(limit=MAX_MEGABYTES))
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UnfitError(MISSING_FILE()) from None
    except OSError as error:
        raise UnfitError(UNREADABLE_FILE(error=error.strerror)) from None
