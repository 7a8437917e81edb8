"""The flags --include, --exclude and --project choose among the turns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from fluency.messages import Message, Text
from fluency.sources.ledger import Dropped
from fluency.values.items import NO_PAGE_CAUSES, CheckItem
from fluency.values.routes import route_of
from fluency.values.run import Card, Case, Selection, Shot, Turn

UNMATCHED = Text(
    '{flag} "{pattern}" matches nothing. It must be a whole name or route; "*{pattern}*" matches a part of one.',
    "{flag}“{pattern}”没有匹配项。须填写完整的名称或页面路径；匹配其中一部分请写“*{pattern}*”。",
)
NO_ROUTE = Text(
    "Screenshots with no recorded route, which --project kept: {count}.",
    "有 {count} 张截图没有记录页面路径，--project 已将其保留。",
)


def select(
    cases: Sequence[Case], selection: Selection, unread: Iterable[str]
) -> tuple[list[Case], list[Dropped], list[Message]]:
    """Give the chosen cases, and the shots that were dropped. `unread` are files that --exclude may name too."""
    if not selection.include and not selection.exclude and selection.handoff_pages is None:
        return list(cases), [], []
    dropped: list[Dropped] = [("excluded", Shot(file)) for file in unread if _excludes(selection, file)]
    known = set().union(*(_names("", Turn(), shot) for _, shot in dropped))
    # Patterns that choose steps or pages cannot rule out a test that broke, since it might have gone on to any.
    case_names = {_plain(case.id) for case in cases}
    chooses_cases = all(_matches(pattern, case_names) for pattern in selection.include)

    def keeps(case: Case, turn: Turn, shot: Shot) -> bool:
        known.update(_names(case.id, turn, shot))
        is_unknown = shot.evidence.get("fault") == "test-broke" and not chooses_cases
        cause = _cause(replace(selection, include=()) if is_unknown else selection, case.id, turn, shot)
        dropped.extend([(cause, shot)] if cause else [])
        return not cause

    def chosen(case: Case, turn: Turn) -> Turn:
        """A turn that is left out stays as an empty one, so that the others keep their numbers."""
        if not turn.shots:
            return turn if turn == Turn() or keeps(case, turn, Shot("")) else Turn()
        shots = tuple(shot for shot in turn.shots if keeps(case, turn, shot))
        return replace(turn, shots=shots) if shots else Turn()

    kept = [replace(case, turns=tuple(chosen(case, turn) for turn in case.turns)) for case in cases]
    flags = (("--include", selection.include), ("--exclude", selection.exclude))
    warnings = [
        UNMATCHED(flag=flag, pattern=each) for flag, patterns in flags for each in patterns if not _matches(each, known)
    ]
    unrouted = sum(not _routes(turn, shot) for case in kept for turn in case.turns for shot in turn.shots if shot.file)
    if selection.handoff_pages is not None and unrouted:
        warnings.append(NO_ROUTE(count=unrouted))
    return [case for case in kept if any(turn != Turn() for turn in case.turns)], dropped, warnings


def is_selected(selection: Selection, item: CheckItem) -> bool:
    """Tell whether these flags would keep an item of an earlier report."""
    shot = Shot(item.screenshot or "", step=item.step, page=item.page)
    return not _cause(selection, item.case or "", Turn(card=Card(item.card_page)), shot)


def _excludes(selection: Selection, file: str) -> bool:
    return any(_matches(pattern, _names("", Turn(), Shot(file))) for pattern in selection.exclude)


def _cause(selection: Selection, case: str, turn: Turn, shot: Shot) -> str | None:
    names, routes, wanted = _names(case, turn, shot), _routes(turn, shot), selection.handoff_pages
    if selection.include and not any(_matches(pattern, names) for pattern in selection.include):
        return "not-included"
    if any(_matches(pattern, names) for pattern in selection.exclude):
        return "excluded"
    # With no card or a dead one, the route is the chat's own, and says nothing of the page that was due.
    opened = not turn.no_card and str(shot.evidence.get("fault")) not in NO_PAGE_CAUSES
    return "not-handoff" if wanted is not None and routes and not routes & wanted and opened else None


def _routes(turn: Turn, shot: Shot) -> set[str]:
    """A page that redirects is still the one that the card named."""
    pages = shot.page, turn.card and turn.card.path, turn.expect and turn.expect.page
    return {route_of(page) for page in pages if page}


def _names(case: str, turn: Turn, shot: Shot) -> set[str]:
    """Give everything that a user may call a shot by."""
    file = PurePosixPath(shot.file)
    paths = [part for path in (file, *map(PurePosixPath, _routes(turn, shot))) for part in (path, *path.parents)]
    names = {case, shot.step, file.stem, *file.parts, *map(str, paths)}
    return {_plain(name) for name in names if name} - {"", "."}


def _plain(name: str) -> str:
    return name.strip().replace("\\", "/").removeprefix("./").strip("/").casefold()


def _matches(pattern: str, names: set[str]) -> bool:
    plain = _plain(pattern)
    # It is taken to the letter first, since pytest puts brackets in names, and a route may be pasted with its query.
    if plain in names or ("=" in plain and _plain(route_of(plain)) in names):
        return True
    return any(fnmatchcase(name, plain) for name in names)
