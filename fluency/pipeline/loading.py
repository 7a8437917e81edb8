"""The user's paths and choices give the run that will be judged."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.sources import load_run
from fluency.values.run import Run, Selection

if TYPE_CHECKING:
    from fluency.project import Project

NO_HANDOFF_PAGES = Text(
    "{path} declares no handoff page, so --project would leave out every page.",
    "{path} 没有声明任何 handoff 页面，--project 会排除所有页面。",
)


def select_run(
    paths: Sequence[Path],
    *,
    latest: bool = False,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    project: "Project | None" = None,
    encoding: str | None = None,
    sets: Path | None = None,
) -> Run:
    pages = _handoff_pages(project) if project else None
    return load_run(paths, Selection(latest, tuple(include), tuple(exclude), pages, sets), encoding)


def _handoff_pages(project: "Project") -> frozenset[str]:
    if pages := project.handoff_pages:
        return pages
    raise UsageError(NO_HANDOFF_PAGES(path=project.root))
