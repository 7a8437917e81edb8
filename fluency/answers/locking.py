"""One writer at a time in a folder, across threads and processes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from fluency.errors import UsageError
from fluency.messages import Text, common

BUSY = Text(
    "Another review has been writing to {path} for over {seconds} seconds. Try again.",
    "另一个复核已占用 {path} 超过 {seconds} 秒，请重试。",
)

# A save takes some milliseconds.
PATIENCE_S = 20
# Reviewers who share a folder may have accounts of their own.
_FOR_EVERYONE = 0o666


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock_file, timeout=PATIENCE_S, mode=_FOR_EVERYONE))
        except Timeout:
            raise UsageError(BUSY(path=lock_file.parent, seconds=PATIENCE_S)) from None
        except OSError as error:
            raise UsageError(common.UNWRITABLE(path=lock_file.parent, error=error.strerror)) from None
        yield
