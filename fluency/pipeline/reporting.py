"""Items and scores, through the gate, to a report."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from fluency.gate.deciding import Policy, decide
from fluency.gate.outcomes import some
from fluency.messages import Lang, Message, Text, worded
from fluency.metrics.problems import find_problems
from fluency.report.paths import relative
from fluency.settings import Settings
from fluency.values.items import CheckItem
from fluency.values.judged import JudgedTurn
from fluency.values.report import LeftOut, Report
from fluency.values.run import Run
from fluency.values.scores import Metric, Scorecard
from fluency.version import __version__
from fluency.vision.card import model_card

COUNTED = Text("{reason}: {count}", "{reason}：{count} 张")
IN_CASES = Text("{cases}: {warning}", "{cases}：{warning}")


@dataclass(frozen=True)
class Findings:
    """What a command found, before the gate has seen it."""

    items: Sequence[CheckItem]
    metrics: Mapping[str, Metric]
    wrong_pages: Sequence[CheckItem] = ()
    scorecard: Scorecard | None = None
    warnings: Sequence[Message] = ()


def load_policy(settings: Settings, min_score: float | None, baseline: Path | None) -> Policy:
    """Called before any picture is judged, so that a bad baseline is refused at once."""
    if baseline is None:
        return Policy(settings.gate, min_score)
    # Imported here, so that a run without a baseline starts without pydantic.
    from fluency.report.reading import read_report

    return Policy(settings.gate, min_score, read_report(baseline))


def build_report(run: Run, found: Findings, policy: Policy) -> Report:
    """Its sentences are still in both languages: see `in_language`."""
    now, model_version = datetime.now(UTC), model_card().version
    ids = {item.id for item in found.items}
    decision = decide(
        [*found.items, *(item for item in found.wrong_pages if item.id not in ids)],
        found.metrics,
        policy,
        model_version=model_version,
        today=now.astimezone().date(),
        app_id=run.app_id,
        scorecard=found.scorecard,
    )
    wrong = {item.id for item in found.wrong_pages}
    return Report(
        tool_version=__version__,
        model_version=model_version,
        created_at=now.strftime("%Y-%m-%dT%H:%M:%SZ"),
        root=relative(run.root, Path.cwd()),
        app_id=run.app_id,
        task_id=run.task_id,
        task_name=run.task_name,
        app_version=run.app_version,
        metrics=found.metrics,
        scorecard=decision.scorecard,
        gate=decision.gate,
        baseline=decision.comparison,
        left_out=tuple(
            LeftOut(cause=each.cause, count=each.count, reason=COUNTED(reason=each.reason, count=each.count))
            for each in run.left_out
        ),
        warnings=(*run.warnings, *found.warnings),
        items=decision.items[: len(found.items)],
        wrong_pages=tuple(item for item in decision.items if item.id in wrong),
        problems=find_problems(decision.items),
    )


def in_language(report: Report, lang: Lang) -> Report:
    """The last step before a report is shown, stored or handed to a program."""
    return replace(worded(report, lang), lang=lang)


def verdict_warnings(turns: Iterable[JudgedTurn]) -> list[Message]:
    """Each of the checks' warnings once, with the cases that it concerns."""
    cases = defaultdict(list)
    for each in turns:
        for warning in (warning for shot in each.shots for warning in shot.verdict.warnings):
            cases[warning.reason].append(each.case.id)
    return [IN_CASES(cases=some(names), warning=warning) for warning, names in cases.items()]
