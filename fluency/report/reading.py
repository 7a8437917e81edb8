"""This loads a stored report.json."""

from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.report.migration import migrated
from fluency.report.paths import report_file
from fluency.report.times import local_time
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import validate
from fluency.values.report import SCHEMA_VERSION, Report

NOT_A_REPORT = Text(
    "{path} is not a report.json. Give the one that --out writes for fluency run, check or score.",
    "{path} 不是 report.json。请指定 fluency run、check 或 score 通过 --out 生成的那个文件。",
)
BAD_TIME = Text(
    "{path}: created_at must be a time such as 2027-01-31T08:00:00Z.",
    "{path}：created_at 须为 2027-01-31T08:00:00Z 这样的时间。",
)

# A report takes about 1 kB an item.
LIMIT_MB = 256


def read_report(path: Path) -> Report:
    """Fields and codes from later releases are accepted."""
    path = report_file(path)
    try:
        document = read_json(path, limit_mb=LIMIT_MB)
    except UsageError:
        # Advice on mending its JSON would be no use for a page or a workbook.
        if path.suffix.lower() != ".json" and path.is_file():
            raise UsageError(NOT_A_REPORT(path=path)) from None
        raise
    if not isinstance(document.data, dict) or "tool_version" not in document.data:
        raise UsageError(NOT_A_REPORT(path=path))
    report = validate(document, Report, version=SCHEMA_VERSION, open_codes=True)
    try:
        local_time(report.created_at)
    except (ValueError, OverflowError, OSError):
        raise UsageError(BAD_TIME(path=path)) from None
    return migrated(report)


def pictures_root(report: Report, path: Path, moved_to: Path | None) -> Path:
    """Give the folder that the items' screenshots lie under."""
    if moved_to is None:
        return (report_file(path).parent / report.root).resolve()
    if not moved_to.is_dir():
        raise UsageError(common.MISSING_PATH(path=moved_to))
    return moved_to.resolve()
