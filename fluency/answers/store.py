"""The store of answers. Each reviewer has a file of their own, so that Git can merge their work."""

import hashlib
import json
import re
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path

from fluency.files import write_atomic
from fluency.messages import Text
from fluency.userfiles.stored import read_stored
from fluency.values.answers import Answer

NOT_ANSWERS = Text(
    "{path} is not a file of answers written by fluency review.", "{path} 不是 fluency review 生成的复核记录。"
)

SCHEMA_VERSION = 1
FOLDER = "answers"


@dataclass(frozen=True)
class _Stored:
    schema_version: int
    answers: tuple[Answer, ...]


def load_answers(sets: Path) -> list[Answer]:
    """Every reviewer's, oldest first."""
    return sorted((answer for answers in _read(sets).values() for answer in answers), key=lambda answer: answer.at)


def replace_answers(sets: Path, old: Collection[Answer], new: Answer | None) -> None:
    """The caller holds the folder's lock."""
    files = _read(sets)
    changed = {
        path: [answer for answer in answers if answer not in old]
        for path, answers in files.items()
        if any(answer in old for answer in answers)
    }
    if new:
        own = _file_of(sets, new.reviewer)
        # Written first, so that a failure on the way never leaves the reviewer with no answer.
        _write(own, [*changed.pop(own, files.get(own, ())), new])
    for path, answers in changed.items():
        _write(path, answers)


def file_stem(name: str) -> str:
    """As much of a name as is safe in a file name on every system."""
    return re.sub(r"\W+", "-", name)[-48:].strip("-") or "unnamed"


def _file_of(sets: Path, reviewer: str) -> Path:
    # The hash keeps apart names that a file system would take for one, such as Li and li.
    digest = hashlib.sha256(json.dumps(reviewer).encode()).hexdigest()[:6]
    return sets / FOLDER / f"{file_stem(reviewer)}-{digest}.json"


def _read(sets: Path) -> dict[Path, tuple[Answer, ...]]:
    files = sorted(path for path in (sets / FOLDER).glob("*.json") if not path.name.startswith("."))
    return {path: read_stored(path, _Stored, SCHEMA_VERSION, NOT_ANSWERS).answers for path in files}


def _write(path: Path, answers: Collection[Answer]) -> None:
    stored = _Stored(SCHEMA_VERSION, tuple(answers))
    write_atomic(path, json.dumps(asdict(stored), indent=2, ensure_ascii=False) + "\n")
