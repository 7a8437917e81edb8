"""Scores by skill, by API and by tag, which say whom to call when the whole score falls."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from fluency.scoring import score_items, turn_of
from fluency.values.items import CheckItem, MetricKey
from fluency.values.report import Breakdown, Report, ScoreChange
from fluency.values.routes import route_of
from fluency.values.run import Case, Run, Turn

if TYPE_CHECKING:
    from fluency.project import Project

Group = Literal["skills", "apis", "tags"]
GROUPS: tuple[Group, ...] = ("skills", "apis", "tags")
METRICS: tuple[Literal["interaction", "delivery"], ...] = ("interaction", "delivery")


def tagged(items: Iterable[CheckItem], run: Run) -> list[CheckItem]:
    """Give each item its case's tags."""
    tags = {case.id: case.tags for case in run.cases if case.tags}
    return [replace(item, tags=tags[item.case]) if item.case in tags else item for item in items]


def breakdowns(
    items: Sequence[CheckItem], scored: Collection[str], run: Run, project: "Project | None"
) -> dict[Group, Breakdown]:
    """A turn counts for every API that it called, and for those APIs' skills."""
    skill_of = {api.name: skill.name for skill in (project.skills if project else ()) for api in skill.apis}
    by_turn: dict[Hashable, list[CheckItem]] = defaultdict(list)
    for item in items:
        if item.metric in scored:
            by_turn[turn_of(item)].append(item)

    def breakdown(names: Callable[[Case, Turn], Iterable[str]], always: Iterable[str] = ()) -> Breakdown:
        members: dict[str, dict[str, CheckItem]] = {name: {} for name in always}
        for case in run.cases:
            for number, turn in enumerate(case.turns, 1):
                for name in names(case, turn):
                    members.setdefault(name, {}).update({i.id: i for i in by_turn[case.id, number, turn.query]})
        return {name: _scores(list(own.values())) for name, own in members.items()}

    return {
        "skills": breakdown(
            lambda _, turn: [skill_of[api] for api in _apis(turn, project) if api in skill_of], skill_of.values()
        ),
        "apis": breakdown(lambda _, turn: _apis(turn, project), skill_of),
        "tags": breakdown(lambda case, _: case.tags),
    }


def score_changes(now: Report, before: Report) -> Iterator[ScoreChange]:
    for group in GROUPS:
        earlier = _figures(before, group)
        for (name, metric), after in _figures(now, group).items():
            if after is not None and (was := earlier.get((name, metric))) is not None and was != after:
                yield ScoreChange(group=group, name=name, metric=metric, before=was, after=after)


def _figures(
    report: Report, group: Group
) -> Mapping[tuple[str, Literal["interaction", "delivery", "success"]], float | None]:
    scores: Breakdown = getattr(report, group)
    timings = report.scorecard.timings if report.scorecard and group == "apis" else ()
    return {
        **{(name, metric): each.get(metric) for name, each in scores.items() for metric in METRICS},
        **{(timing.api, "success"): timing.success for timing in timings},
    }


def _scores(items: Sequence[CheckItem]) -> dict[str, float | None]:
    keys: Sequence[MetricKey] = METRICS
    return {key: score_items(key, items).score for key in keys}


def _apis(turn: Turn, project: "Project | None") -> list[str]:
    """Where a turn's calls were not recorded, a card that only one API can open says which answered."""
    if turn.calls or not (project and turn.card and turn.card.path):
        return [call.api for call in turn.calls]
    opening = [api.name for api in project.apis if api.page == route_of(turn.card.path)]
    return opening if len(opening) == 1 else []
