"""This run against an earlier report."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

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


def compare(items: Sequence[CheckItem], metrics: Sequence[str], earlier: Report) -> tuple[list[CheckItem], Comparison]:
    """The items with their changes marked. Metrics that this run does not measure are no loss."""
    before = [item for item in earlier.items if item.metric in metrics]
    changes = _changes(items, before)
    # A wrong page is known by its place and its cause, since the first release listed some among the screenshots.
    known = {(_place(item), item.cause) for item in (*earlier.items, *earlier.wrong_pages) if item.status == "failed"}
    pages = [item for item in items if item.indicator == "page" and item.status == "failed"]
    changes |= {item.id: "known" for item in pages if (_place(item), item.cause) in known}
    ids, cases = {item.id for item in items}, {item.case for item in items}
    wrong_now = set(map(_place, pages))
    gone = [
        item
        for item in before
        if item.id not in ids and not (item.cause in NO_PAGE_CAUSES and _place(item) in wrong_now)
    ]
    right_now = {_place(item) for item in items if item.status != "excluded"} - wrong_now
    mended = [item.id for item in earlier.wrong_pages if item.id not in ids and _place(item) in right_now]
    lost = [item for item in earlier.wrong_pages if item.case not in cases]
    comparison = Comparison(
        created_at=earlier.created_at,
        model_version=earlier.model_version,
        new=tuple(item.id for item in items if changes.get(item.id) == "new"),
        known=tuple(item.id for item in items if changes.get(item.id) == "known"),
        fixed=(*(item.id for item in items if changes.get(item.id) == "fixed"), *mended),
        vanished=tuple(dict.fromkeys(item.case for item in (*gone, *lost) if item.case and item.case not in cases)),
        vanished_items=tuple(item.id for item in gone if not item.case or item.case in cases),
    )
    return [replace(item, change=changes[item.id]) if item.id in changes else item for item in items], comparison


def baseline_outcomes(items: Sequence[CheckItem], comparison: Comparison, settings: GateSettings) -> Iterator[Outcome]:
    passing = tolerated(items, settings.min_pass_rate)
    new: dict[Text, list[CheckItem]] = {NEW: [], NEW_DOUBTFUL: [], NEW_TOLERATED: []}
    for item in items:
        if item.change == "new" and not item.waived:
            doubtful = item.doubtful and not settings.fail_on_doubtful
            new[NEW_TOLERATED if item.id in passing else NEW_DOUBTFUL if doubtful else NEW].append(item)
    for text, failures in new.items():
        if failures:
            yield Outcome("failed" if text is NEW else "warning", about(text, failures))
    if not new[NEW]:
        yield Outcome("passed", NEW_EXCUSED() if comparison.new else NOTHING_NEW())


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
    failed_before = {item.id: _fault(item) for item in before if item.status == "failed"}
    faults_before = {(subject(item), _fault(item)) for item in before if item.status == "failed"}
    # Which trial of a flaky case fails is chance, so there only a change in its pass rate is a change.
    rates = {subject(trials[0]): pass_rate(trials) for trials in repeated(items)}
    rates_before = {key: pass_rate(trials) for key, trials in by_subject(before).items()}
    gains = {key: rate - rates_before[key] for key, rate in rates.items() if key in rates_before}
    changes: dict[str, Change] = {}
    for item in items:
        gain = gains.get(subject(item))
        if item.status == "failed":
            same = item.id in failed_before and failed_before[item.id] == _fault(item)
            no_worse = gain is not None and gain >= 0 and (subject(item), _fault(item)) in faults_before
            changes[item.id] = "known" if same or no_worse else "new"
        elif item.status == "passed" and item.id in failed_before and (gain is None or gain > 0):
            changes[item.id] = "fixed"
    return changes


def _fault(item: CheckItem) -> str | None:
    """What must stay the same for a failure to be a known one. A pop-up's kind may drift with the model."""
    return item.verdict or (None if item.indicator == "document" else item.cause)


def _place(item: CheckItem) -> Hashable:
    return item.case, stable(item.step) if item.step else item.turn
