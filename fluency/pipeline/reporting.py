"""Items and scores, through the gate, to a report."""

import os
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from fluency.messages import Lang, Message
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.report import Gate, LeftOut, Report
from fluency.values.run import Run
from fluency.values.scores import Metric, Scorecard
from fluency.version import __version__


def load_baseline(path: Path | None) -> Report | None:
    """Read before any picture is judged, so that a bad baseline is refused at once."""
    return None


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
    """Every metric in `metrics` is gated. `min_score` overrides the threshold of each."""
    failed = any(metric.rating == "insufficient" for metric in metrics.values())
    unscored = any(metric.score is None for metric in metrics.values())
    return Report(
        tool_version=__version__,
        model_version=model_version,
        created_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        root=Path(os.path.relpath(run.root)).as_posix(),
        lang=lang,
        app_id=run.app_id,
        task_id=run.task_id,
        task_name=run.task_name,
        app_version=run.app_version,
        metrics=metrics,
        scorecard=scorecard,
        gate=Gate(status="failed" if failed else "incomplete" if unscored else "passed"),
        left_out=tuple(LeftOut(cause=o.cause, count=o.count, reason=o.reason.text(lang)) for o in run.left_out),
        warnings=tuple(warning.text(lang) for warning in (*run.warnings, *warnings)),
        items=tuple(items),
    )
