"""A server's or a script's raw error. Unlike a designed error page, it may fill the screen."""

from itertools import pairwise

from fluency.checks.error_page import finding_on
from fluency.checks.page import SHORTEST_LINE, STATUS_BAR, TITLE_BAR, is_expected, sparse_page
from fluency.checks.vocabulary import says
from fluency.checks.vocabulary.errors import ERRORS, MACHINE_ERRORS, STACK_TRACE, STATUS_LINE
from fluency.checks.vocabulary.states import ADVICE, HELP_TITLES
from fluency.values.causes import Finding
from fluency.values.verdict import TextLine
from fluency.vision.lines import Line
from fluency.vision.observation import Observation

# Of the lines under the title bar, those that must hold the error, and those in which a second sign must follow.
OPENING, FOLLOWING = 2, 10
# In its own heights.
LONG_LINE = 7


def stack_trace(seen: Observation, so_far: Finding) -> Finding | None:
    if so_far.label == "blocked":
        return None
    page = sparse_page(seen)
    lines = [line for line in seen.lines if line.length >= SHORTEST_LINE and line.y > STATUS_BAR]
    titles = sum(line.y <= TITLE_BAR for line in lines)
    opening = lines[: titles + OPENING]
    if not (page and page.saying(ERRORS)) and not _is_dense(lines[: titles + FOLLOWING]):
        return None
    if not any(says(line.text, ERRORS) for line in opening):
        return None
    if any(says(line.text, HELP_TITLES + ADVICE) for line in opening):
        return None
    # One sign alone may be an article's title, or a row of a list.
    signs = [line for line in lines[: titles + FOLLOWING] if says(line.text, ERRORS)]
    raw = [line for line in signs if says(line.text, MACHINE_ERRORS)]
    if len(signs) < 2 or not raw or any(is_expected(line.text, seen.turn) for line in signs):
        return None
    # Several status lines are a table of them.
    if sum(says(line.text, STATUS_LINE) for line in raw) > 2:
        return None
    line = next((line for line in raw if says(line.text, STACK_TRACE)), signs[0])
    return finding_on(TextLine(line.text, line.region))


def _is_dense(lines: list[Line]) -> bool:
    """A trace has long lines, each right under the last. Telling that needs no reading."""
    long = [line for line in lines if line.length > LONG_LINE]
    return sum(below.top - above.bottom < above.height / 2 for above, below in pairwise(long)) >= 2
