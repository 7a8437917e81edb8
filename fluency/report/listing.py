"""Which items a report lists together, and in what order. Every format lists them alike."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from fluency.metrics.problems import find_problems
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.scores import Finding

Outcome = Literal["failed", "incomplete", "passed"]
OUTCOMES: tuple[Outcome, ...] = ("failed", "incomplete", "passed")


class Turn(NamedTuple):
    shots: list[CheckItem]
    """Its devices and trials."""
    others: list[CheckItem]
    """Its text and page items."""

    @property
    def items(self) -> list[CheckItem]:
        return [*self.shots, *self.others]


class Case(NamedTuple):
    name: str
    items: list[CheckItem]
    turns: list[Turn]
    outcome: Outcome

    @property
    def is_simple(self) -> bool:
        """It has one turn, and at most one screenshot."""
        return len(self.turns) == 1 and len(self.turns[0].shots) <= 1


def every_item(report: Report) -> list[CheckItem]:
    """Each once: a scorecard has its wrong pages among its items too."""
    ids = {item.id for item in report.items}
    return [*report.items, *(item for item in report.wrong_pages if item.id not in ids)]


def with_status(report: Report, status: str) -> list[CheckItem]:
    return [item for item in every_item(report) if item.status == status]


def problems(report: Report) -> list[list[CheckItem]]:
    """The failures of each problem. A report of the first release names none, so they are worked out."""
    failures = {item.id: item for item in with_status(report, "failed")}
    return [[failures[id] for id in each.items] for each in report.problems or find_problems(failures.values())]


def doubtful_passes(report: Report) -> list[CheckItem]:
    return [item for item in with_status(report, "passed") if item.doubtful]


def passing_recordings(report: Report) -> list[CheckItem]:
    return [item for item in with_status(report, "passed") if item.timeline and not item.doubtful]


def decided_by_people(report: Report) -> list[CheckItem]:
    model = report.scorecard.judge_model if report.scorecard else None
    return [
        item
        for item in every_item(report)
        if (item.overruled and item.overruled.person) or item.judged_by not in (None, model)
    ]


def screenshots_decided_by_people(report: Report) -> list[CheckItem]:
    return [item for item in decided_by_people(report) if item.indicator == "fluency"]


def findings(report: Report) -> list[Finding]:
    """Errors first."""
    found = report.scorecard.findings if report.scorecard else ()
    return sorted(found, key=lambda finding: finding.severity != "error")


def cases(report: Report) -> list[Case]:
    """A case has passed only if each of its items has, in every metric. Those with a failure are first."""
    grouped = defaultdict(list)
    for item in every_item(report):
        if item.indicator != "document":
            grouped[item.case or item.id].append(item)
    found = [Case(name, items, _turns(items), _outcome(items)) for name, items in grouped.items()]
    return sorted(found, key=lambda case: OUTCOMES.index(case.outcome))


def items_of(some_cases: Iterable[Case]) -> list[CheckItem]:
    return [item for case in some_cases for item in case.items]


def _turns(items: list[CheckItem]) -> list[Turn]:
    turns: dict[int, Turn] = defaultdict(lambda: Turn([], []))
    for item in items:
        turn = turns[item.turn or 1]
        (turn.shots if item.indicator == "fluency" else turn.others).append(item)
    return [turns[number] for number in sorted(turns)]


def _outcome(items: list[CheckItem]) -> Outcome:
    statuses = {item.status for item in items}
    return "failed" if "failed" in statuses else "passed" if statuses == {"passed"} else "incomplete"
