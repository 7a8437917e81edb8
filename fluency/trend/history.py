"""This builds a `Trend` from reports. What is followed from run to run is a subject: an item with all its trials."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from pathlib import Path
from sys import intern
from typing import Literal, NamedTuple

from fluency.gate.outcomes import item_name
from fluency.messages import Lang, worded
from fluency.report import listing, wording
from fluency.values.items import METRIC_KEYS, CheckItem, MetricKey
from fluency.values.report import Breakdown, Report

Result = Literal["passed", "failed", "mixed"]
State = Literal["failing", "fixed", "flaky", "changed", "unknown"]
History = tuple[Result | None, ...]
# One spell of failing is a regression, whether or not it was fixed. A second makes a case flaky.
FLAKY_SPELLS = 2
# A case that fails half of the time passes this many runs in a row only once in 32 tries.
STEADY_RUNS = 5
_TRIAL = re.compile(r":\d+(?=(~\d+)?$)")


@dataclass(frozen=True, kw_only=True)
class Point:
    run: int
    """Runs count from 1, oldest first."""
    report: str
    created_at: str
    model_version: str
    app_version: str | None
    gate: str
    scores: Mapping[str, float | None]
    composite: float | None
    skills: Breakdown
    apis: Breakdown
    tags: Breakdown


@dataclass(frozen=True, kw_only=True)
class Failure:
    """In one spell, a trial keeps failing for one cause. A run that did not evaluate the item does not end it."""

    id: str
    """This is the id of the trial that failed last."""
    name: str
    case: str | None
    cause: str | None
    cause_name: str
    reason: str | None
    reason_lang: Lang
    state: State
    """An ended spell is `flaky` if the case may well fail again, and `changed` if another fault took its place."""
    began: int
    began_at: str
    last_passed: int | None
    """It is None where no earlier run passed the item."""
    replaces: str | None
    """This names the fault that the item had just before."""
    fixed_in: int | None
    overruled: bool = False
    """In that run a person's answer passed it, so the page may be as it was."""


@dataclass(frozen=True, kw_only=True)
class Flaky:
    name: str
    case: str | None
    passed: int
    total: int
    history: History


class Shift(NamedTuple):
    """This follows one score of a skill, an API or a tag through the runs that have it."""

    group: str
    name: str
    metric: str
    scores: Mapping[int, float]

    @property
    def change(self) -> float:
        *_, before, now = self.scores.values()
        return now - before


@dataclass(frozen=True, kw_only=True)
class Trend:
    schema_version: int = 1
    runs: tuple[Point, ...]
    failures: tuple[Failure, ...]
    histories: Mapping[str, History]
    """Each id that ever failed has what became of its trials together, run by run."""
    flaky: tuple[Flaky, ...]

    @property
    def shifts(self) -> list[Shift]:
        """List each skill's, API's and tag's scores that ever changed, with the newest run's worst fall first."""
        series: dict[tuple[str, str, str], dict[int, float]] = defaultdict(dict)
        for run, group in product(self.runs, ("skills", "apis", "tags")):
            for name, scores in getattr(run, group).items():
                for metric, score in scores.items():
                    if score is not None:
                        series[group, name, metric][run.run] = score
        moved = [Shift(*key, scores) for key, scores in series.items() if len(set(scores.values())) > 1]
        return sorted(moved, key=lambda each: each.change)

    @property
    def metrics(self) -> list[MetricKey]:
        return [key for key in METRIC_KEYS if any(key in run.scores for run in self.runs)]

    def latest_failures(self, state: str) -> list[Failure]:
        """Give only each subject's last spell, as a flaky one has dozens."""
        last = {subject_of(failure.id): failure for failure in sorted(self.failures, key=lambda each: each.began)}
        return [each for each in self.failures if each.state == state and last[subject_of(each.id)] is each]


class Drawn(NamedTuple):
    """This is all that a trend's files are made from."""

    trend: Trend
    failing: Sequence[CheckItem]
    """These are the newest report's failures, whose pictures lie under `root`."""
    root: Path
    lang: Lang


class Look(NamedTuple):
    device: str | None
    """None stands for any device."""
    read: bool
    """The page's words were read."""


class Digest(NamedTuple):
    """Only this much of a report is kept, so that a year of them fits in memory."""

    point: Point
    lang: Lang
    passed: Counter[str]
    """It counts the trials of each subject that passed."""
    failed: dict[str, list[CheckItem]]
    wrong_pages: dict[str, set[Look]]
    """Each wrong page has the looks that found it. Only the same looks can show that it is mended."""
    pages_seen: dict[str, set[Look]]
    """Each turn's page item has the looks that found nothing wrong, since `check` lists only the wrong pages."""
    overruled: set[str]
    """These subjects passed on a person's answer."""


def subject_of(id: str) -> str:
    """Give a screenshot's id without its trial."""
    return intern(_TRIAL.sub("", id) if id.startswith("fluency:") else id)


