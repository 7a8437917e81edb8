"""Paths and the user's choices to the run that will be judged."""

from collections.abc import Sequence
from pathlib import Path

from fluency.errors import UsageError
from fluency.sources import load_run
from fluency.values.run import Run, Selection


def select_run(
    paths: Sequence[Path],
    *,
    latest: bool = False,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    project: Path | None = None,
) -> Run:
    pages = _handoff_pages(project) if project else None
    return load_run(paths, Selection(latest, tuple(include), tuple(exclude), pages))


def _handoff_pages(path: Path) -> frozenset[str]:
    from fluency.project import load_project

    if pages := load_project(path).handoff_pages:
        return pages
    raise UsageError("runs.no-handoff-pages", path=path)
