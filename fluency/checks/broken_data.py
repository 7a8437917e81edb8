"""A program's own values on the screen as text: undefined, NaN, an unfilled template."""

import re

from fluency.checks.expected_text import is_expected
from fluency.checks.page import sparse_page
from fluency.checks.vocabulary import data, says
from fluency.messages import Text
from fluency.values.causes import Cause, Ruling
from fluency.values.verdict import TextLine, Verdict
from fluency.vision.observation import Observation

MISSING_VALUE = Cause(
    "broken-data",
    "wrong-page",
    name=Text("Broken data", "数据异常"),
    reason=Text("The page shows a missing value as text: “{words}”.", "页面把缺失的值显示成了文字：「{words}」。"),
    advice=Text(
        "Compare the field's name with the card's query and the API's answer, and give it a default.",
        "请核对该字段名与卡片参数、接口返回是否一致，并为其设置默认值。",
    ),
)
RAW_MARKUP = Cause(
    "broken-data",
    "wrong-page",
    name=MISSING_VALUE.name,
    reason=Text("The page shows unrendered data as text: “{words}”.", "页面显示了未渲染的原始数据：「{words}」。"),
    advice=Text(
        "Bind a field and not its whole object, fill each template, and decode entities before showing them.",
        "请绑定具体字段而不是整个对象，确认模板已被替换，并在显示前解码 HTML 实体。",
    ),
)

# By default, only a page of so few lines is read, and without its paragraphs: lines longer than so many heights.
FEW_LINES, LONGEST_FIELD = 8, 10
# More English words than a label has. In a sentence, `null` and `undefined` are words like any other.
SENTENCE = 7


def broken_data(seen: Observation, so_far: Verdict) -> Ruling | None:
    lines = _lines(seen, so_far)
    if any(says(line.text, data.PROGRAMMING) for line in lines):
        return None
    for line in lines:
        if (cause := _fault(line.text)) and not is_expected(line.text, seen.turn):
            return cause(words=line.text, region=line.region)
    return None


def _lines(seen: Observation, so_far: Verdict) -> tuple[TextLine, ...]:
    if so_far.label is None or seen.options.depth == "quick":
        return ()
    if seen.options.depth == "thorough" or (seen.turn.expect and seen.turn.expect.text):
        return seen.text
    page = sparse_page(seen, so_far) if so_far.label == "ok" else None
    if not page or len(page.body) > FEW_LINES:
        return ()
    return tuple(line.as_text() for line in page.body if line.length <= LONGEST_FIELD or line in page.prominent)


def _fault(text: str) -> Cause | None:
    if says(text, data.RAW_MARKUP):
        return RAW_MARKUP
    meant = says(text, data.CODE) or len(re.findall("[A-Za-z]+", text)) >= SENTENCE
    return MISSING_VALUE if says(text, data.MISSING_VALUES) and not meant else None
