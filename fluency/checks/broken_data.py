"""A program's own values may reach the screen as text: undefined, NaN or an unfilled template."""

import re
import unicodedata
from collections.abc import Iterator

from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.values.shown import is_in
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

# A template may put a unit straight after the value.
UNIT = r"([kcm]?m|[km]?g|m[lL]|min|[KMG]B)?"
# The reader loses and invents spaces, so a space in these patterns is optional.
MISSING_VALUES = (
    rf"(?<![A-Za-z])(undefined|NaN)+{UNIT}(?![A-Za-z])",
    rf"(?<![A-Za-z/@_])(nu[lI1][lI1])+{UNIT}(?![A-Za-z_])",  # The reader confuses l, I and 1.
    r"[¥￥$] nu?[lI1]+(?![A-Za-z\d.])",  # It also drops one of two thin letters.
    r"Inva[lI1i]{1,2}d Date\W*$",
)
MARKUP = (
    r"(?i)\[ object [O0]bject|object [O0]bject \]",
    r"\{ \{[^{}]+\}|\{[^{}:]+\} \}|\{ [a-z]\w*\.\w+ \}",  # The reader often takes two braces for one.
    r"(?i)& (# \d{2,5}|#x[0-9a-f]{2,4}|nbsp|amp|yen|lt|gt|quot|[lr]dquo|middot) ;",
)
# A statement or a term of art means its `null`.
MEANT = (
    r"[=;]|\w\(.*\)|^\"\w+\" :",
    r"(?i)null (and void|hypothesis|pointer|value)|undefined behavio",
)
# A page that speaks of programming may show any of these values.
PROGRAMMING = (
    r"(?i)\b(javascript|typescript|js|java|python|sql|json|html|wxml|vue|es6)\b",
    r"(?i)\b(typeof|console\.log|function \w*\(|(const|var|let)\s\w+ =)",
    "变量|函数|数据类型|返回值|数据绑定|模板语法|转义|字符串|空指针",
)
# No label has this many English words. In a sentence, `null` and `undefined` are words like any other.
SENTENCE = 7


def broken_data(seen: Observation) -> Iterator[Finding]:
    if any(_matches(line.text, PROGRAMMING) for line in seen.text):
        return
    # A turn may be a test of that very display.
    expected = [words for words in seen.turn.expect.text if _fault(words)] if seen.turn.expect else []
    for line in seen.text:
        if (cause := _fault(line.text)) and not any(is_in(words, line.text) for words in expected):
            yield cause(witness="words", words=line.text, region=line.region)
            return


def _fault(text: str) -> Cause | None:
    if _matches(text, MARKUP):
        return RAW_MARKUP
    meant = _matches(text, MEANT) or len(re.findall("[A-Za-z]+", text)) >= SENTENCE
    return MISSING_VALUE if _matches(text, MISSING_VALUES) and not meant else None


def _matches(text: str, patterns: tuple[str, ...]) -> bool:
    """With `re.ASCII`, a word's boundary also falls between it and the Chinese beside it."""
    plain = unicodedata.normalize("NFKC", text).strip()
    return any(re.search(pattern.replace(" ", r"\s*"), plain, re.ASCII) for pattern in patterns)
