"""Plain screenshots: a file's case is its path without the extension."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from fluency.sources.pictures import SUFFIXES, is_picture
from fluency.sources.survey import Batch, Recording, Survey
from fluency.values.run import Case, Shot, Turn


def record_loose(survey: Survey, files: Iterable[Path], batch: Batch | None = None) -> None:
    cases: dict[str, list[Path]] = defaultdict(list)
    for file in files:
        survey.take(file)
        cases[survey.relative(file).removesuffix(file.suffix)].append(file)
    for case, namesakes in sorted(cases.items()):
        first, *others = map(survey.relative, sorted(namesakes, key=_rank))
        shots = [Shot(first), *(Shot(other, key=other) for other in others)]
        survey.recordings.append(Recording(Case(case, tuple(Turn(shots=(shot,)) for shot in shots)), batch))


def _rank(file: Path) -> tuple[int, str]:
    return SUFFIXES.index(file.suffix.lower()) if is_picture(file.suffix) else len(SUFFIXES), file.name
