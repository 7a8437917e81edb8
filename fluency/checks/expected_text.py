"""The words that a turn's `expect` says its page must show."""

from collections.abc import Iterator

from fluency.messages import Text, joined
from fluency.values.causes import Cause, Finding
from fluency.values.shown import is_shown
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
    "unchecked-page",
    name=Text("Expected words not checked", "未检查预期文字"),
    reason=Text(
        "The words in expect were not checked, because --quick reads no text.",
        "--quick 不识别文字，因此没有检查 expect 中的文字。",
    ),
    advice=Text("Check the run without --quick.", "请去掉 --quick 后重新检测。"),
)
QUOTED = Text("“{words}”", "「{words}」")


def expected_text(seen: Observation) -> Iterator[Finding]:
    missing = [words for words in seen.turn.expect.text if not is_shown(words, seen.text)] if seen.turn.expect else []
    if missing and seen.options.depth == "quick":
        yield UNCHECKED(witness="expect")
    # The driver's text lacks the words in pictures, and a slip of the reader's seldom comes again when it takes care.
    elif missing := [words for words in missing if not _is_in_picture(words, seen)]:
        yield MISSING_TEXT(witness="expect", words=joined(QUOTED(words=words) for words in missing))


def _is_in_picture(words: str, seen: Observation) -> bool:
    return is_shown(words, seen.recognised) or is_shown(words, [line.with_care() for line in seen.lines])
