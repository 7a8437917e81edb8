"""Plain screenshots and recordings: a file's case is its path without the extension."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from fluency.messages import Text
from fluency.sources.pictures import SUFFIXES, is_picture
from fluency.sources.survey import Batch, Execution, Survey
from fluency.values.names import TIME
from fluency.values.run import Case, Shot, Turn

NAMED_BY_TIME = Text(
    "Files named by the time cannot match a baseline or a waiver, since the next run's have other names: {names}. "
    "Name each after its page.",
    "以时间命名的文件在下次运行时名称会变，无法与基线或豁免对应：{names}。请按页面为文件命名。",
)


def record_loose(survey: Survey, files: Iterable[Path], batch: Batch | None = None) -> None:
    cases: dict[str, list[Path]] = defaultdict(list)
    for file in files:
        survey.take(file)
        cases[_name(survey, file).removesuffix(file.suffix)].append(file)
    for case, namesakes in sorted(cases.items()):
        first, *others = sorted(namesakes, key=_rank)
        shots = [
            Shot(survey.relative(first)),
            *(Shot(survey.relative(each), key=_name(survey, each)) for each in others),
        ]
        survey.executions.append(Execution(Case(case, tuple(Turn(shots=(shot,)) for shot in shots)), batch))


def warn_of_times(survey: Survey, files: Iterable[Path]) -> None:
    if timed := sorted(file for file in files if TIME.search(_name(survey, file))):
        survey.warnings.append(NAMED_BY_TIME(names=survey.some(timed)))


def _name(survey: Survey, file: Path) -> str:
    return survey.unzipped(file).relative_to(survey.base).as_posix()


def _rank(file: Path) -> tuple[int, Path]:
    return SUFFIXES.index(file.suffix.lower()) if is_picture(file.suffix) else len(SUFFIXES), file
