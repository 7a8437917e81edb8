"""Every rule of the gate, in order, to one status."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from fluency.gate.baseline import baseline_outcomes, compare
from fluency.gate.outcomes import Outcome
from fluency.gate.thresholds import completeness_outcomes, threshold_outcomes, thresholds
from fluency.gate.trials import flaky, trial_outcomes
from fluency.gate.vetoes import veto
from fluency.gate.waivers import waive, waiver_outcomes
from fluency.messages import Lang, say
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.report import Comparison, Gate, Report
from fluency.values.scores import Metric, Scorecard


class Decision(NamedTuple):
    gate: Gate
    items: tuple[CheckItem, ...]
    """Marked as waived, vetoed, new, known or fixed."""
    comparison: Comparison | None


def decide(
    items: Sequence[CheckItem],
    metrics: Mapping[str, Metric],
    *,
    settings: GateSettings,
    model_version: str,
    today: date,
    lang: Lang,
    min_score: float | None = None,
    baseline: Report | None = None,
    scorecard: Scorecard | None = None,
) -> Decision:
    minimums = thresholds(metrics, settings, min_score)
    items, waivers = waive(items, settings.waivers, today)
    items, vetoes = veto(items, settings.veto, lang)
    comparison = None
    if baseline:
        items, comparison = compare(items, list(metrics), baseline)
    gated = [item for item in items if item.metric in minimums]
    outcomes = [
        *threshold_outcomes(gated, metrics, minimums, lang),
        *vetoes,
        *trial_outcomes(gated, settings.min_pass_rate, lang),
        *(baseline_outcomes(gated, comparison, model_version, settings, lang) if comparison else ()),
        *completeness_outcomes(gated, settings.max_unevaluated, lang),
        *waiver_outcomes(items, waivers, lang),
    ]
    if not minimums:
        outcomes.append(Outcome("incomplete", say("gate.nothing-gated", lang)))
    if scorecard and scorecard.first_review:
        # Neither a lower threshold nor a waiver moves the platform's own marks.
        outcomes.append(Outcome(scorecard.first_review, say(f"gate.first-review-{scorecard.first_review}", lang)))

    def reasons(kind: str) -> tuple[str, ...]:
        return tuple(outcome.reason for outcome in outcomes if outcome.kind == kind)

    gate = Gate(
        status="failed" if reasons("failed") else "incomplete" if reasons("incomplete") else "passed",
        reasons=reasons("failed") + reasons("incomplete") or reasons("passed"),
        warnings=reasons("warning"),
        min_score=minimums,
        flaky=flaky(items, lang),
        waivers=waivers,
    )
    return Decision(gate, tuple(items), comparison)
