"""judgements.json: what people said of text validity and page validity in `fluency review`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from fluency.files import write_atomic
from fluency.userfiles.json_file import read_json
from fluency.values.items import CheckItem
from fluency.values.judgements import Key, key_of
from fluency.values.run import Judgement

FILE_NAME = "judgements.json"
SCHEMA_VERSION = 1


@dataclass(frozen=True)
class _Entry:
    item: str
    content: str
    valid: Literal[True, False]
    reason: str | None = None
    by: str | None = None


@dataclass(frozen=True)
class _Stored:
    schema_version: int
    judgements: list[_Entry]


def load_judgements(root: Path) -> Mapping[Key, Judgement]:
    """Where an item was judged twice, the later answer stands."""
    return {
        (entry["item"], entry["content"]): Judgement(entry["valid"], entry.get("reason"), entry.get("by"))
        for entry in _read(root / FILE_NAME)["judgements"]
    }


def record_judgement(root: Path, item: CheckItem, *, valid: bool, reason: str | None, reviewer: str | None) -> None:
    """Keep a person's answer beside the run, replacing their earlier one on the same content."""
    stored = _read(root / FILE_NAME)
    name, content = key_of(item)
    entries = [e for e in stored["judgements"] if (e["item"], e["content"], e.get("by")) != (name, content, reviewer)]
    entries.append({"item": name, "content": content, "valid": valid, "reason": reason, "by": reviewer})
    write_atomic(root / FILE_NAME, json.dumps({**stored, "judgements": entries}, ensure_ascii=False, indent=2) + "\n")


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {"schema_version": SCHEMA_VERSION, "judgements": []}
    # Imported here, so that a run without judgements starts without pydantic.
    from fluency.userfiles.validating import validate

    document = read_json(path, limit_mb=16)
    validate(document, _Stored, version=SCHEMA_VERSION)
    stored: dict[str, Any] = document.data
    return stored