def digest(report: Report, file: str) -> Digest:
    point = Point(
        run=0,
        report=file,
        created_at=report.created_at,
        model_version=report.model_version,
        app_version=report.app_version,
        gate=report.gate.status,
        scores={key: metric.score for key, metric in report.metrics.items()},
        composite=report.scorecard.composite if report.scorecard else None,
        **wording.breakdown(report),
    )
    failed = defaultdict(list)
    for item in listing.with_status(report, "failed"):
        failed[subject_of(item.id)].append(replace(item, measurements={}, evidence={}, text=None, timeline=None))
    unsettled = {item.id for item in listing.every_item(report) if item.status != "passed"}
    seen: dict[str, set[Look]] = defaultdict(set)
    for item in report.items:
        if item.verdict and (page := intern(f"page:{item.case}:{item.turn}")) not in unsettled:
            seen[page] |= {Look(*look) for look in product((item.device, None), (item.text is not None, False))}
    return Digest(
        point,
        report.lang,
        Counter(subject_of(item.id) for item in listing.with_status(report, "passed")),
        dict(failed),
        {
            page.id: {Look(device, page.text is not None) for device in page.wrong_on or [None]}
            for page in report.wrong_pages
        },
        dict(seen),
        {subject_of(item.id) for item in report.items if listing.overruled_by_person(item)},
    )


def build_trend(digests: Sequence[Digest], lang: Lang) -> Trend:
    ever_wrong = {id: looks for run in digests for id, looks in run.wrong_pages.items()}
    latest = {subject: items[0] for run in digests for subject, items in run.failed.items()}
    failures: list[Failure] = []
    flaky: list[Flaky] = []
    histories: dict[str, History] = {}
    for subject, item in latest.items():
        tallies = [_tally(run, subject, ever_wrong.get(subject)) for run in digests]
        history = tuple(_result(*tally) for tally in tallies)
        histories |= {each.id: history for run in digests for each in run.failed.get(subject, ())}
        failures += _spells(subject, history, digests, lang)
        if _is_flaky(history):
            passed, total = sum(good for good, _ in tallies), sum(map(sum, tallies))
            flaky.append(Flaky(name=_name(item, lang), case=item.case, passed=passed, total=total, history=history))
    return Trend(
        runs=tuple(replace(each.point, run=number) for number, each in enumerate(digests, 1)),
        failures=tuple(sorted(failures, key=lambda failure: (failure.state != "failing", -failure.began))),
        histories=histories,
        flaky=tuple(sorted(flaky, key=lambda each: each.name)),
    )


def _name(item: CheckItem, lang: Lang) -> str:
    return item_name(item, trial=False).text(lang)


def _tally(run: Digest, subject: str, wrong_in: set[Look] | None) -> tuple[int, int]:
    """Count the trials that passed, and those that failed."""
    passed, failed = run.passed[subject], len(run.failed.get(subject, ()))
    mended = wrong_in is not None and wrong_in <= run.pages_seen.get(subject, set())
    return (1, 0) if mended else (passed, failed)


def _result(passed: int, failed: int) -> Result | None:
    if passed and failed:
        return "mixed"
    return "passed" if passed else "failed" if failed else None


def _is_flaky(history: History) -> bool:
    passes = [result == "passed" for result in history if result]
    spells = sum(not passed for passed, _ in groupby(passes))
    return ("mixed" in history or spells >= FLAKY_SPELLS) and not all(passes[-STEADY_RUNS:])


def _spells(subject: str, history: History, digests: Sequence[Digest], lang: Lang) -> Iterator[Failure]:
    evaluated = [run for run, result in enumerate(history, 1) if result]
    flaky = _is_flaky(history)
    last_passed, replaces = None, None
    causes_by_run = {run: {item.cause for item in digests[run - 1].failed.get(subject, ())} for run in evaluated}
    for runs, causes in _stretches(causes_by_run):
        if not causes:
            last_passed, replaces = runs[-1], None
            continue
        last = digests[runs[-1] - 1]
        item = next(item for item in last.failed[subject] if item.cause in causes)
        cause_name = worded(wording.cause(item if last.lang == lang else replace(item, cause_name=None)), lang)
        following = next((run for run in evaluated if run > runs[-1]), None)
        passed_in = following if following and history[following - 1] == "passed" else None
        state: State = "failing" if runs[-1] == len(history) else "changed" if following else "unknown"
        yield Failure(
            id=item.id,
            name=_name(item, lang),
            case=item.case,
            cause=item.cause,
            cause_name=cause_name,
            reason=item.reason,
            reason_lang=last.lang,
            state=("flaky" if flaky else "fixed") if passed_in else state,
            began=runs[0],
            began_at=digests[runs[0] - 1].point.created_at,
            last_passed=last_passed,
            replaces=replaces,
            fixed_in=None if flaky else passed_in,
            overruled=passed_in is not None and subject in digests[passed_in - 1].overruled,
        )
        replaces = cause_name


def _stretches(causes_by_run: Mapping[int, set[str | None]]) -> list[tuple[list[int], set[str | None]]]:
    """Split the runs into stretches that passed throughout, or in which some cause never went away."""
    found: list[tuple[list[int], set[str | None]]] = []
    for run, causes in causes_by_run.items():
        if found and (causes == found[-1][1] or causes & found[-1][1]):
            runs, lasting = found.pop()
            found.append(([*runs, run], lasting & causes))
        else:
            found.append(([run], causes))
    return found
