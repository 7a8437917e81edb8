"""judgements.json: what people said of text validity and page validity in `fluency review`."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.json_document import read_json_document
from fluency.values.items import CheckItem
from fluency.values.run import Judgement

FILE_NAME = "judgements.json"
SCHEMA_VERSION = 1

Key = tuple[str, str]


def key_of(item: CheckItem) -> Key:
    """The item and what was judged in it, so that an answer never outlives its reply or its screenshot."""
    content = [item.query, item.reply, item.sha256 if item.indicator == "page" else None]
    return item.id, hashlib.sha256(json.dumps(content).encode()).hexdigest()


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
    document = read_json_document(path, limit_mb=16)
    stored: dict[str, Any] = document.expect(document.data, dict, ())
    if (version := document.expect(stored.get("schema_version"), int, ("schema_version",))) > SCHEMA_VERSION:
        raise UsageError("score.newer-judgements", path=path, version=version)
    for index, entry in enumerate(document.expect(stored.get("judgements"), list, ("judgements",))):
        document.expect(entry, dict, ("judgements", index))
        for name, kind in (("item", str), ("content", str), ("valid", bool)):
            document.expect(entry.get(name), kind, ("judgements", index, name))
        for name in ("reason", "by"):
            document.expect(entry.get(name) or "", str, ("judgements", index, name))
    return stored
