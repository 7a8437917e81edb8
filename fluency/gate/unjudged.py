"""What was not judged might have failed, so a run passes only if it would pass even then."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fluency.gate.outcomes import Outcome, about
from fluency.messages import Text
from fluency.values.items import CheckItem

IF_FAILED = Text(
    "items were not judged ({count}): {names}. With those counted as failed, {objection}",
    "有 {count} 个检查项未能判定：{names}。若计为未通过，{objection}",
)

VANISHED = "vanished"
"""An item of the baseline has this cause while it stands in for one that the run lacks."""
UNJUDGED = "unjudged"
"""An item has this cause while it is counted as failed."""


def is_platforms(item: CheckItem) -> bool:
    return item.status == "excluded" and item.cause == "platform"


def is_unjudged(item: CheckItem) -> bool:
    return item.status in ("excluded", "pending") and not is_platforms(item)


def at_worst(items: Iterable[CheckItem]) -> list[CheckItem]:
    """Count each unjudged item as failed. Its fault is unknown, so no baseline can know it."""
    return [
        replace(item, status="failed", cause=UNJUDGED, change="new", doubtful=False) if is_unjudged(item) else item
        for item in items
    ]


def unjudged_outcomes(items: Sequence[CheckItem], outcomes_at_worst: Iterable[Outcome]) -> Iterator[Outcome]:
    """The first objection to the worst case makes the run incomplete."""
    unjudged = [item for item in items if is_unjudged(item) and not item.waived]
    objection = next((each for each in outcomes_at_worst if each.kind == "failed"), None)
    if unjudged and objection:
        yield Outcome("incomplete", about(IF_FAILED, unjudged, objection=objection.reason))
