"""The store of answers. Each reviewer has a file of their own, so that Git can merge their work.

A run carries a copy of the answers on its text and page items, in the same format, so that they count without the sets.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from fluency.answers.migration import migrated
from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.messages import Text, common
from fluency.userfiles.json_file import read_json
from fluency.values.answers import VALIDITY, Answer
from fluency.values.items import CheckItem

BUSY = Text(
    "Another review has been writing to {path} for over {seconds} seconds. Try again.",
    "另一个复核已占用 {path} 超过 {seconds} 秒，请重试。",
)

SCHEMA_VERSION = 2
FOLDER, RUN_COPY = "answers", "judgements.json"
LIMIT_MB = 256
# A save takes some milliseconds.
PATIENCE_S = 20


@dataclass(frozen=True)
class _File:
    schema_version: int
    answers: tuple[Answer, ...]


def load_answers(sets: Path) -> list[Answer]:
    """Give every reviewer's answers, oldest first."""
    return sorted((answer for path in _files(sets) for answer in _read(path)), key=lambda answer: answer.at)


def replace_answers(sets: Path, old: Collection[Answer], new: Answer | None) -> None:
    """The caller holds the folder's lock."""
    before = {path: _read(path) for path in _files(sets)}
    after = {path: [answer for answer in answers if answer not in old] for path, answers in before.items()}
    if new:
        own = _file_of(sets, new.reviewer)
        # This file is written first, so that a failure on the way never leaves the reviewer with no answer.
        _write(own, [*after.pop(own, ()), new])
    for path, answers in after.items():
        if answers != before[path]:
            _write(path, answers)


def load_copy(root: Path, items: Collection[CheckItem] = ()) -> list[Answer]:
    """Give the answers that the run at `root` carries. Its `items` let an old file be migrated."""
    return _read(root / RUN_COPY, items) if (root / RUN_COPY).is_file() else []


def update_copy(root: Path, items: Collection[CheckItem], answers: Iterable[Answer]) -> None:
    """Each answer replaces its reviewer's earlier one on the same item. No other is ever deleted."""
    # Reviewers with sets of their own may share the run.
    with locked(root / ".judgements.lock"):
        _write(root / RUN_COPY, _one_for_each_reviewer([*load_copy(root, items), *answers]))


def by_key(copied: Iterable[Answer], stored: Iterable[Answer]) -> dict[str, list[Answer]]:
    """Group the answers on text and page items. A reviewer's answer in the store replaces theirs in the copy."""
    groups = defaultdict(list)
    for answer in _one_for_each_reviewer([*copied, *stored]):
        if answer.label in VALIDITY:
            groups[answer.key].append(answer)
    return dict(groups)


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    """Let one writer in at a time, across threads, processes and accounts."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock_file, timeout=PATIENCE_S, mode=0o666))
        except Timeout:
            raise UsageError(BUSY(path=lock_file.parent, seconds=PATIENCE_S)) from None
        except OSError as error:
            raise UsageError(common.UNWRITABLE(path=lock_file.parent, error=error.strerror)) from None
        yield


def file_stem(name: str) -> str:
    """Keep as much of a name as is safe in a file name on every system."""
    return re.sub(r"\W+", "-", name)[-48:].strip("-") or "unnamed"


def _one_for_each_reviewer(answers: Iterable[Answer]) -> list[Answer]:
    return list({(answer.key, answer.reviewer): answer for answer in answers}.values())


def _files(sets: Path) -> list[Path]:
    return sorted((sets / FOLDER).glob("[!.]*.json"))


def _file_of(sets: Path, reviewer: str) -> Path:
    # The hash keeps apart names that a file system would take for one, such as Li and li.
    digest = hashlib.sha256(json.dumps(reviewer).encode()).hexdigest()[:6]
    return sets / FOLDER / f"{file_stem(reviewer)}-{digest}.json"


def _read(path: Path, items: Collection[CheckItem] = ()) -> list[Answer]:
    # Importing it here lets a run without answers start without pydantic.
    from fluency.userfiles.validating import validate

    document = migrated(read_json(path, limit_mb=LIMIT_MB), items)
    return list(validate(document, _File, version=SCHEMA_VERSION, open_codes=True).answers)


def _write(path: Path, answers: Iterable[Answer]) -> None:
    stored = asdict(_File(SCHEMA_VERSION, tuple(answers)))
    write_atomic(path, json.dumps(stored, indent=2, ensure_ascii=False) + "\n")
