"""Paths and the user's choices to the run that will be judged."""

from collections.abc import Sequence
from pathlib import Path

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
    return load_run(paths, Selection(latest, tuple(include), tuple(exclude)))
