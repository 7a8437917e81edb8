"""This writes a folder of outputs, without harm to the other files in it."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.messages import Text, common, joined
from fluency.report.assets import Assets

T = TypeVar("T")

NOT_A_FOLDER = Text(
    "Cannot write to {path}: it is a file. Give --out a folder.", "无法写入 {path}：它是文件，请为 --out 指定文件夹。"
)
FOREIGN = Text(
    "--out would replace {paths}, which fluency did not write. Choose another folder, or move what is in the way.",
    "--out 将覆盖 {paths}，而这不是 fluency 生成的文件。请换一个文件夹，或先将其移走。",
)
STALE = Text(
    "{error} Do not use {paths}: it is left from an earlier run.", "{error} 请勿使用 {paths}：那是此前运行留下的。"
)


@dataclass(frozen=True)
class Format(Generic[T]):
    file: str
    signature: str
    """This pattern matches the start of the file as every release wrote it, and no other program's file."""
    render: Callable[[T, Assets], str | bytes]


def refuse_foreign(folder: Path, formats: Iterable[Format[T]]) -> None:
    try:
        if file := next((path for path in (folder, *folder.parents) if path.exists() and not path.is_dir()), None):
            raise UsageError(NOT_A_FOLDER(path=file))
        foreign = [str(folder / each.file) for each in formats if _is_foreign(folder / each.file, each.signature)]
    except OSError as error:
        raise UsageError(common.UNWRITABLE(path=error.filename, error=error.strerror)) from None
    if foreign:
        raise UsageError(FOREIGN(paths=joined(foreign)))


def write_formats(value: T, formats: Sequence[Format[T]], assets: Assets) -> None:
    """Render every file before any is replaced. After a failure, no earlier file is left to pass for a new one."""
    refuse_foreign(assets.parent, formats)
    unwritten = [assets.parent / each.file for each in formats]
    try:
        for content in [each.render(value, assets) for each in formats]:
            write_atomic(unwritten[0], content)
            del unwritten[0]
    except BaseException as error:
        # An interruption before the first write leaves the earlier files, which are still one whole report.
        untouched = isinstance(error, KeyboardInterrupt) and len(unwritten) == len(formats)
        stale = [] if untouched else [str(path) for path in unwritten if not _withdraw(path)]
        if stale and isinstance(error, UsageError):
            raise UsageError(STALE(error=error.args[0], paths=joined(stale))) from None
        raise
    assets.remove_stale()


def _is_foreign(path: Path, signature: str) -> bool:
    """An empty file holds nothing to lose, and is what `> out/report.json` leaves before the command starts."""
    if not path.is_file():
        return path.is_symlink() or path.exists()
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    return bool(text) and not re.match(signature, text, re.DOTALL)


def _withdraw(path: Path) -> bool:
    """Remove the file or, in a folder that cannot be changed, empty it. Tell whether that worked."""
    with suppress(OSError):
        path.unlink(missing_ok=True)
        return True
    with suppress(OSError):
        if path.exists():
            path.write_bytes(b"")
        return True
    return False
