"""Several trials of one case, judged together by their pass rate."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from fluency.gate.outcomes import Outcome, item_name, some
from fluency.messages import Message, Text, common
from fluency.scoring import as_written
from fluency.values.items import CheckItem
from fluency.values.report import Trials

FLAKY = Text("flaky cases ({count}): {names}", "{count} 个用例结果不稳定：{names}")
PASS_RATE_BELOW = Text("pass rate below {rate}: {names}", "通过率低于 {rate}：{names}")
PASS_RATE_REACHED = Text(
    "every case with several trials has a pass rate of {rate} or more",
    "多次试验的用例通过率均达到 {rate}",
)


def subject(item: CheckItem) -> Hashable:
    """What the trials of one check have in common."""
    return item.id if item.trial is None else (item.indicator, item.case, item.turn, item.step, item.device)


def by_subject(items: Iterable[CheckItem]) -> dict[Hashable, list[CheckItem]]:
    """Evaluated items only: an excluded trial is neither a pass nor a failure."""
    groups = defaultdict(list)
    for item in items:
        if item.status in ("passed", "failed"):
            groups[subject(item)].append(item)
    return dict(groups)


def repeated(items: Iterable[CheckItem]) -> list[list[CheckItem]]:
    return [trials for trials in by_subject(items).values() if len({item.trial for item in trials}) > 1]


def pass_rate(trials: Sequence[CheckItem]) -> Fraction:
    return Fraction(sum(item.status == "passed" for item in trials), len(trials))


def flaky(items: Sequence[CheckItem]) -> tuple[Trials, ...]:
    return tuple(_tally(trials) for trials in repeated(items) if 0 < pass_rate(trials) < 1)


def tolerated(items: Sequence[CheckItem], min_pass_rate: float | None) -> set[str]:
    """Ids of the trials whose case passes often enough."""
    if min_pass_rate is None:
        return set()
    return {item.id for trials in repeated(items) if _reaches(trials, min_pass_rate) for item in trials}


def trial_outcomes(items: Sequence[CheckItem], min_pass_rate: float | None) -> Iterator[Outcome]:
    if unsteady := flaky(items):
        yield Outcome("warning", FLAKY(count=len(unsteady), names=_names(unsteady)))
    groups = repeated(items)
    if min_pass_rate is None or not groups:
        return
    rate = f"{min_pass_rate * 100:g}%"
    if below := [_tally(trials) for trials in groups if not _reaches(trials, min_pass_rate)]:
        yield Outcome("failed", PASS_RATE_BELOW(rate=rate, names=_names(below)))
    else:
        yield Outcome("passed", PASS_RATE_REACHED(rate=rate))


def _reaches(trials: Sequence[CheckItem], min_pass_rate: float) -> bool:
    accepted = sum(item.status == "passed" or item.waived is not None for item in trials)
    return Fraction(accepted, len(trials)) >= as_written(min_pass_rate)


def _tally(trials: Sequence[CheckItem]) -> Trials:
    passed = sum(item.status == "passed" for item in trials)
    return Trials(name=item_name(trials[0], trial=False), case=trials[0].case, passed=passed, total=len(trials))


def _names(tallies: Iterable[Trials]) -> Message:
    return some(common.TALLY(name=t.name, passed=t.passed, total=t.total) for t in tallies)
