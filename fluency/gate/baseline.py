"""This run against an earlier report."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import replace

from fluency.gate import unjudged
from fluency.gate.matching import by_device
from fluency.gate.outcomes import Outcome, about, some
from fluency.gate.trials import by_subject, pass_rate, repeated, subject, tolerated
from fluency.messages import Text
from fluency.settings.gate import GateSettings
from fluency.values.items import NO_PAGE_CAUSES, Change, CheckItem
from fluency.values.names import stable
from fluency.values.report import Comparison, Report

NEW = Text("new failures since the baseline ({count}): {names}", "相比基线新增 {count} 项未通过：{names}")
NEW_DOUBTFUL = Text(
    "doubtful new failures, which only warn ({count}): {names}", "新增 {count} 项存疑的未通过，仅作提醒：{names}"
)
NEW_TOLERATED = Text(
    "new failures in cases that still reach the pass rate ({count}): {names}",
    "新增 {count} 项未通过，但所属用例仍达到通过率要求：{names}",
)
NOTHING_NEW = Text("no new failure since the baseline", "相比基线没有新增未通过项")
NEW_EXCUSED = Text(
    "each new failure since the baseline is waived or only warns", "相比基线新增的未通过项均已豁免或仅作提醒"
)
VANISHED = Text(
    "cases in the baseline that this run lacks ({count}): {names}", "基线中有 {count} 个用例在本次运行中消失：{names}"
)
VANISHED_ITEMS = Text(
    "items in the baseline that this run lacks ({count}): {names}", "基线中有 {count} 个检查项在本次运行中消失：{names}"
)
MODEL_CHANGED = Text(
    "the model changed from {old} to {new} since the baseline, so a changed verdict may not be a changed page",
    "检测模型已从基线的 {old} 变为 {new}，判定的变化未必来自页面的变化",
)
OTHER_APP = Text(
    "the baseline is of the app {earlier}, and this run is of {now}",
    "基线属于小程序 {earlier}，而本次运行属于 {now}",
)


def compare(
    items: Sequence[CheckItem], metrics: Collection[str], earlier: Report, is_wanted: Callable[[CheckItem], bool]
) -> tuple[list[CheckItem], list[CheckItem], Comparison]:
    """Give the items with their changes marked, an unjudged item for each that has vanished, and the comparison."""
    # A metric that this run does not measure is no loss.
    before = [item for item in earlier.items if item.metric in metrics]
    changes = _changes(items, before) | _wrong_page_changes(items, earlier.wrong_pages)
    ids, cases = {item.id for item in items}, {item.case for item in items}
    gone = [item for item in _gone([*before, *earlier.wrong_pages], items) if is_wanted(item)]
    comparison = Comparison(
        created_at=earlier.created_at,
        model_version=earlier.model_version,
        new=tuple(item.id for item in items if changes.get(item.id) == "new"),
        known=tuple(item.id for item in items if changes.get(item.id) == "known"),
        fixed=(
            *(item.id for item in items if changes.get(item.id) == "fixed"),
            *(item.id for item in _mended(earlier.wrong_pages, items) if item.id not in ids),
        ),
        vanished=tuple(dict.fromkeys(item.case for item in gone if item.case and item.case not in cases)),
        vanished_items=tuple(item.id for item in gone if not item.case or item.case in cases),
    )
    stand_ins = [
        replace(item, status="excluded", cause=unjudged.VANISHED, verdict=None, waived=None, change=None)
        for item in gone
        # An API that was removed is no page that went unseen.
        if item.indicator != "document" and not unjudged.is_platforms(item)
    ]
    return [replace(item, change=changes.get(item.id)) for item in items], stand_ins, comparison


def baseline_outcomes(items: Sequence[CheckItem], settings: GateSettings) -> Iterator[Outcome]:
    passing = tolerated(items, settings.min_pass_rate)
    changed = [item for item in items if item.change == "new"]
    new: dict[Text, list[CheckItem]] = {NEW: [], NEW_DOUBTFUL: [], NEW_TOLERATED: []}
    for item in (item for item in changed if not item.waived):
        doubtful = item.doubtful and not settings.fail_on_doubtful
        new[NEW_TOLERATED if item.id in passing else NEW_DOUBTFUL if doubtful else NEW].append(item)
    for text, failures in new.items():
        if failures:
            yield Outcome("failed" if text is NEW else "warning", about(text, failures))
    if not new[NEW]:
        yield Outcome("passed", NEW_EXCUSED() if changed else NOTHING_NEW())


def baseline_warnings(
    earlier: Report, comparison: Comparison, model_version: str, app_id: str | None
) -> Iterator[Outcome]:
    if app_id and earlier.app_id and app_id != earlier.app_id:
        yield Outcome("warning", OTHER_APP(earlier=earlier.app_id, now=app_id))
    for text, names in ((VANISHED, comparison.vanished), (VANISHED_ITEMS, comparison.vanished_items)):
        if names:
            yield Outcome("warning", text(count=len(names), names=some(names)))
    if earlier.model_version != model_version:
        yield Outcome("warning", MODEL_CHANGED(old=earlier.model_version, new=model_version))


def _changes(items: Sequence[CheckItem], before: Sequence[CheckItem]) -> dict[str, Change]:
    failed_before = {item.id: item for item in before if item.status == "failed"}
    faults_before = {(subject(item), _fault(item)) for item in failed_before.values()}
    # Which trial of a flaky case fails is random, so there only a change in its pass rate is a change.
    rates = {subject(trials[0]): pass_rate(trials) for trials in repeated(items)}
    rates_before = {key: pass_rate(trials) for key, trials in by_subject(before).items()}
    gains = {key: rate - rates_before[key] for key, rate in rates.items() if key in rates_before}
    changes: dict[str, Change] = {}
    for item in items:
        gain, earlier = gains.get(subject(item)), failed_before.get(item.id)
        if item.status == "failed":
            same = earlier is not None and _fault(earlier) == _fault(item)
            no_worse = gain is not None and gain >= 0 and (subject(item), _fault(item)) in faults_before
            changes[item.id] = "known" if same or no_worse else "new"
        elif item.status == "passed" and earlier and (gain is None or gain > 0) and _same_look(item, earlier):
            changes[item.id] = "fixed"
    return changes


def _wrong_page_changes(items: Sequence[CheckItem], wrong_before: Sequence[CheckItem]) -> dict[str, Change]:
    """A wrong page is known only with the same cause, and on no further device."""
    known = {(_step(item), each.device, each.cause) for item in wrong_before for each in by_device(item)}
    steps = set(map(_step, wrong_before))
    return {
        item.id: "known" if all((_step(item), each.device, each.cause) in known for each in by_device(item)) else "new"
        for item in items
        if item.indicator == "page" and item.status == "failed" and _step(item) in steps
    }


def _mended(wrong_before: Sequence[CheckItem], items: Sequence[CheckItem]) -> Iterator[CheckItem]:
    """Yield the wrong pages that every device which showed them has now been seen without."""
    unsettled = {_step(item) for item in items if item.indicator == "page" and item.status != "passed"}
    shots = defaultdict(list)
    for item in items:
        if item.indicator == "fluency" and item.status != "excluded":
            shots[_step(item)].append(item)
    for wrong in wrong_before:
        seen_on = {shot.device for shot in shots[_step(wrong)] if _same_look(shot, wrong)}
        if seen_on and _step(wrong) not in unsettled and {each.device for each in by_device(wrong)} - {None} <= seen_on:
            yield wrong


def _gone(before: Sequence[CheckItem], items: Sequence[CheckItem]) -> list[CheckItem]:
    """Give the screenshots and documents that this run lacks, and the delivery items of turns that it lacks."""
    ids, steps = {item.id for item in items}, set(map(_step, items))
    turns = {(item.case, item.turn) for item in items}
    opened_nothing = {_step(item) for item in items if item.cause in NO_PAGE_CAUSES}

    def is_accounted_for(item: CheckItem) -> bool:
        if item.metric == "delivery":
            return _step(item) in steps or (item.case, item.turn) in turns
        return item.id in ids or _step(item) in opened_nothing

    return list({item.id: item for item in before if not is_accounted_for(item)}.values())


def _same_look(now: CheckItem, before: CheckItem) -> bool:
    """A fault that words or a driver showed is not fixed by a look that had neither."""
    unread = before.text is not None and now.text is None
    undriven = bool(before.evidence.keys() & {"mask", "dialogs"}) and not now.evidence
    return not (unread or undriven)


def _fault(item: CheckItem) -> str | None:
    """Give the fault that is compared: the verdict, and not the pop-up's kind, which may drift with the model."""
    return item.verdict or (None if item.indicator == "document" else item.cause)


def _step(item: CheckItem) -> Hashable:
    """A step's name says which turn it is, even where steps were added before it."""
    return item.case, stable(item.step) if item.step else item.turn
