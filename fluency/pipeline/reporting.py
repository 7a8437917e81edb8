"""This takes items and scores through the gate, to a report."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from fluency.gate.deciding import Candidate, Policy, decide
from fluency.gate.outcomes import some
from fluency.messages import Lang, Message, Text, worded
from fluency.metrics.breakdown import breakdowns, score_changes, tagged
from fluency.metrics.problems import find_problems
from fluency.report.paths import relative
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.judged import JudgedTurn
from fluency.values.report import LeftOut, Report, TurnRecord
from fluency.values.run import Run
from fluency.values.scores import Metric, Scorecard
from fluency.version import __version__
from fluency.vision.card import model_card

if TYPE_CHECKING:
    from fluency.project import Project

COUNTED = Text("{reason}: {count}", "{reason}：{count} 张")
IN_CASES = Text("{cases}: {warning}", "{cases}：{warning}")


@dataclass(frozen=True)
class Results:
    """This is what a command found, before the gate has seen it."""

    items: Sequence[CheckItem]
    metrics: Mapping[str, Metric]
    wrong_pages: Sequence[CheckItem] = ()
    scorecard: Scorecard | None = None
    warnings: Sequence[Message] = ()
    unasked: Mapping[str, Metric] = field(default_factory=dict)
    """These metrics are shown, and the gate does not wait for them."""


def build_report(
    run: Run,
    results: Results,
    policy: Policy,
    project: "Project | None" = None,
    is_wanted: Callable[[CheckItem], bool] = lambda item: True,
) -> Report:
    """The report's sentences are still in both languages: see `in_language`."""
    now, model_version = datetime.now(UTC), model_card().version
    ids, wrong = {item.id for item in results.items}, {item.id for item in results.wrong_pages}
    candidate = Candidate(
        items=tagged([*results.items, *(item for item in results.wrong_pages if item.id not in ids)], run),
        metrics=results.metrics,
        scorecard=results.scorecard,
        ledger=run.ledger,
        is_wanted=is_wanted,
        app_id=run.app_id,
        model_version=model_version,
    )
    decision = decide(candidate, policy, today=now.astimezone().date())
    metrics = {**results.metrics, **results.unasked}
    scores = breakdowns(decision.items, results.metrics, run, project)
    report = Report(
        tool_version=__version__,
        model_version=model_version,
        created_at=now.strftime("%Y-%m-%dT%H:%M:%SZ"),
        root=relative(run.root, Path.cwd()),
        project_root=relative(project.root.resolve(), Path.cwd()) if project else None,
        app_id=run.app_id,
        task_id=run.task_id,
        task_name=run.task_name,
        app_version=run.app_version,
        metrics={key: metrics[key] for key in METRIC_KEYS if key in metrics},
        scorecard=decision.scorecard,
        gate=decision.gate,
        left_out=tuple(
            LeftOut(cause=each.cause, count=each.count, reason=COUNTED(reason=each.reason, count=each.count))
            for each in run.left_out
        ),
        ledger=tuple(row for row in run.ledger if row.fate != "judged"),
        warnings=(*run.warnings, *results.warnings),
        items=tuple(item for item in decision.items if item.id in ids),
        wrong_pages=tuple(item for item in decision.items if item.id in wrong),
        problems=find_problems(decision.items),
        turns=_turn_records(run),
        skills=scores["skills"],
        apis=scores["apis"],
        tags=scores["tags"],
    )
    if decision.comparison and policy.baseline is not None:
        changes = tuple(score_changes(report, policy.baseline))
        return replace(report, baseline=replace(decision.comparison, changes=changes))
    return report


def _turn_records(run: Run) -> tuple[TurnRecord, ...]:
    return tuple(
        TurnRecord(
            case=case.id,
            turn=number,
            query=turn.query,
            reply=turn.reply,
            calls=turn.calls,
            card=turn.card,
            conversation=turn.conversation,
        )
        for case in run.cases
        for number, turn in enumerate(case.turns, 1)
        if turn.calls or turn.conversation
    )


def in_language(report: Report, lang: Lang) -> Report:
    """This is the last step before a report is shown, stored or handed to a program."""
    return replace(worded(report, lang), lang=lang)


def verdict_warnings(turns: Iterable[JudgedTurn]) -> list[Message]:
    """Give each of the checks' warnings once, with the cases that it concerns."""
    cases = defaultdict(list)
    for each in turns:
        for warning in (warning for shot in each.shots for warning in shot.verdict.warnings):
            cases[warning.reason].append(each.case.id)
    return [IN_CASES(cases=some(names), warning=warning) for warning, names in cases.items()]
