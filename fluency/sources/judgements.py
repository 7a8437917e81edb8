"""judgements.json: people's answers on text validity and page validity, kept beside the run that they are about."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from fluency.files import write_atomic
from fluency.userfiles.json_file import read_json

FILE_NAME = "judgements.json"
SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Entry:
    item: str
    content: str
    valid: Literal[True, False]
    reason: str | None = None
    by: str | None = None
    wrong_page: str | None = None
    """The cause, where the checker had called the page wrong."""


@dataclass(frozen=True)
class _Stored:
    schema_version: int
    judgements: list[Entry]


def load_judgements(root: Path) -> list[Entry]:
    """Oldest first."""
    return _read(root / FILE_NAME)[1]


def record_judgements(root: Path, entries: Iterable[Entry]) -> None:
    """Each replaces its reviewer's earlier one on the same content. All else in the file stays as it is."""
    data, _ = _read(root / FILE_NAME)
    new = {(entry.item, entry.content, entry.by): asdict(entry) for entry in entries}
    kept = [each for each in data["judgements"] if (each["item"], each["content"], each.get("by")) not in new]
    text = json.dumps({**data, "judgements": [*kept, *new.values()]}, ensure_ascii=False, indent=2)
    write_atomic(root / FILE_NAME, text + "\n")


def _read(path: Path) -> tuple[dict[str, Any], list[Entry]]:
    """As written, and as understood."""
    if not path.is_file():
        return {"schema_version": SCHEMA_VERSION, "judgements": []}, []
    # Imported here, so that a run without judgements starts without pydantic.
    from fluency.userfiles.validating import validate

    document = read_json(path, limit_mb=16)
    return document.data, validate(document, _Stored, version=SCHEMA_VERSION).judgements
