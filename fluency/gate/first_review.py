"""The platform's own verdict on a scorecard, which neither a lower threshold nor a waiver moves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fluency.gate.completeness import completeness_outcomes
from fluency.gate.outcomes import Outcome, some
from fluency.gate.thresholds import minimum_scores, threshold_outcomes
from fluency.gate.unjudged import at_worst, unjudged_outcomes
from fluency.messages import Text
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.scores import Metric, Scorecard

RESULTS = {
    "passed": Text("all four metrics reach the first review's pass marks", "四项关键指标均达到首次评测的分数要求"),
    "failed": Text(
        "a first review needs all four metrics at the platform's pass marks",
        "首次评测要求四项关键指标均达到平台分数要求",
    ),
    "incomplete": Text(
        "a first review cannot pass while a metric is not scored", "仍有指标没有得分，首次评测暂不能判为通过"
    ),
}
UNFINISHED = Text("a first review cannot pass while the run is incomplete", "本次运行不完整，首次评测暂不能判为通过")
REFUSED = Text(
    "the platform would refuse this project; run `fluency lint` and mend: {names}",
    "平台会拒绝该项目，请运行 `fluency lint` 并修正：{names}",
)


def platform_outcomes(
    card: Scorecard,
    items: Sequence[CheckItem],
    metrics: Mapping[str, Metric],
    settings: GateSettings,
    *,
    incomplete: bool,
) -> tuple[Scorecard, Sequence[Outcome]]:
    """Give the scorecard with no pass left that the run does not bear out, and the reasons."""
    # An error under none of the seven rules breaks one of the platform's limits.
    refusals = [each for each in card.findings if each.rule is None and each.severity == "error"]
    if refusals:
        card = replace(card, rating="insufficient", first_review=card.first_review and "failed")
        return card, [Outcome("failed", REFUSED(names=some(f"{each.file} ({each.code})" for each in refusals)))]
    incomplete = incomplete or _has_gaps(items, metrics, settings)
    if incomplete and card.rating != "insufficient":
        card = replace(card, rating=None)
    if incomplete and card.first_review == "passed":
        return replace(card, first_review="incomplete"), [Outcome("incomplete", UNFINISHED())]
    return card, [Outcome(card.first_review, RESULTS[card.first_review]())] if card.first_review else []


def _has_gaps(items: Sequence[CheckItem], metrics: Mapping[str, Metric], settings: GateSettings) -> bool:
    """The platform counts every metric, gated or not, at its own pass marks, and knows nothing of waivers."""
    items = [replace(item, waived=None) for item in items]
    pass_marks = minimum_scores(metrics, GateSettings(), None)
    worst = threshold_outcomes(at_worst(items), metrics, pass_marks) if settings.count_unjudged else ()
    return any([*completeness_outcomes(items, metrics, settings), *unjudged_outcomes(items, worst)])
