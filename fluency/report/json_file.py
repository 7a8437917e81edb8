"""report.json holds the whole report, for programs and for later commands."""

import json
from dataclasses import asdict
from typing import Any

from fluency.report.folder import Format
from fluency.values.report import Report


def as_json(value: Any) -> str:
    return json.dumps(asdict(value), indent=2, ensure_ascii=False) + "\n"


# The keys may come in any order, as a program may have saved the file again.
JSON: Format[Report] = Format(
    "report.json", r'(?=.*?"tool_version")(?=.*?"model_version")(?=.*?"gate")\s*\{', lambda report, _: as_json(report)
)
