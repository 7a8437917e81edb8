"""`check` gives no delivery score, but it holds the share of turns without a wrong page to that threshold."""

from collections.abc import Sequence
from fractions import Fraction

from fluency.gate.outcomes import Outcome, about
from fluency.gate.thresholds import shown_against
from fluency.messages import Text
from fluency.scoring import as_written, turn_of
from fluency.values.items import CheckItem

TOO_MANY = Text(
    "only {share}% of turns have no wrong page, below {minimum}; wrong pages ({count}): {names}",
    "只有 {share}% 的轮次没有页面错误，低于 {minimum}；{count} 个页面有误：{names}",
)
FEW_ENOUGH = Text(
    "{share}% of turns have no wrong page, which reaches {minimum}; wrong pages ({count}): {names}",
    "{share}% 的轮次没有页面错误，达到 {minimum}；{count} 个页面有误：{names}",
)


def wrong_page_outcome(items: Sequence[CheckItem], minimum: float) -> Outcome | None:
    """`items` are the screenshots and the wrong pages. A turn that was not evaluated counts on neither side."""
    wrong = [item for item in items if item.metric == "delivery" and not item.waived]
    if not wrong:
        return None
    turns = {turn_of(item) for item in items if item.status != "excluded"}
    right = 100 - Fraction(100 * len(set(map(turn_of, wrong))), len(turns))
    words = {"share": shown_against(right, minimum), "minimum": f"{minimum:.10g}"}
    if right < as_written(minimum):
        return Outcome("failed", about(TOO_MANY, wrong, **words))
    return Outcome("passed", about(FEW_ENOUGH, wrong, **words))
