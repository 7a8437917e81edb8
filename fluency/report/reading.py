"""A stored report.json back to a `Report`."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from fluency.errors import UsageError
from fluency.files import read_text
from fluency.values.report import SCHEMA_VERSION, Report

T = TypeVar("T")

# A report takes about 1 kB an item.
LIMIT_MB = 256


def report_file(path: Path) -> Path:
    """The folder that `--out` wrote stands for its report.json."""
    return path / "report.json" if path.is_dir() else path


def read_report(path: Path) -> Report:
    path = report_file(path)
    if path.suffix.lower() in (".html", ".xml", ".md"):
        raise UsageError("report.wrong-format", path=path)
    report = read_stored(path, Report, SCHEMA_VERSION, "report.not-a-report")
    try:
        created(report)
    except (ValueError, OverflowError) as error:
        raise UsageError("report.not-a-report", path=path, key="created_at", error=error) from None
    return report


def created(report: Report) -> datetime:
    moment = datetime.fromisoformat(report.created_at)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def pictures_root(report: Report, path: Path, moved_to: Path | None) -> Path:
    """The folder that the items' screenshots lie under."""
    if moved_to is None:
        return (report_file(path).parent / report.root).resolve()
    if not moved_to.is_dir():
        raise UsageError("common.missing-path", path=moved_to)
    return moved_to.resolve()


def read_stored(path: Path, shape: type[T], version: int, wrong_shape: str) -> T:
    """A versioned JSON file of ours. Fields and codes from later releases are accepted."""
    try:
        data = json.loads(read_text(path, limit_mb=LIMIT_MB))
    except (ValueError, RecursionError) as error:
        raise UsageError("report.bad-json", path=path, error=error) from None
    found = data.get("schema_version") if isinstance(data, dict) else None
    if not isinstance(found, int):
        raise UsageError(wrong_shape, path=path, key="schema_version", error="Field required, as a whole number")
    if found > version:
        raise UsageError("report.newer", path=path, found=found, known=version)
    validator = SchemaValidator(_with_open_codes(TypeAdapter(shape).core_schema))
    try:
        value: T = validator.validate_python(data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise UsageError(wrong_shape, path=path, key=".".join(map(str, first["loc"])), error=first["msg"]) from None
    return value


def _with_open_codes(schema: Any) -> Any:
    """The same schema, with any text allowed where our types list today's codes."""
    if isinstance(schema, list):
        return [_with_open_codes(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "literal":
        return {"type": "str"}
    return {key: _with_open_codes(part) for key, part in schema.items()}
