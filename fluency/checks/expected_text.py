"""The words that a turn's `expect` says its page must show."""

from fluency.checks.vocabulary import data, errors, login, says
from fluency.messages import Text, joined
from fluency.values.causes import Cause, Ruling
from fluency.values.run import Turn
from fluency.values.shown import is_in, is_shown
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

MISSING_TEXT = Cause(
    "missing-text",
    "wrong-page",
    name=Text("Expected words missing", "缺少预期文字"),
    reason=Text("The page does not show {words}, which the turn expects.", "页面没有显示该轮预期的{words}。"),
    advice=Text(
        "Pass the page what it needs in the card's query, and show it on the first screen. "
        "If the wording has changed, change the turn's expect.",
        "请通过卡片的 query 传入页面所需的参数，并在首屏展示。若文案已调整，请修改该轮的 expect。",
    ),
)
UNCHECKED = Cause(
    "unchecked-text",
    "warning",
    name=Text("Expected words not checked", "未检查预期文字"),
    reason=Text(
        "The words in expect were not checked, because --quick reads no text.",
        "--quick 不识别文字，因此没有检查 expect 中的文字。",
    ),
)
QUOTED = Text("“{words}”", "「{words}」")
FAULTS = errors.ERRORS + login.DEMANDS + login.BUTTONS + data.MISSING_VALUES + data.RAW_MARKUP


def expected_text(seen: Observation, so_far: Verdict) -> Ruling | None:
    wanted = seen.turn.expect.text if seen.turn.expect else ()
    if not wanted or so_far.label is None:
        return None
    if seen.options.depth == "quick":
        return UNCHECKED()
    missing = [words for words in wanted if not is_shown(words, seen.text)]
    # Lines are cut differently at the other size, so a slip of the reader's seldom comes twice.
    if missing:
        again = [line.as_text() for line in seen.lines]
        missing = [words for words in missing if not is_shown(words, again)]
    return MISSING_TEXT(words=joined(QUOTED(words=words) for words in missing)) if missing else None


def is_expected(text: str, turn: Turn) -> bool:
    """A turn may be a test of an error page. Words that it expects are then no fault."""
    expected = turn.expect.text if turn.expect else ()
    return any(says(words, FAULTS) and (is_in(words, text) or is_in(text, words)) for words in expected)
