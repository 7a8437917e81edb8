"""This reads stored reports into their trend."""

from collections.abc import Sequence
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Lang, Message, Text
from fluency.report.reading import pictures_root, read_report
from fluency.report.times import local_time
from fluency.trend.history import Drawn, build_trend, digest

OTHER_APPS = Text(
    "These reports are of different mini-programs ({ids}).",
    "这些报告来自不同的小程序（{ids}）。",
)
NO_REPORTS = Text(
    "There is no report.json under {path}. Write some with --out.",
    "{path} 下没有 report.json，请先用 --out 生成。",
)


def read_trend(paths: Sequence[Path], moved_to: Path | None, lang: Lang) -> tuple[Drawn, list[Message]]:
    """Give the trend and its warnings. Runs of the same second stay in the order given."""
    runs, apps = [], set()
    for file in {file.resolve(): file for path in paths for file in _report_files(path)}.values():
        report = read_report(file)
        root = pictures_root(report, file, moved_to)
        runs.append((local_time(report.created_at), digest(report, file.as_posix()), root))
        apps |= {report.app_id} if report.app_id else set()
    runs.sort(key=lambda run: run[0])
    _, newest, root = runs[-1]
    warnings = [OTHER_APPS(ids=", ".join(sorted(apps)))] if len(apps) > 1 else []
    failing = [trials[0] for trials in newest.failed.values()]
    return Drawn(build_trend([each for _, each, _ in runs], lang), failing, root, lang), warnings


def _report_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := sorted(path.rglob("report.json")):
        return files
    raise UsageError(NO_REPORTS(path=path))
