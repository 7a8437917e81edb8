"""What a program's own values look like when they reach the screen as text."""

from fluency.checks.vocabulary import Phrase

MISSING_VALUES = (
    Phrase("undefined", r"(?<![A-Za-z])(undefined)+(?![A-Za-z])", "你好，undefined", any_case=False),
    Phrase("NaN", r"(?<![A-Za-z])(NaN)+(?!(?!k[mg])[A-Za-z])", "¥NaN", any_case=False),
    # The reader confuses l, I and 1.
    Phrase("null", r"(?<![A-Za-z/@_])(nu[lI1][lI1])+(?![A-Za-z_])", "收货人：null", any_case=False),
    Phrase("invalid date", r"Invalid Date\W*$", "Invalid Date", any_case=False),
)
RAW_MARKUP = (
    Phrase("object", r"\[ object [O0]bject|object [O0]bject \]", "[object Object]"),
    # The reader often takes two braces for one, on either side.
    Phrase("template", r"\{ \{[^{}]+\}|\{[^{}:]+\} \}", "{{item.name}}"),
    Phrase("entity", r"& (# \d{2,5}|#x[0-9a-f]{2,4}|nbsp|amp|yen|lt|gt|quot|[lr]dquo|middot) ;", "&#165;28"),
)
CODE = (
    Phrase("statement", r"[=;]|\w\(.*\)|^\"\w+\" :", "let total = null;"),
    Phrase("term of art", r"null (and void|hypothesis|pointer|value)|undefined behavio", "null and void"),
)
"""A line that means its `null`."""
PROGRAMMING = (
    Phrase("language", r"\b(javascript|typescript|js|java|python|sql|json|html|wxml|vue|es6)\b", "JavaScript 基础"),
    Phrase("keyword", r"\b(typeof|console\.log|function \w*\(|(const|var|let)\s\w+ =)", "typeof x"),
    Phrase("term", "变量|函数|数据类型|返回值|数据绑定|模板语法|转义|字符串|空指针", "变量未赋值"),
)
"""A page that speaks of code."""
