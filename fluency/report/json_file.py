"""report.json holds the whole report, for programs and for later commands."""

import json
from dataclasses import asdict

from fluency.report.assets import Assets
from fluency.report.folder import Format
from fluency.values.report import Report


def render_json(report: Report, _assets: Assets) -> str:
    return json.dumps(asdict(report), indent=2, ensure_ascii=False) + "\n"


# The keys may come in any order, as a program may have saved the file again.
JSON = Format("report.json", r'(?=.*?"tool_version")(?=.*?"model_version")(?=.*?"gate")\s*\{', render_json)
