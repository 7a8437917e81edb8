"""A path may hold several runs of a case. No older picture stands in for a newer one, with --latest or without it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from fluency.messages import Message, Text
from fluency.sources.builds import Build, build_of, builds_around
from fluency.sources.claims import Execution, unjudged
from fluency.sources.ledger import Dropped
from fluency.sources.listing import Listing, some
from fluency.values.run import Case, Shot, Turn

SEVERAL_RUNS = Text(
    "The path holds several runs, and all were judged. Add --latest to keep only the newest.",
    "该路径下有多次运行，已全部检测。加上 --latest 可只保留最新一次。",
)
LACKS_PICTURES = Text(
    "These cases lack screenshots that an earlier run of them took, so those count as not evaluated: {cases}.",
    "以下用例缺少先前运行中截取过的截图，这些截图计为未评测：{cases}。",
)
NOT_RUN_AGAIN = Text(
    "The newest run lacks these cases, so they count as not evaluated: {cases}. Name any that is gone in --exclude.",
    "最新一次运行缺少以下用例，它们计为未评测：{cases}。已删除的用例请用 --exclude 排除。",
)

Devices = set[str | None]
"""It is empty for an execution that ended before it met a device, and so may have been on any."""
Ran = dict[tuple[str, ...], list[tuple[Devices, set[object]]]]


@dataclass(frozen=True)
class _Attempt:
    """An execution has this place among the runs."""

    execution: Execution
    position: int
    folder: Path
    test: tuple[tuple[str, ...], str]
    """A test is known by its run's series and its own name."""

    @property
    def age(self) -> tuple[tuple[tuple[int, ...], ...], float]:
        return build_of(self.folder).stamps, self.execution.started

    @cached_property
    def devices(self) -> Devices:
        shots = self.execution.shots
        return {shot.device for shot in shots if shot.file or shot.device} or {self.execution.device} - {None}


def settle_history(
    listing: Listing, executions: Sequence[Execution], idle: Iterable[Path], *, latest: bool
) -> tuple[list[Execution], list[Dropped], list[Message]]:
    """Give each execution the shots that it owes. With `latest`, also drop what a newer one has replaced."""
    attempts = sorted(_attempts(listing, executions), key=lambda attempt: attempt.age)
    ran = _builds_by_series(attempts, map(listing.plain, idle))
    by_test: dict[object, list[_Attempt]] = defaultdict(list)
    for attempt in attempts:
        by_test[attempt.test].append(attempt)
    settled, dropped = list(executions), []
    warned: dict[Text, set[str]] = defaultdict(set)
    for repeats in by_test.values():
        for attempt, turns in zip(repeats, _with_owed_shots(repeats, latest=latest), strict=True):
            case = attempt.execution.case
            newer = [each.devices for each in repeats if each.age > attempt.age]
            standing = tuple(_not_replaced(turn, newer) for turn in turns)
            if _lacks_pictures(turns, case) and (standing == turns or not latest):
                warned[LACKS_PICTURES].add(case.id)
            if not latest:
                if standing != turns:
                    warned[SEVERAL_RUNS].add(case.id)
                standing = turns
            elif all(turn == Turn() for turn in standing):
                standing = ()
            elif _newest_build_lacks(attempt, ran):
                standing = tuple(map(_unseen, standing))
                warned[NOT_RUN_AGAIN].add(case.id)
            dropped += [("older-run", shot) for shot in _lost(case.turns, standing)]
            settled[attempt.position] = replace(attempt.execution, case=replace(case, turns=standing))
    return settled, dropped, [text(cases=some(sorted(cases))) for text, cases in warned.items()]


def _attempts(listing: Listing, executions: Sequence[Execution]) -> Iterator[_Attempt]:
    # A test that was killed is known only by its folder, which has its short name.
    full_names = {each.case.id: each.full_name for each in executions if each.full_name}
    for position, each in enumerate(executions):
        if each.folder:
            folder = listing.plain(each.folder)
            name = each.full_name or full_names.get(each.case.id, each.case.id)
            yield _Attempt(each, position, folder, (build_of(folder).series, name))


