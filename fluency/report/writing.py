"""The four files of `--out`."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from fluency.files import write_atomic
from fluency.report.assets import Assets
from fluency.report.html import render_html
from fluency.report.junit import render_junit
from fluency.report.markdown import render_markdown
from fluency.report.paths import relative
from fluency.values.report import Report


def write_report(
    report: Report, folder: Path, *, separate_assets: bool = False, progress: Callable[[int, int], None] | None = None
) -> None:
    """All four are rendered before any is replaced, so an interruption leaves the earlier report whole."""
    root = Path(report.root)
    stored = replace(report, root=relative(root, folder))
    assets = Assets(folder, "report-assets", separate=separate_assets)
    files: dict[str, str | bytes] = {
        "report.html": render_html(stored, root, assets, progress),
        "junit.xml": render_junit(stored),
        "summary.md": render_markdown(stored),
        "report.json": json.dumps(asdict(stored), indent=2, ensure_ascii=False) + "\n",
    }
    for name, content in files.items():
        write_atomic(folder / name, content)
    assets.remove_stale()
