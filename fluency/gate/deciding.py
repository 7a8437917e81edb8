"""The gate's rules, joined to give one status."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from fluency.gate.baseline import baseline_outcomes, baseline_warnings, compare
from fluency.gate.completeness import completeness_outcomes, unread_outcomes
from fluency.gate.first_review import platform_outcomes
from fluency.gate.outcomes import Outcome, some
from fluency.gate.thresholds import minimum_scores, threshold_outcomes
from fluency.gate.trials import flaky, trial_outcomes
from fluency.gate.unjudged import VANISHED, at_worst, unjudged_outcomes
from fluency.gate.vetoes import veto
from fluency.gate.waivers import waive, waiver_outcomes
from fluency.gate.wrong_pages import wrong_page_outcomes
from fluency.messages import Text
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.report import Comparison, Gate, Report
from fluency.values.run import LedgerRow
from fluency.values.scores import Metric, Scorecard
from fluency.values.tiers import is_challenge

NOTHING_GATED = Text(
    "gate.ungated leaves no metric of this run to gate on", "gate.ungated 排除了本次运行的全部指标，门禁无从判断"
)
CHALLENGES = Text("challenge cases count in the score, and not here: {names}", "挑战用例计入得分，不参与门禁：{names}")


@dataclass(frozen=True)
class Policy:
    """What the user asks of a run."""

    settings: GateSettings = field(default_factory=GateSettings)
    min_score: float | None = None
    """It overrides the threshold of every gated metric."""
    baseline: Report | None = None


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A judged and scored run, as the gate sees it."""

    items: Sequence[CheckItem]
    """Where `metrics` has no delivery, the delivery items are the wrong pages and the unchecked expectations."""
    metrics: Mapping[str, Metric]
    scorecard: Scorecard | None = None
    ledger: Sequence[LedgerRow] = ()
    is_wanted: Callable[[CheckItem], bool] = lambda item: True
    """It tells whether the user's flags would have kept an item of the baseline."""
    app_id: str | None = None
    model_version: str = ""


class Decision(NamedTuple):
    gate: Gate
    items: tuple[CheckItem, ...]
    """They are marked as waived, vetoed, new, known or fixed."""
    comparison: Comparison | None
    scorecard: Scorecard | None


def decide(run: Candidate, policy: Policy, today: date) -> Decision:
    settings, baseline = policy.settings, policy.baseline
    items, comparison = list(run.items), None
    vanished: list[CheckItem] = []
    outcomes: list[Outcome] = []
    if baseline is not None:
        items, vanished, comparison = compare(items, list(run.metrics), baseline, run.is_wanted)
        outcomes += baseline_warnings(baseline, comparison, run.model_version, run.app_id)
    marked, waivers = waive([*items, *vanished], settings.waivers, today)
    marked, vetoes = veto(marked, settings.veto)
    items = [item for item in marked if item.cause != VANISHED]

    minimums = minimum_scores([*run.metrics, *_delivery_if_in_doubt(marked)], settings, policy.min_score)
    gated = [item for item in marked if item.metric in minimums and not is_challenge(item.tags)]
    outcomes += [*_rules(gated, run.metrics, minimums, policy), *vetoes]
    if not any(each.kind == "failed" for each in outcomes) and settings.count_unjudged:
        outcomes += unjudged_outcomes(gated, _rules(at_worst(gated), run.metrics, minimums, policy))
    outcomes += completeness_outcomes(gated, minimums.keys() & run.metrics.keys(), settings)
    outcomes += [*unread_outcomes(run.ledger, settings), *waiver_outcomes(items, waivers)]
    if challenges := [item.case or "" for item in items if is_challenge(item.tags)]:
        outcomes.append(Outcome("passed", CHALLENGES(names=some(challenges))))
    if not minimums.keys() & run.metrics.keys():
        outcomes.append(Outcome("incomplete", NOTHING_GATED()))

    scorecard = run.scorecard
    if scorecard:
        incomplete = any(each.kind == "incomplete" for each in outcomes)
        scorecard, more = platform_outcomes(scorecard, items, run.metrics, settings, incomplete=incomplete)
        outcomes += more
    failed, gaps, passed, warnings = (
        tuple(each.reason for each in outcomes if each.kind == kind)
        for kind in ("failed", "incomplete", "passed", "warning")
    )
    gate = Gate(
        status="failed" if failed else "incomplete" if gaps else "passed",
        reasons=failed + gaps or passed,
        warnings=warnings,
        min_score=minimums,
        flaky=flaky(items),
        waivers=waivers,
    )
    return Decision(gate, tuple(items), comparison, scorecard)


def _rules(
    items: Sequence[CheckItem], metrics: Mapping[str, Metric], minimums: Mapping[str, float], policy: Policy
) -> Iterator[Outcome]:
    """These rules are asked twice: of the run as it was judged, and with all that was not judged counted as failed."""
    yield from threshold_outcomes(items, metrics, minimums)
    if "delivery" not in metrics and "delivery" in minimums:
        yield from wrong_page_outcomes(items, minimums["delivery"])
    yield from trial_outcomes(items, policy.settings.min_pass_rate)
    if policy.baseline is not None:
        yield from baseline_outcomes(items, policy.settings)


def _delivery_if_in_doubt(items: Sequence[CheckItem]) -> list[str]:
    """Delivery's threshold applies wherever a page is wrong, or might be."""
    return ["delivery"] if any(item.metric == "delivery" or item.status == "excluded" for item in items) else []