def _with_owed_shots(attempts: Sequence[_Attempt], *, latest: bool) -> Iterator[tuple[Turn, ...]]:
    """Yield each attempt's turns, with an empty shot for each that an earlier attempt took and this one should have."""
    taken: dict[str | None, list[tuple[int, Shot]]] = {}
    for attempt in attempts:
        new = attempt.execution
        turns, keys = list(new.case.turns), {shot.key for shot in new.shots}
        answered = {index for index, turn in enumerate(turns) if turn.shots or turn.no_card or turn.knowledge_only}
        for index, shot in (each for device in taken if _may_be(device, attempt.devices) for each in taken[device]):
            if shot.key:
                # A test that ran to its end with other steps has changed, and owes nothing.
                if shot.key not in keys and (not new.shots or (new.broke and latest)):
                    turns.append(Turn(shots=(_emptied(shot),)))
            elif latest or index < len(turns) or not new.case.turns:
                # In a run.json, a turn is known by its number.
                turns += [Turn()] * (index + 1 - len(turns))
                if index not in answered:
                    turns[index] = replace(turns[index], shots=(*turns[index].shots, _emptied(shot)))
        if new.broke and len(turns) == len(new.case.turns):
            key = f"{attempt.test[1]}:unfinished"
            turns.append(Turn(shots=(replace(unjudged("test-broke", new.broke), device=new.device, key=key),)))
        yield tuple(turns)
        shots = [(index, shot) for index, turn in enumerate(new.case.turns) for shot in turn.shots if shot.file]
        for device in {shot.device for _, shot in shots} - (taken.keys() if new.broke else set()):
            taken[device] = [(index, shot) for index, shot in shots if shot.device == device]


def _may_be(device: str | None, devices: Devices) -> bool:
    return not devices or device in devices


def _not_replaced(turn: Turn, newer: Sequence[Devices]) -> Turn:
    """Keep the shots on devices that no newer attempt used. A turn left with none keeps only its number."""
    if not newer:
        return turn
    on_a_device = (shot for shot in turn.shots if shot.file or shot.device)
    shots = tuple(shot for shot in on_a_device if not any(_may_be(shot.device, devices) for devices in newer))
    return replace(turn, shots=shots) if shots else Turn()


def _builds_by_series(attempts: Iterable[_Attempt], idle: Iterable[Path]) -> Ran:
    """Give each series its builds, newest first, with the devices and the tests that each ran."""
    builds: dict[Build, list[_Attempt]] = {build_of(folder): [] for folder in idle}
    for attempt in attempts:
        for build in builds_around(attempt.folder):
            builds.setdefault(build, []).append(attempt)
    ran: Ran = defaultdict(list)
    for build, own in sorted(builds.items(), key=lambda each: each[0], reverse=True):
        devices = {device for each in own for device in each.devices} - {None}
        ran[build.series].append((devices, {each.test for each in own}))
    return ran


def _newest_build_lacks(attempt: _Attempt, ran: Ran) -> bool:
    """A run on other devices alone is no newer build of this attempt's."""
    own = attempt.devices - {None}
    for series in (build.series for build in builds_around(attempt.folder)):
        tests = next(tests for devices, tests in ran[series] if not own or not devices or own & devices)
        if attempt.test not in tests:
            return True
    return False


def _unseen(turn: Turn) -> Turn:
    """Keep what the turn asked, and nothing of what an older build answered."""
    owed = () if turn.knowledge_only or turn == Turn() else (Shot(""),)
    return Turn(turn.query, knowledge_only=turn.knowledge_only, shots=tuple(map(_emptied, turn.shots)) or owed)


def _emptied(shot: Shot) -> Shot:
    """The empty shot has the same id, so that a baseline knows it."""
    return Shot("", shot.device, shot.trial, shot.step, shot.page, key=shot.key)


def _lost(before: Sequence[Turn], after: Sequence[Turn]) -> Iterator[Shot]:
    """Yield the shots that are gone, and an empty one for each turn without any that is gone."""
    for old, new in zip_longest(before, after, fillvalue=Turn()):
        yield from (shot for shot in old.shots if shot not in new.shots)
        if not old.shots and old != Turn() and new == Turn():
            yield Shot("")


def _lacks_pictures(turns: Sequence[Turn], case: Case) -> bool:
    added = [shot for turn in turns for shot in turn.shots if not shot.excluded]
    return len(added) > sum(not shot.excluded for turn in case.turns for shot in turn.shots)
