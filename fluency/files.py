"""Reading users' text files, and writing files whole or not at all."""

import os
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common

NOT_UTF8 = Text("{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本，请以 UTF-8 编码保存。")


def read_text(path: Path, *, limit_mb: int = 16) -> str:
    """The text of a UTF-8 file, with or without the mark that Windows editors put first."""
    try:
        if path.stat().st_size > limit_mb * 2**20:
            raise UsageError(common.TOO_LARGE(path=path, limit=limit_mb))
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UsageError(common.MISSING_PATH(path=path)) from None
    except UnicodeDecodeError:
        raise UsageError(NOT_UTF8(path=path)) from None
    except OSError as error:
        raise UsageError(common.UNREADABLE(path=path, error=error.strerror)) from None


def write_atomic(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that an interruption leaves the earlier file whole."""
    # A file name that is not valid Unicode reaches reports as lone surrogates.
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(common.UNWRITABLE(path=path, error=error.strerror)) from None
