"""Files of answers from earlier releases are brought up to date here, as they are loaded."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Literal

from fluency.userfiles.document import Document
from fluency.values.answers import NAMELESS, answer_key
from fluency.values.items import CheckItem
from fluency.values.redaction import redacted

Row = dict[str, Any]


@dataclass(frozen=True)
class _FirstJudgement:
    item: str
    content: str
    valid: Literal[True, False]
    reason: str | None = None
    by: str | None = None
    wrong_page: str | None = None


@dataclass(frozen=True)
class _FirstJudgements:
    judgements: list[_FirstJudgement]


def migrated(document: Document, items: Collection[CheckItem]) -> Document:
    """A file that is damaged or newer is left for its validation to refuse."""
    from fluency.userfiles.validating import validate

    data = document.data
    if not isinstance(data, dict):
        return document
    rows = data.get("answers")
    if "judgements" in data:
        rows = [_from_judgement(each) for each in validate(document, _FirstJudgements, version=2).judgements]
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        return document
    if data.get("schema_version") == 1:
        rows = [_from_first_answer(row) for row in rows]
    # A digest cannot be undone, so a row keeps its old key until it meets the item that gives the new one.
    keys = {_first_key(item): answer_key(item) for item in items}
    rows = [row | {"key": keys.get(str(row.get("key")), row.get("key"))} for row in rows]
    return replace(document, data=data | {"answers": rows})


def _from_judgement(old: _FirstJudgement) -> Row:
    return {
        "key": f"{old.item} {old.content}",
        "item": old.item,
        "indicator": old.item.partition(":")[0],
        "reviewer": old.by or NAMELESS,
        "label": "valid" if old.valid else "invalid",
        "note": old.reason,
        "wrong_page": old.wrong_page,
    }


def _first_key(item: CheckItem) -> str:
    content = [item.query, item.reply, item.sha256 if item.indicator == "page" else None]
    return f"{item.id} {hashlib.sha256(json.dumps(content).encode()).hexdigest()}"


def _from_first_answer(row: Row) -> Row:
    # The first release marked a doubtful failure, and one that only the driver saw, alike as hard. The latter leaves
    # the same picture once it is mended, so neither confirmation may go on failing that picture.
    unclear = bool(row.get("hard")) and row.get("label") == row.get("checker") != "ok"
    return row | {
        "by_evidence": unclear if row.get("by_evidence") is None else row["by_evidence"],
        "note": redacted(row.get("note")),
        "query": redacted(row.get("query")),
    }
