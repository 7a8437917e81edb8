"""This loads a stored report.json."""

from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.report.migration import migrated
from fluency.report.paths import report_file
from fluency.report.times import utc_time
from fluency.userfiles.stored import read_stored
from fluency.values.report import SCHEMA_VERSION, Report

WRONG_FORMAT = Text(
    "{path} is for reading, not for loading. Give the report.json beside it.",
    "{path} 仅供阅读，无法载入。请指定同一文件夹中的 report.json。",
)
NOT_A_REPORT = Text(
    "{path} is not a report.json written by fluency check or score.",
    "{path} 不是 fluency check 或 score 生成的 report.json。",
)
BAD_TIME = Text(
    "{path}: created_at must be a time such as 2027-01-31T08:00:00Z.",
    "{path}：created_at 须为 2027-01-31T08:00:00Z 这样的时间。",
)


def read_report(path: Path) -> Report:
    path = report_file(path)
    if path.suffix.lower() in (".html", ".xml", ".md"):
        raise UsageError(WRONG_FORMAT(path=path))
    report = read_stored(path, Report, SCHEMA_VERSION, NOT_A_REPORT)
    try:
        utc_time(report.created_at)
    except (ValueError, OverflowError):
        raise UsageError(BAD_TIME(path=path)) from None
    return migrated(report)


def pictures_root(report: Report, path: Path, moved_to: Path | None) -> Path:
    """Give the folder that the items' screenshots lie under."""
    if moved_to is None:
        return (report_file(path).parent / report.root).resolve()
    if not moved_to.is_dir():
        raise UsageError(common.MISSING_PATH(path=moved_to))
    return moved_to.resolve()
