"""Items and scores, through the gate, to a report."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from fluency.gate.deciding import decide
from fluency.messages import Lang, Message, say
from fluency.report.paths import relative
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.report import LeftOut, Report
from fluency.values.run import Omission, Run
from fluency.values.scores import Metric, Scorecard
from fluency.version import __version__


def load_baseline(path: Path | None) -> Report | None:
    """Read before any picture is judged, so that a bad baseline is refused at once."""
    if path is None:
        return None
    # Imported here, so that a run without a baseline starts without pydantic.
    from fluency.report.reading import read_report

    return read_report(path)


def build_report(
    run: Run,
    items: Sequence[CheckItem],
    metrics: Mapping[str, Metric],
    *,
    model_version: str,
    settings: GateSettings,
    lang: Lang,
    min_score: float | None = None,
    baseline: Report | None = None,
    scorecard: Scorecard | None = None,
    warnings: Sequence[Message] = (),
) -> Report:
    """`min_score` overrides the threshold of every gated metric."""
    now = datetime.now(UTC)
    decision = decide(
        items,
        metrics,
        settings=settings,
        model_version=model_version,
        today=now.astimezone().date(),
        lang=lang,
        min_score=min_score,
        baseline=baseline,
        scorecard=scorecard,
    )
    return Report(
        tool_version=__version__,
        model_version=model_version,
        created_at=now.strftime("%Y-%m-%dT%H:%M:%SZ"),
        root=relative(run.root, Path.cwd()),
        lang=lang,
        app_id=run.app_id,
        task_id=run.task_id,
        task_name=run.task_name,
        app_version=run.app_version,
        metrics=metrics,
        scorecard=scorecard,
        gate=decision.gate,
        baseline=decision.comparison,
        left_out=tuple(_left_out(omission, lang) for omission in run.left_out),
        warnings=tuple(warning.text(lang) for warning in (*run.warnings, *warnings)),
        items=decision.items,
    )


def _left_out(omission: Omission, lang: Lang) -> LeftOut:
    reason = say("runs.counted", lang, reason=omission.reason.text(lang), count=omission.count)
    return LeftOut(cause=omission.cause, count=omission.count, reason=reason)
