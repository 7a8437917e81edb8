"""`check` gives no delivery score, but it holds the share of turns without a wrong page to that threshold."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from fluency.gate.outcomes import Outcome, about
from fluency.gate.thresholds import shown_against
from fluency.gate.unjudged import UNJUDGED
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


def wrong_page_outcomes(items: Sequence[CheckItem], minimum: float) -> Iterator[Outcome]:
    """A page that was not judged counts on neither side, and as a wrong one in the worst case."""
    pages = [item for item in items if item.indicator != "document" and item.status != "excluded"]
    failures = [item for item in pages if item.status == "failed" and not item.waived]
    wrong = [item for item in failures if item.metric == "delivery" or item.cause == UNJUDGED]
    if wrong:
        right = 100 - Fraction(100 * len(set(map(turn_of, wrong))), len(set(map(turn_of, pages))))
        words = {"share": shown_against(right, minimum), "minimum": f"{minimum:.10g}"}
        too_many = right < as_written(minimum)
        yield Outcome("failed" if too_many else "passed", about(TOO_MANY if too_many else FEW_ENOUGH, wrong, **words))
