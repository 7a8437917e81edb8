"""This writes a report to the folder that `--out` names."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.report import html, json_file, junit, markdown
from fluency.report.assets import Assets
from fluency.report.folder import refuse_foreign, write_formats
from fluency.report.paths import relative, report_file
from fluency.values.report import Report

REPLACES_BASELINE = Text(
    "--out would replace the baseline {path}, and this run's failures would then count as known. "
    "Choose another folder, or give --baseline a copy.",
    "--out 将覆盖基线 {path}，本次的未通过项随后会被当作已知问题。请换一个文件夹，或为 --baseline 指定一份副本。",
)

# The page is last, because it is the largest, and so the likeliest to find the disk full.
FORMATS = (
    junit.JUNIT,
    markdown.MARKDOWN,
    json_file.JSON,
    html.HTML,
)


def refuse_foreign_files(out: Path | None, baseline: Path | None = None) -> None:
    """Raise `UsageError` if a report in `out` would replace the baseline, or a file that we did not write."""
    if out is None:
        return
    refuse_foreign(out, FORMATS)
    stored = out / json_file.JSON.file
    if baseline and stored.exists() and report_file(baseline).exists() and stored.samefile(report_file(baseline)):
        raise UsageError(REPLACES_BASELINE(path=report_file(baseline)))


def write_report(
    report: Report, folder: Path, *, separate_assets: bool = False, progress: Callable[[int, int], None] | None = None
) -> None:
    assets = Assets(folder, "report-assets", separate=separate_assets, progress=progress)
    write_formats(replace(report, root=relative(Path(report.root), folder)), FORMATS, assets)
