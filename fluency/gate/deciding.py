"""Every rule of the gate, in order, to one status."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from fluency.gate.baseline import baseline_outcomes, baseline_warnings, compare
from fluency.gate.completeness import completeness_outcomes
from fluency.gate.first_review import platform_outcomes
from fluency.gate.outcomes import Outcome
from fluency.gate.thresholds import threshold_outcomes, thresholds
from fluency.gate.trials import flaky, trial_outcomes
from fluency.gate.vetoes import veto
from fluency.gate.waivers import waive, waiver_outcomes
from fluency.gate.wrong_pages import wrong_page_outcome
from fluency.messages import Text
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.report import Comparison, Gate, Report
from fluency.values.scores import Metric, Scorecard

NOTHING_GATED = Text(
    "gate.ungated leaves no metric of this run to gate on", "gate.ungated 排除了本次运行的全部指标，门禁无从判断"
)


@dataclass(frozen=True)
class Policy:
    """What the user asks of a run."""

    settings: GateSettings = field(default_factory=GateSettings)
    min_score: float | None = None
    """Overrides the threshold of every gated metric."""
    baseline: Report | None = None


class Decision(NamedTuple):
    gate: Gate
    items: tuple[CheckItem, ...]
    """Marked as waived, vetoed, new, known or fixed."""
    comparison: Comparison | None
    scorecard: Scorecard | None


def decide(
    items: Sequence[CheckItem],
    metrics: Mapping[str, Metric],
    policy: Policy,
    *,
    model_version: str,
    today: date,
    app_id: str | None = None,
    scorecard: Scorecard | None = None,
) -> Decision:
    """Where `metrics` has no delivery, the delivery items are the wrong pages."""
    settings, baseline = policy.settings, policy.baseline
    minimums = thresholds([*metrics, *{item.metric for item in items}], settings, policy.min_score)
    scored = {key: minimum for key, minimum in minimums.items() if key in metrics}
    items, waivers = waive(items, settings.waivers, today)
    items, vetoes = veto(items, settings.veto)
    comparison = None
    if baseline is not None:
        items, comparison = compare(items, list(metrics), baseline)
    gated = [item for item in items if item.metric in minimums]
    outcomes = [*threshold_outcomes(gated, metrics, scored)]
    if "delivery" in minimums.keys() - metrics.keys():
        outcomes += filter(None, [wrong_page_outcome(items, minimums["delivery"])])
    outcomes += [*vetoes, *trial_outcomes(gated, settings.min_pass_rate)]
    if baseline is not None and comparison:
        outcomes += baseline_outcomes(gated, comparison, settings)
        outcomes += baseline_warnings(baseline, comparison, model_version, app_id)
    outcomes += completeness_outcomes(gated, scored, settings.max_unevaluated)
    outcomes += waiver_outcomes(items, waivers)
    if not scored:
        outcomes.append(Outcome("incomplete", NOTHING_GATED()))
    if scorecard:
        # The platform counts every metric, gated or not.
        gaps = [*outcomes, *completeness_outcomes(items, metrics, settings.max_unevaluated)]
        scorecard, more = platform_outcomes(scorecard, incomplete=any(each.kind == "incomplete" for each in gaps))
        outcomes += more

    def reasons(kind: str) -> tuple[str, ...]:
        return tuple(outcome.reason for outcome in outcomes if outcome.kind == kind)

    gate = Gate(
        status="failed" if reasons("failed") else "incomplete" if reasons("incomplete") else "passed",
        reasons=reasons("failed") + reasons("incomplete") or reasons("passed"),
        warnings=reasons("warning"),
        min_score=minimums,
        flaky=flaky(items),
        waivers=waivers,
    )
    return Decision(gate, tuple(items), comparison, scorecard)
