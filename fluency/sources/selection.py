"""--include, --exclude and --project."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from fluency.messages import Text
from fluency.sources.left_out import LeftOutCause
from fluency.sources.survey import Survey
from fluency.values.evidence import Evidence
from fluency.values.items import NO_PAGE_CAUSES
from fluency.values.routes import route_of
from fluency.values.run import Case, Selection, Shot, Turn

UNMATCHED = Text(
    '{flag} "{pattern}" matches nothing. It must be a whole name or route; "*{pattern}*" matches a part of one.',
    "{flag}“{pattern}”没有匹配项。须填写完整的名称或页面路径；匹配其中一部分请写“*{pattern}*”。",
)
NO_ROUTE = Text(
    "Screenshots with no recorded route, which --project kept: {count}.",
    "有 {count} 张截图没有记录页面路径，--project 已将其保留。",
)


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
    left_out: Counter[LeftOutCause]
    matched: set[str] = field(default_factory=set)
    without_route: int = 0

    def turn(self, case: Case, turn: Turn) -> Turn:
        """A turn that is left out stays as an empty one, so that the others keep their numbers."""
        if not turn.shots:
            return turn if turn == Turn() or self.keeps(case, turn, Shot("")) else Turn()
        shots = tuple(shot for shot in turn.shots if self.keeps(case, turn, shot))
        return replace(turn, shots=shots) if shots else Turn()

    def keeps(self, case: Case, turn: Turn, shot: Shot) -> bool:
        # A page that redirects is still the one that the card named.
        pages = shot.page, turn.card and turn.card.path, turn.expect and turn.expect.page
        routes = {route_of(page) for page in pages if page}
        names = _names(case, shot, routes)
        included = {pattern for pattern in self.selection.include if _matches(pattern, names)}
        excluded = {pattern for pattern in self.selection.exclude if _matches(pattern, names)}
        self.matched |= included | excluded
        handoff_pages = self.selection.handoff_pages
        cause: LeftOutCause
        if self.selection.include and not included:
            cause = "not-included"
        elif excluded:
            cause = "excluded"
        elif handoff_pages is not None and routes and not routes & handoff_pages and _opened_a_page(turn, shot):
            cause = "not-handoff"
        else:
            self.without_route += handoff_pages is not None and not routes and bool(shot.file)
            return True
        self.left_out[cause] += 1
        return False


def _opened_a_page(turn: Turn, shot: Shot) -> bool:
    """With no card or a dead one, the route is the chat's own, and says nothing of the page that was due."""
    return not turn.no_card and Evidence.parse(shot.evidence).fault not in NO_PAGE_CAUSES


def _names(case: Case, shot: Shot, routes: set[str]) -> set[str]:
    """Everything that a user may call a shot by."""
    file = PurePosixPath(shot.file)
    paths = [part for path in (file, *map(PurePosixPath, routes)) for part in (path, *path.parents)]
    names = {case.id, shot.step, file.stem, *file.parts, *map(str, paths)}
    return {_plain(name) for name in names if name} - {"", "."}


def _plain(name: str) -> str:
    return name.strip().replace("\\", "/").removeprefix("./").strip("/").casefold()


def _matches(pattern: str, names: set[str]) -> bool:
    plain = _plain(pattern)
    # Taken to the letter first, since pytest puts brackets in names, and a route may be pasted with its query.
    if plain in names or ("=" in plain and _plain(route_of(plain)) in names):
        return True
    return any(fnmatchcase(name, plain) for name in names)
