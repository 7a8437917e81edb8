"""Reports, oldest first, to a `Trend`. Items are matched on their ids."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from sys import intern
from typing import Literal, NamedTuple

from fluency.gate.outcomes import item_name
from fluency.gate.trials import pass_rate, repeated
from fluency.messages import Lang
from fluency.report import wording
from fluency.values.items import METRIC_KEYS, CheckItem, MetricKey
from fluency.values.report import Report

Result = Literal["passed", "failed", "mixed"]
# One change is a regression or a fix. Changing back as well is what makes a case flaky.
FLAKY_FLIPS = 2


@dataclass(frozen=True, kw_only=True)
class Point:
    run: int
    """From 1, oldest first."""
    report: str
    created_at: str
    model_version: str
    app_version: str | None
    gate: str
    scores: Mapping[str, float | None]
    composite: float | None


@dataclass(frozen=True, kw_only=True)
class Failure:
    """One unbroken spell in which an item failed. A run that did not evaluate it does not break the spell."""

    id: str
    name: str
    case: str | None
    cause: str | None
    reason: str | None
    state: Literal["failing", "fixed", "unknown"]
    began: int
    began_at: str
    last_passed: int | None
    """None where no earlier run passed it, so the fault may be older."""
    fixed_in: int | None


@dataclass(frozen=True, kw_only=True)
class Flaky:
    name: str
    case: str | None
    passed: int
    total: int
    history: tuple[Result | None, ...]


@dataclass(frozen=True, kw_only=True)
class Trend:
    schema_version: int = 1
    runs: tuple[Point, ...]
    failures: tuple[Failure, ...]
    histories: Mapping[str, tuple[Result | None, ...]]
    """Run by run, for each id that ever failed."""
    flaky: tuple[Flaky, ...]

    @property
    def metrics(self) -> list[MetricKey]:
        return [key for key in METRIC_KEYS if any(key in run.scores for run in self.runs)]

    def latest_failures(self, state: str) -> list[Failure]:
        """Each item's last spell only: a flaky one has dozens."""
        last = {failure.id: failure for failure in sorted(self.failures, key=lambda failure: failure.began)}
        return [failure for failure in self.failures if failure.state == state and last[failure.id] is failure]


class Digest(NamedTuple):
    """What a trend needs of a report, so that a year of them fits in memory."""

    point: Point
    passed: dict[str, str]
    """Each passing item's id, to the name that its trials share."""
    failed: dict[str, CheckItem]
    mixed: set[str]


def digest(report: Report, file: str, lang: Lang) -> Digest:
    point = Point(
        run=0,
        report=file,
        created_at=report.created_at,
        model_version=report.model_version,
        app_version=report.app_version,
        gate=report.gate.status,
        scores={key: metric.score for key, metric in report.metrics.items()},
        composite=report.scorecard.composite if report.scorecard else None,
    )
    return Digest(
        point,
        {intern(item.id): intern(_shared_name(item, lang)) for item in wording.with_status(report, "passed")},
        {item.id: replace(item, measurements={}, evidence={}) for item in wording.with_status(report, "failed")},
        {_shared_name(trials[0], lang) for trials in repeated(report.items) if 0 < pass_rate(trials) < 1},
    )


def build_trend(digests: Sequence[Digest], lang: Lang) -> Trend:
    ever_failed = {id: item for each in digests for id, item in each.failed.items()}
    histories = {id: tuple(_result(each, id) for each in digests) for id in ever_failed}
    failures = [spell for id, history in histories.items() for spell in _spells(id, history, digests, lang)]
    failures.sort(key=lambda failure: (failure.state != "failing", -failure.began))
    unsteady = {name for each in digests for name in each.mixed}
    unsteady |= {_shared_name(ever_failed[id], lang) for id in histories if _flips(histories[id]) >= FLAKY_FLIPS}
    cases = {_shared_name(item, lang): item.case for item in ever_failed.values()}
    return Trend(
        runs=tuple(replace(each.point, run=number) for number, each in enumerate(digests, 1)),
        failures=tuple(failures),
        histories=histories,
        flaky=tuple(_flaky({name: cases[name] for name in sorted(unsteady)}, digests, lang)),
    )


def _shared_name(item: CheckItem, lang: Lang) -> str:
    return item_name(item, trial=False).text(lang)


def _result(run: Digest, id: str) -> Result | None:
    return "failed" if id in run.failed else "passed" if id in run.passed else None


def _flips(history: Iterable[Result | None]) -> int:
    return sum(one != other for one, other in pairwise(filter(None, history)))


def _spells(id: str, history: tuple[Result | None, ...], digests: Sequence[Digest], lang: Lang) -> Iterator[Failure]:
    evaluated = [(run, result) for run, result in enumerate(history, 1) if result]
    last_passed = None
    for result, group in groupby(evaluated, key=lambda pair: pair[1]):
        runs = [run for run, _ in group]
        if result == "passed":
            last_passed = runs[-1]
            continue
        item = digests[runs[-1] - 1].failed[id]
        fixed_in = next((run for run, _ in evaluated if run > runs[-1]), None)
        yield Failure(
            id=id,
            name=item_name(item).text(lang),
            case=item.case,
            cause=item.cause,
            reason=item.reason,
            state="fixed" if fixed_in else "failing" if runs[-1] == len(history) else "unknown",
            began=runs[0],
            began_at=digests[runs[0] - 1].point.created_at,
            last_passed=last_passed,
            fixed_in=fixed_in,
        )


def _flaky(cases: Mapping[str, str | None], digests: Sequence[Digest], lang: Lang) -> Iterator[Flaky]:
    passes = [Counter(each.passed.values()) for each in digests]
    fails = [Counter(_shared_name(item, lang) for item in each.failed.values()) for each in digests]
    for name, case in cases.items():
        tallies = [(good[name], bad[name]) for good, bad in zip(passes, fails, strict=True)]
        yield Flaky(
            name=name,
            case=case,
            passed=sum(good for good, _ in tallies),
            total=sum(map(sum, tallies)),
            history=tuple(_mix(good, bad) for good, bad in tallies),
        )


def _mix(passed: int, failed: int) -> Result | None:
    if passed and failed:
        return "mixed"
    return "passed" if passed else "failed" if failed else None
