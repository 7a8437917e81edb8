"""Whether enough of a run was seen for its scores to mean anything."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from fluency.gate.outcomes import METRIC_NAMES, Outcome, some
from fluency.gate.unjudged import VANISHED, is_platforms
from fluency.messages import Text
from fluency.scoring import as_written, share
from fluency.settings.gate import GateSettings
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.run import LedgerRow

UNEVALUATED = Text(
    "{count} of {total} items of {metric} could not be evaluated, over the limit of {limit}",
    "{metric}的 {total} 个检查项中有 {count} 个未能评估，超过 {limit} 的上限",
)
UNEVALUATED_TURNS = Text(
    "{share} of the turns of {metric} could not be evaluated, over the limit of {limit}",
    "{metric}有 {share} 的轮次未能评估，超过 {limit} 的上限",
)
LOST_TO_PLATFORM = Text(
    "over half of the turns of {metric} were lost to faults inside WeChat",
    "{metric}有超过一半的轮次因微信内部原因未评测",
)
UNREAD = Text(
    "input that was not read may hold any number of pages ({count}): {names}",
    "有 {count} 项输入未能读取，其中的页面数量未知：{names}",
)

MOST_LOST_TO_PLATFORM = Fraction(1, 2)


def completeness_outcomes(
    items: Sequence[CheckItem], metrics: Collection[str], settings: GateSettings
) -> Iterator[Outcome]:
    limit = as_written(settings.max_unevaluated)
    for key in (key for key in METRIC_KEYS if key in metrics):
        own = [item for item in items if item.metric == key and item.cause != VANISHED]
        counted = [item for item in own if not is_platforms(item)]
        words = {"metric": METRIC_NAMES[key](), "limit": f"{settings.max_unevaluated * 100:g}%"}
        excluded = sum(map(_is_lost, counted))
        if excluded > limit * len(counted):
            yield Outcome("incomplete", UNEVALUATED(count=excluded, total=len(counted), **words))
        # A turn with many screenshots must not hide the turns that have none.
        elif (lost := share(counted, _is_lost)) > limit:
            yield Outcome("incomplete", UNEVALUATED_TURNS(share=f"{float(lost):.1%}", **words))
        if share(own, is_platforms) > MOST_LOST_TO_PLATFORM:
            yield Outcome("incomplete", LOST_TO_PLATFORM(metric=words["metric"]))


def unread_outcomes(ledger: Sequence[LedgerRow], settings: GateSettings) -> Iterator[Outcome]:
    if unread := [row.file for row in ledger if row.fate == "unread"]:
        accepted = settings.max_unevaluated == 1
        yield Outcome("warning" if accepted else "incomplete", UNREAD(count=len(unread), names=some(unread)))


def _is_lost(item: CheckItem) -> bool:
    return item.status == "excluded" and not item.waived
