"""The library's entry point."""

import os
from collections.abc import Sequence
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Lang
from fluency.pipeline.checking import check_run
from fluency.pipeline.loading import select_run
from fluency.pipeline.reporting import load_baseline
from fluency.settings import load_settings
from fluency.values.report import Report

StrPath = str | os.PathLike[str]


def check(
    *paths: StrPath,
    lang: Lang = "en",
    config: StrPath | None = None,
    min_score: float | None = None,
    baseline: StrPath | None = None,
    latest: bool = False,
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    project: StrPath | None = None,
    workers: int | None = None,
) -> Report:
    """Judge the screenshots in files, folders and test runs, as `fluency check` does.

    An unreadable picture is an `excluded` item. A missing path or a wrong setting raises `UsageError`.
    """
    if not paths:
        raise UsageError("common.no-paths")
    if lang not in ("en", "zh"):
        raise UsageError("common.bad-lang", value=lang)
    if min_score is not None and not 0 <= min_score <= 100:
        raise UsageError("common.bad-min-score", value=min_score)
    if workers is not None and workers < 1:
        raise UsageError("common.bad-workers", value=workers)
    settings = load_settings(_path(config))
    earlier = load_baseline(_path(baseline))
    run = select_run(
        [Path(path) for path in paths],
        latest=latest,
        include=[include] if isinstance(include, str) else include,
        exclude=[exclude] if isinstance(exclude, str) else exclude,
        project=_path(project),
    )
    return check_run(run, settings=settings, lang=lang, min_score=min_score, baseline=earlier, workers=workers)


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)
