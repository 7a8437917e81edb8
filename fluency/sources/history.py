"""Several runs under one path: which are the older ones, and which pictures a newer one lacks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from fluency.messages import Text
from fluency.sources.survey import Batch, Execution, Survey
from fluency.values.run import Shot, Turn

SEVERAL_RUNS = Text(
    "The path holds several runs, and all were judged. Add --latest to keep only the newest.",
    "该路径下有多次运行，已全部检测。加上 --latest 可只保留最新一次。",
)
LACKS_PICTURES = Text(
    "These cases lack screenshots that an earlier run of them took, so those count as not evaluated: {cases}.",
    "以下用例缺少先前运行中截取过的截图，这些截图计为未评测：{cases}。",
)
NOT_RUN_AGAIN = Text(
    "--latest left out cases that only an older run has, so they were not judged: {cases}.",
    "--latest 排除了只在较早运行中出现的用例，它们未被检测：{cases}。",
)

# Minium names an assertion's picture by its outcome. Where the assertion failed, the picture has another name.
PASSED_ASSERTION = "-success"
CASES_SHOWN = 5

Runs = Sequence[tuple[Batch, list[Execution]]]
"""The runs of one series, oldest first."""


def settle_history(survey: Survey, *, latest: bool) -> None:
    """Leave out the older runs if that is wanted, and else offer to. No older picture stands in for a newer one."""
    changed: dict[int, Execution | None] = {}
    added: list[Execution] = []
    dropped: set[str] = set()
    has_older = False
    for runs in _series(survey):
        completed, older = _completed(runs, latest=latest), _older(runs)
        has_older |= any(each.shots for each in older)
        changed |= completed
        if latest:
            changed |= dict.fromkeys(map(id, older))
            survey.left_out["older-run"] += sum(weight(turn) for each in older for turn in each.case.turns)
            owed = _owed_by_newest_run(runs, completed, older)
            added += owed
            dropped |= _only_in(older, runs) - {each.case.id for each in owed}
    if has_older and not latest:
        survey.warnings.append(SEVERAL_RUNS())
    if dropped:
        survey.warnings.append(NOT_RUN_AGAIN(cases=", ".join(sorted(dropped)[:CASES_SHOWN])))
    if lacking := sorted({each.case.id for each in (*changed.values(), *added) if each}):
        survey.warnings.append(LACKS_PICTURES(cases=", ".join(lacking[:CASES_SHOWN])))
    survey.executions = [*filter(None, (changed.get(id(each), each) for each in survey.executions)), *added]


def weight(turn: Turn) -> int:
    """How many the turn adds to a count of what was left out: its shots, or itself."""
    return len(turn.shots) or int(turn != Turn())


def _series(survey: Survey) -> Iterable[Runs]:
    by_batch: dict[Batch, list[Execution]] = {batch: [] for batch in survey.batches}
    for each in survey.executions:
        if each.batch:
            by_batch.setdefault(each.batch, []).append(each)
    series = defaultdict(list)
    for batch in sorted(by_batch, key=lambda batch: (batch.started, batch.name)):
        series[batch.series].append((batch, by_batch[batch]))
    return series.values()


def _older(runs: Runs) -> list[Execution]:
    older: list[Execution] = []
    ran_since: dict[str, set[str | None]] = defaultdict(set)
    broke_since: set[str] = set()

    def ran_again(each: Execution) -> bool:
        devices = ran_since[_test(each)]
        return bool(devices & _devices(each) or (devices and _knows_no_device(each))) or _test(each) in broke_since

    # A newest run that is empty names no test, so it is the newer run of them all.
    newest_is_empty = not runs[-1][1]
    for age, (batch, executions) in enumerate(reversed(runs)):
        repeated = list(filter(ran_again, executions))
        if age and (batch.gives_way_to == "any-run" or newest_is_empty):
            older += executions
        else:
            older += executions if repeated and batch.gives_way_to == "overlapping-run" else repeated
        for each in executions:
            ran_since[_test(each)] |= _devices(each)
        broke_since.update(map(_test, filter(_knows_no_device, executions)))
    return older


def _only_in(older: list[Execution], runs: Runs) -> set[str]:
    """The cases with pictures that no newer run repeats."""
    displaced = set(map(id, older))
    kept = {_test(each) for _, executions in runs for each in executions if id(each) not in displaced}
    return {each.case.id for each in older if each.shots and not {_test(each), each.case.id} & kept}


def _completed(runs: Runs, *, latest: bool) -> dict[int, Execution]:
    """By `id`, the executions that lack pictures which an earlier one took, with an empty shot for each."""
    completed = {}
    earlier: dict[str, dict[frozenset[str | None], Execution]] = defaultdict(dict)
    for _, executions in runs:
        for each in executions:
            by_device = earlier[_test(each)]
            model = by_device.get(_devices(each))
            if not model and _knows_no_device(each):
                model = next(reversed(by_device.values()), None)
            if model and (turns := _with_owed_shots(each, model, latest=latest)) != each.case.turns:
                completed[id(each)] = replace(each, case=replace(each.case, turns=turns))
        for each in filter(_has_pictures, executions):
            # A test that was killed is known only by its folder, which has its short name.
            for name in {_test(each), each.case.id}:
                model = earlier[name].get(_devices(each))
                if not model or model.broke or not each.broke:
                    earlier[name][_devices(each)] = each
    return completed


def _with_owed_shots(new: Execution, old: Execution, *, latest: bool) -> tuple[Turn, ...]:
    if new.shares_pictures:
        return new.case.turns
    if not old.shots[0].key:
        # In a run.json, a turn is known by its number.
        turns = new.case.turns or (Turn(),) * len(old.case.turns)
        return tuple(map(_owing, turns, (*old.case.turns, *[Turn()] * len(turns))))
    if not new.shots:
        return tuple(_owing(Turn(), turn) for turn in old.case.turns)
    if not (latest and new.broke and not old.broke):
        return new.case.turns
    taken = {shot.key for shot in new.shots}
    missed = [shot for shot in old.shots if shot.key not in taken and not (shot.step or "").endswith(PASSED_ASSERTION)]
    return (*new.case.turns, *(Turn(shots=(_emptied(shot),)) for shot in missed))


def _owed_by_newest_run(runs: Runs, completed: dict[int, Execution], older: list[Execution]) -> list[Execution]:
    """A newest run with no picture at all owes those of the last run that it displaced and that had some."""
    batch, newest = runs[-1]
    if any(each.shots or id(each) in completed for each in newest):
        return []
    displaced, ran = set(map(id, older)), set(map(_test, newest))
    for _, executions in reversed(runs):
        if owed := [each for each in executions if id(each) in displaced and each.shots and _test(each) not in ran]:
            emptied = ((each, tuple(_owing(Turn(), turn) for turn in each.case.turns)) for each in owed)
            return [replace(each, batch=batch, case=replace(each.case, turns=turns)) for each, turns in emptied]
    return []


def _owing(new: Turn, old: Turn) -> Turn:
    if new.shots or new.no_card or new.knowledge_only or old.no_card:
        return new
    return replace(new, shots=tuple(_emptied(shot) for shot in old.shots if shot.file))


def _emptied(shot: Shot) -> Shot:
    """With the same id, so that a baseline knows it."""
    return Shot("", shot.device, shot.trial, shot.step, shot.page, key=shot.key)


def _test(each: Execution) -> str:
    return each.full_name or each.case.id


def _devices(each: Execution) -> frozenset[str | None]:
    return frozenset({shot.device for shot in each.shots} or {each.device})


def _has_pictures(each: Execution) -> bool:
    return any(shot.file for shot in each.shots)


def _knows_no_device(each: Execution) -> bool:
    """It ended before it met a device, so it may be an execution on any."""
    return _devices(each) == {None} and not _has_pictures(each) and not each.shares_pictures
