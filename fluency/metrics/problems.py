"""Failures that one fix would cure."""

from collections import defaultdict
from collections.abc import Iterable

from fluency.values.items import CheckItem
from fluency.values.report import Problem


def find_problems(items: Iterable[CheckItem]) -> tuple[Problem, ...]:
    by_cause: dict[str, list[str]] = defaultdict(list)
    for item in items:
        if item.status == "failed" and item.cause:
            by_cause[item.cause].append(item.id)
    problems = (Problem(cause=cause, items=tuple(ids)) for cause, ids in by_cause.items())
    return tuple(sorted(problems, key=lambda problem: -len(problem.items)))
