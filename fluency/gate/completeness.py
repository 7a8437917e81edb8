"""Whether enough of each metric was evaluated for its score to mean anything."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from fluency.gate.outcomes import METRIC_NAMES, Outcome, about
from fluency.messages import Text
from fluency.scoring import as_written, share
from fluency.values.items import CheckItem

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
UNREAD_ARCHIVES = Text(
    "zips that could not be read may hold any number of screenshots ({count}): {names}",
    "有 {count} 个压缩包无法读取，其中的截图数量未知：{names}",
)

MOST_LOST_TO_PLATFORM = Fraction(1, 2)
UNREAD_ARCHIVE_CAUSES = ("damaged-archive", "locked-archive", "archive-too-large")


def completeness_outcomes(items: Sequence[CheckItem], metrics: Iterable[str], limit: float) -> Iterator[Outcome]:
    for key in metrics:
        own = [item for item in items if item.metric == key]
        counted = [item for item in own if not _is_platforms(item)]
        words = {"metric": METRIC_NAMES[key](), "limit": f"{limit * 100:g}%"}
        excluded = sum(map(_is_excluded, counted))
        if excluded > as_written(limit) * len(counted):
            yield Outcome("incomplete", UNEVALUATED(count=excluded, total=len(counted), **words))
        # A turn with many screenshots must not hide the turns that have none.
        elif (lost := share(counted, _is_excluded)) > as_written(limit):
            yield Outcome("incomplete", UNEVALUATED_TURNS(share=f"{float(lost):.1%}", **words))
        elif limit < 1 and (unread := [item for item in own if item.cause in UNREAD_ARCHIVE_CAUSES]):
            yield Outcome("incomplete", about(UNREAD_ARCHIVES, unread))
        if share(own, _is_platforms) > MOST_LOST_TO_PLATFORM:
            yield Outcome("incomplete", LOST_TO_PLATFORM(metric=words["metric"]))


def _is_excluded(item: CheckItem) -> bool:
    return item.status == "excluded"


def _is_platforms(item: CheckItem) -> bool:
    return item.status == "excluded" and item.cause == "platform"
