"""The library's entry points for whole runs."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Lang, Text
from fluency.pipeline.assessing import Assessor, Flags
from fluency.pipeline.loading import select_run
from fluency.values.report import Report

NO_PATHS = Text("Give at least one file or folder.", "请至少指定一个文件或文件夹。")
BAD_PATH = Text(
    "{value!r} is no path. Give each path as an argument of its own, as in check(*paths).",
    "{value!r} 不是路径。请把每个路径作为单独的参数传入，如 check(*paths)。",
)
BAD_LANG = Text('lang must be "en" or "zh", not {value!r}.', 'lang 只能是 "en" 或 "zh"，不能是 {value!r}。')
BAD_MIN_SCORE = Text(
    "The minimum score must be from 0 to 100, not {value}.",
    "最低分须在 0 到 100 之间，不能是 {value}。",
)
EMPTY_SETS = Text("sets must name a folder, or be None.", "sets 须为文件夹路径或 None。")
BAD_WORKERS = Text("workers must be 1 or more, not {value}.", "workers 至少为 1，不能是 {value}。")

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
    quick: bool = False,
    thorough: bool = False,
    sets: StrPath | None = None,
    encoding: str | None = None,
) -> Report:
    """Judge the screenshots in files, folders and test runs, as `fluency check` does.

    An unreadable picture is an `excluded` item. A missing path or a wrong setting raises `UsageError`.
    """
    flags = flags_of(lang=lang, config=config, min_score=min_score, baseline=baseline, project=project, workers=workers)
    assessor = Assessor(replace(flags, quick=quick, thorough=thorough, sets=sets_folder(sets)))
    run = select_run(
        _paths(paths),
        latest=latest,
        include=_patterns(include),
        exclude=_patterns(exclude),
        project=assessor.project,
        encoding=encoding,
        sets=assessor.options.sets.folder,
    )
    return assessor.check(run)


def score(
    *paths: StrPath,
    project: StrPath | None = None,
    first_review: bool = False,
    lang: Lang = "en",
    config: StrPath | None = None,
    min_score: float | None = None,
    baseline: StrPath | None = None,
    latest: bool = False,
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    workers: int | None = None,
    sets: StrPath | None = None,
    encoding: str | None = None,
) -> Report:
    """Predict all four metrics of WeChat's review, as `fluency score` does. Raises `UsageError` as `check` does."""
    flags = flags_of(lang=lang, config=config, min_score=min_score, baseline=baseline, project=project, workers=workers)
    assessor = Assessor(replace(flags, first_review=first_review, sets=sets_folder(sets)))
    run = select_run(
        _paths(paths),
        latest=latest,
        include=_patterns(include),
        exclude=_patterns(exclude),
        encoding=encoding,
        sets=assessor.options.sets.folder,
    )
    return assessor.score(run)


def flags_of(
    *,
    lang: Lang = "en",
    config: StrPath | None = None,
    min_score: float | None = None,
    baseline: StrPath | None = None,
    project: StrPath | None = None,
    workers: int | None = None,
) -> Flags:
    """Check a program's keywords as the command line checks its flags."""
    refuse_bad_lang(lang)
    if min_score is not None and not 0 <= min_score <= 100:
        raise UsageError(BAD_MIN_SCORE(value=min_score))
    if workers is not None and workers < 1:
        raise UsageError(BAD_WORKERS(value=workers))
    return Flags(
        lang=lang,
        config=optional_path(config),
        min_score=min_score,
        baseline=optional_path(baseline),
        project=optional_path(project),
        workers=workers,
    )


def optional_path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)


def sets_folder(path: StrPath | None) -> Path | None:
    # An empty one would stand for the working folder, where the pictures under any `ok` would count as answers.
    if path == "":
        raise UsageError(EMPTY_SETS())
    return optional_path(path)


def refuse_bad_lang(lang: str) -> None:
    if lang not in ("en", "zh"):
        raise UsageError(BAD_LANG(value=lang))


def _paths(paths: Sequence[StrPath]) -> list[Path]:
    if not paths:
        raise UsageError(NO_PATHS())
    for path in paths:
        if path == "" or not isinstance(path, str | os.PathLike):
            raise UsageError(BAD_PATH(value=path))
    return [Path(path) for path in paths]


def _patterns(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
