"""Files on disk to a `Run`."""

import os
from collections.abc import Sequence
from pathlib import Path

from fluency.errors import UsageError
from fluency.sources.pictures import find_pictures
from fluency.values.run import Case, Run, Selection, Shot, Turn


def load_run(paths: Sequence[Path], selection: Selection) -> Run:
    for path in paths:
        if not path.exists():
            raise UsageError("common.missing-path", path=path)
    paths = [path.resolve() for path in paths]
    root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    files = sorted({file for path in paths for file in (find_pictures(path) if path.is_dir() else [path])})
    names = [file.relative_to(root) for file in files]
    return Run(root, tuple(Case(n.with_suffix("").as_posix(), (Turn(shots=(Shot(n.as_posix()),)),)) for n in names))
