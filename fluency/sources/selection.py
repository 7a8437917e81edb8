"""--latest, --include, --exclude and --project."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from fluency.messages import Text
from fluency.sources.survey import Batch, Recording, Survey
from fluency.values.routes import route_of
from fluency.values.run import Case, Selection, Shot, Turn

SEVERAL_RUNS = Text(
    "The path holds several runs, and all were judged. Add --latest to keep only the newest.",
    "该路径下有多次运行，已全部检测。加上 --latest 可只保留最新一次。",
)
UNMATCHED = Text(
    '{flag} "{pattern}" matches nothing. It must be a whole name or route; "*{pattern}*" matches a part of one.',
    "{flag}“{pattern}”没有匹配项。须填写完整的名称或页面路径；匹配其中一部分请写“*{pattern}*”。",
)
NO_ROUTE = Text(
    "Screenshots with no recorded route, which --project kept: {count}.",
    "有 {count} 张截图没有记录页面路径，--project 已将其保留。",
)


def keep_latest(survey: Survey, wanted: bool) -> None:
    """Leave out the older runs if that is wanted, and else offer to."""
    newest: dict[str, Batch] = {}
    batches = {recording.batch for recording in survey.recordings if recording.batch}
    for batch in sorted(batches, key=lambda batch: (batch.started, batch.name)):
        newest[batch.series] = batch

    def is_older(recording: Recording) -> bool:
        return recording.batch is not None and recording.batch.name != newest[recording.batch.series].name

    older = list(filter(is_older, survey.recordings))
    if older and wanted:
        survey.left_out["older-run"] += sum(len(turn.shots) for each in older for turn in each.case.turns)
        survey.recordings = [recording for recording in survey.recordings if not is_older(recording)]
    elif older:
        survey.warnings.append(SEVERAL_RUNS())


def select(survey: Survey, cases: list[Case], selection: Selection) -> list[Case]:
    if not selection.include and not selection.exclude and selection.handoff_pages is None:
        return cases
    chooser = _Chooser(selection, survey.left_out)
    cases = [replace(case, turns=tuple(chooser.turn(case, turn) for turn in case.turns)) for case in cases]
    for flag, patterns in (("--include", selection.include), ("--exclude", selection.exclude)):
        unmatched = [pattern for pattern in patterns if pattern not in chooser.matched]
        survey.warnings += [UNMATCHED(flag=flag, pattern=pattern) for pattern in unmatched]
    if chooser.without_route:
        survey.warnings.append(NO_ROUTE(count=chooser.without_route))
    return [case for case in cases if any(turn != Turn() for turn in case.turns)]


@dataclass
class _Chooser:
    selection: Selection
    left_out: Counter[str]
    matched: set[str] = field(default_factory=set)
    without_route: int = 0

    def turn(self, case: Case, turn: Turn) -> Turn:
        """A turn that is left out stays as an empty one, so that the others keep their numbers."""
        if not turn.shots:
            return turn if not (turn.card or turn.excluded) or self.keeps(case, turn, Shot("")) else Turn()
        shots = tuple(shot for shot in turn.shots if self.keeps(case, turn, shot))
        return replace(turn, shots=shots) if shots else Turn()

    def keeps(self, case: Case, turn: Turn, shot: Shot) -> bool:
        page = shot.page or (turn.card and turn.card.path)
        route = route_of(page) if page else None
        names = _names(case, shot, route)
        included = {pattern for pattern in self.selection.include if _matches(pattern, names)}
        excluded = {pattern for pattern in self.selection.exclude if _matches(pattern, names)}
        self.matched |= included | excluded
        handoff_pages = self.selection.handoff_pages
        if self.selection.include and not included:
            cause = "not-included"
        elif excluded:
            cause = "excluded"
        elif handoff_pages is not None and route and route not in handoff_pages:
            cause = "not-handoff"
        else:
            self.without_route += handoff_pages is not None and not route
            return True
        self.left_out[cause] += 1
        return False


def _names(case: Case, shot: Shot, route: str | None) -> set[str]:
    """Everything that a user may call a shot by."""
    file, page = PurePosixPath(shot.file), PurePosixPath(route or "")
    names = {case.id, shot.step, file.stem, *file.parts, *map(str, (file, *file.parents, page, *page.parents))}
    return {_plain(name) for name in names if name} - {"", "."}


def _plain(name: str) -> str:
    return name.strip().replace("\\", "/").removeprefix("./").strip("/").casefold()


def _matches(pattern: str, names: set[str]) -> bool:
    plain = _plain(pattern)
    # Taken to the letter first, since pytest puts brackets in names, and a route may be pasted with its query.
    if plain in names or ("=" in plain and _plain(route_of(plain)) in names):
        return True
    return any(fnmatchcase(name, plain) for name in names)
