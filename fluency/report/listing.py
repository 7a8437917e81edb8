"""This decides which items are listed together and in what order, so that every format lists them alike."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from fluency.messages import Text, joined
from fluency.report import texts
from fluency.values.items import CheckItem
from fluency.values.report import Report, TurnRecord

Outcome = Literal["failed", "incomplete", "passed"]
OUTCOMES: tuple[Outcome, ...] = ("failed", "incomplete", "passed")


class Group(NamedTuple):
    """A group is shown as one. It holds the failures of a problem, or other items that need the same remedy."""

    items: list[CheckItem]
    points: Mapping[str, float] = {}


class Listed(NamedTuple):
    """These items did not fail, but deserve a look."""

    id: str
    heading: Text
    items: list[CheckItem]

    @property
    def title(self) -> str:
        return joined([self.heading(), f"({len(self.items)})"], " ")

    @property
    def awaits_review(self) -> bool:
        return self.id in ("undecided", "pending")

    @property
    def groups(self) -> list[Group]:
        alike = defaultdict(list)
        for item in self.items:
            alike[item.cause, item.advice].append(item)
        return [Group(items) for items in sorted(alike.values(), key=len, reverse=True)]


class Turn(NamedTuple):
    items: list[CheckItem]
    record: TurnRecord | None

    @property
    def shots(self) -> list[CheckItem]:
        return [item for item in self.items if item.indicator == "fluency"]

    @property
    def others(self) -> list[CheckItem]:
        return [item for item in self.items if item.indicator != "fluency"]


class Case(NamedTuple):
    name: str
    items: list[CheckItem]
    turns: dict[int, Turn]
    outcome: Outcome

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys(tag for item in self.items for tag in item.tags))

    @property
    def is_simple(self) -> bool:
        """It has one turn and at most one screenshot, and so needs no panel of its own."""
        turn, *later = self.turns.values()
        return not later and len(turn.shots) <= 1 and turn.record is None


def every_item(report: Report) -> list[CheckItem]:
    """List each item once. A scorecard has its wrong pages among its items too."""
    ids = {item.id for item in report.items}
    return [*report.items, *(item for item in report.wrong_pages if item.id not in ids)]


def with_status(report: Report, status: str) -> list[CheckItem]:
    return [item for item in every_item(report) if item.status == status]


def problems(report: Report) -> list[Group]:
    items = {item.id: item for item in every_item(report)}
    return [Group([items[id] for id in each.items], each.points) for each in report.problems]


def records(report: Report) -> dict[str, TurnRecord | None]:
    """Give the record of each item's turn, by the item's id."""
    by_turn = {(record.case, record.turn): record for record in report.turns}
    return {item.id: by_turn.get((item.case or "", item.turn or 1)) for item in every_item(report)}


def to_look_at(report: Report) -> list[Listed]:
    """What keeps a run from passing comes first."""
    excluded, passed = with_status(report, "excluded"), with_status(report, "passed")
    lists = (
        Listed("undecided", texts.UNDECIDED, [item for item in excluded if item.cause == "undecided"]),
        Listed("exclusions", texts.EXCLUSIONS, [item for item in excluded if item.cause != "undecided"]),
        Listed("pending", texts.PENDING, with_status(report, "pending")),
        Listed("doubtful-passes", texts.DOUBTFUL_PASSES, [item for item in passed if item.doubtful]),
        Listed("by-people", texts.BY_PEOPLE, [i for i in decided_by_people(report) if i.indicator == "fluency"]),
    )
    return [each for each in lists if each.items]


def singly(items: Iterable[CheckItem]) -> list[Group]:
    return [Group([item]) for item in items]


def passing_recordings(report: Report) -> list[CheckItem]:
    return [item for item in with_status(report, "passed") if item.timeline and not item.doubtful]


def decided_by_people(report: Report) -> list[CheckItem]:
    model = report.scorecard.judge_model if report.scorecard else None
    return [item for item in every_item(report) if overruled_by_person(item) or item.judged_by not in (None, model)]


def overruled_by_person(item: CheckItem) -> bool:
    return bool(item.overruled and item.overruled.person)


def was_undecided(item: CheckItem) -> bool:
    """The checker gave no verdict, so whoever settles the page does not contradict it."""
    own = item.overruled if item.overruled and item.overruled.person else item
    return own.cause == "undecided"


def cases(report: Report) -> list[Case]:
    """A case has passed only if each of its items has, in every metric. Those with a failure come first."""
    grouped: dict[str, dict[int, Turn]] = defaultdict(dict)
    for record in report.turns:
        grouped[record.case][record.turn] = Turn([], record)
    for item in every_item(report):
        if item.indicator != "document":
            grouped[item.case or item.id].setdefault(item.turn or 1, Turn([], None)).items.append(item)
    found = []
    for name, turns in grouped.items():
        in_order = dict(sorted(turns.items()))
        items = items_of(in_order.values())
        found.append(Case(name, items, in_order, _outcome(items)))
    return sorted(found, key=lambda case: OUTCOMES.index(case.outcome))


def items_of(holders: Iterable[Case | Turn]) -> list[CheckItem]:
    return [item for holder in holders for item in holder.items]


def _outcome(items: list[CheckItem]) -> Outcome:
    statuses = {item.status for item in items}
    return "failed" if "failed" in statuses else "passed" if statuses == {"passed"} else "incomplete"
