"""Reading users' text files, and writing files whole or not at all."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common

NOT_UTF8 = Text("{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本，请以 UTF-8 编码保存。")
NOT_A_FILE = Text("{path} is a pipe or a device, not a file.", "{path} 是管道或设备，不是文件。")

# Where a shell puts what the user hands over on purpose: /dev/stdin, /dev/null and `<(command)`.
_SHELL_STREAMS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
# On Windows, a virus scanner or an indexer holds a new file for a moment. These come to about 2.5 s.
_PAUSES_S = (0.02, 0.05, 0.1, 0.25, 0.5, 0.5, 1)


def read_text(path: Path, *, limit_mb: int = 16) -> str:
    """The text of a UTF-8 file, with or without the mark that Windows editors put first."""
    limit = limit_mb * 2**20
    try:
        status = path.stat()
        # Opening a pipe that nobody writes to would wait for ever.
        if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) or path.parent in _SHELL_STREAMS):
            raise UsageError(NOT_A_FILE(path=path))
        if status.st_size <= limit:
            with path.open(encoding="utf-8-sig") as file:
                # A stream has no size until it is read.
                if len(text := file.read(limit + 1)) <= limit:
                    return text
        raise UsageError(common.TOO_LARGE(path=path, limit=limit_mb))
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
            _replace_patiently(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(common.UNWRITABLE(path=path, error=error.strerror)) from None


def _replace_patiently(draft: Path, path: Path) -> None:
    for pause in _PAUSES_S:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
