"""Flags, settings and the project to the options that every check sees."""

from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.settings import Settings
from fluency.values.options import Depth, Options

BOTH_DEPTHS = Text("Choose either --quick or --thorough.", "--quick 和 --thorough 只能选一个。")


def depth_of(*, quick: bool, thorough: bool) -> Depth:
    if quick and thorough:
        raise UsageError(BOTH_DEPTHS())
    return "quick" if quick else "thorough" if thorough else "default"


def judging_options(
    settings: Settings, depth: Depth, *, sets: Path | None = None, project: Path | None = None
) -> Options:
    return Options(
        depth=depth,
        home_page=_home_page(project) if project else None,
        longest_blocker_ms=round(1000 * settings.recording.blocker_s),
        longest_wait_ms=round(1000 * settings.recording.wait_s),
    )


def _home_page(path: Path) -> str | None:
    from fluency.project import load_project

    return load_project(path).home_page
