"""This run against an earlier report, matched on item ids."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fluency.gate.outcomes import Outcome, about, some
from fluency.gate.trials import by_subject, pass_rate, repeated, subject, tolerated
from fluency.messages import Lang, say
from fluency.settings.gate import GateSettings
from fluency.values.items import Change, CheckItem
from fluency.values.report import Comparison, Report


def compare(items: Sequence[CheckItem], metrics: Sequence[str], earlier: Report) -> tuple[list[CheckItem], Comparison]:
    """The items with their changes marked. Metrics that this run does not measure are no loss."""
    before = [item for item in earlier.items if item.metric in metrics]
    changes = _changes(items, before)
    ids, cases = {item.id for item in items}, {item.case for item in items}
    gone = [item for item in before if item.id not in ids]
    comparison = Comparison(
        created_at=earlier.created_at,
        model_version=earlier.model_version,
        new=tuple(item.id for item in items if changes.get(item.id) == "new"),
        known=tuple(item.id for item in items if changes.get(item.id) == "known"),
        fixed=tuple(item.id for item in items if changes.get(item.id) == "fixed"),
        vanished=tuple(dict.fromkeys(item.case for item in gone if item.case and item.case not in cases)),
        vanished_items=tuple(item.id for item in gone if not item.case or item.case in cases),
    )
    return [replace(item, change=changes[item.id]) if item.id in changes else item for item in items], comparison


def baseline_outcomes(
    items: Sequence[CheckItem], comparison: Comparison, model_version: str, settings: GateSettings, lang: Lang
) -> Iterator[Outcome]:
    passing = tolerated(items, settings.min_pass_rate)
    new = [item for item in items if item.change == "new" and not item.waived]
    sorted_new: dict[str, list[CheckItem]] = {"new": [], "new-doubtful": [], "new-tolerated": []}
    for item in new:
        doubtful = item.doubtful and not settings.fail_on_doubtful
        sorted_new["new-tolerated" if item.id in passing else "new-doubtful" if doubtful else "new"].append(item)
    for code, failures in sorted_new.items():
        if failures:
            yield Outcome("failed" if code == "new" else "warning", about(f"gate.{code}", failures, lang))
    if not sorted_new["new"]:
        yield Outcome("passed", say("gate.new-excused" if comparison.new else "gate.nothing-new", lang))
    for code, names in (("vanished", comparison.vanished), ("vanished-items", comparison.vanished_items)):
        if names:
            yield Outcome("warning", say(f"gate.{code}", lang, count=len(names), names=some(names, lang)))
    if comparison.model_version != model_version:
        yield Outcome("warning", say("gate.model-changed", lang, old=comparison.model_version, new=model_version))


def _changes(items: Sequence[CheckItem], before: Sequence[CheckItem]) -> dict[str, Change]:
    failed_before = {item.id for item in before if item.status == "failed"}
    # Which trial of a flaky case fails is chance, so there only a change in its pass rate is a change.
    rates = {subject(trials[0]): pass_rate(trials) for trials in repeated(items)}
    rates_before = {key: pass_rate(trials) for key, trials in by_subject(before).items()}
    gains = {key: rate - rates_before[key] for key, rate in rates.items() if key in rates_before}
    changes: dict[str, Change] = {}
    for item in items:
        gain = gains.get(subject(item))
        if item.status == "failed":
            changes[item.id] = "known" if item.id in failed_before or (gain is not None and gain >= 0) else "new"
        elif item.status == "passed" and item.id in failed_before and (gain is None or gain > 0):
            changes[item.id] = "fixed"
    return changes
