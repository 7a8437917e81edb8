"""What reviewers said. Each has a file of their own, so that two can work at once and Git can merge their work."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, get_args

from fluency.files import write_atomic
from fluency.messages import Text
from fluency.userfiles.stored import read_stored

NOT_ANSWERS = Text(
    "{path} is not a file of answers written by fluency review.", "{path} 不是 fluency review 生成的复核记录。"
)

SCHEMA_VERSION = 1
FOLDER = "answers"
Fault = Literal["page", "capture", "checker"]
FAULTS: tuple[Fault, ...] = get_args(Fault)


@dataclass(frozen=True, kw_only=True)
class Answer:
    key: str
    item: str
    indicator: str
    reviewer: str
    at: str
    label: str
    fault: Fault | None = None
    note: str | None = None
    why: str | None = None
    checker: str | None = None
    """The machine's answer at the time, which a later model does not change."""
    hard: bool = False
    """The checker doubted its verdict, or the picture alone had given another."""
    model_version: str | None = None
    screenshot: str | None = None
    sha256: str | None = None


@dataclass(frozen=True)
class _Stored:
    schema_version: int
    answers: tuple[Answer, ...]


def load_answers(sets: Path) -> list[Answer]:
    """Every reviewer's, oldest first."""
    files = sorted(path for path in (sets / FOLDER).glob("*.json") if not path.name.startswith("."))
    stored = [read_stored(path, _Stored, SCHEMA_VERSION, NOT_ANSWERS) for path in files]
    return sorted((answer for each in stored for answer in each.answers), key=lambda answer: answer.at)


def save_answers(sets: Path, reviewer: str, answers: Sequence[Answer]) -> None:
    # The hash keeps apart names that a file system would take for one, such as Li and li.
    digest = hashlib.sha256(json.dumps(reviewer).encode()).hexdigest()[:6]
    stored = _Stored(SCHEMA_VERSION, tuple(answer for answer in answers if answer.reviewer == reviewer))
    text = json.dumps(asdict(stored), indent=2, ensure_ascii=False) + "\n"
    write_atomic(sets / FOLDER / f"{file_stem(reviewer)}-{digest}.json", text)


def file_stem(name: str) -> str:
    """As much of a name as is safe in a file name on every system."""
    return re.sub(r"\W+", "-", name)[-48:].strip("-") or "unnamed"
