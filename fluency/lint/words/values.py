"""Rule 7: how a sentence passes a value, or branches on one."""

from fluency.lint.vocabulary import Vocabulary, en, form, word_set, zh
from fluency.lint.words.common import CONDITION

# Not a member such as `item.status`.
NAME = Vocabulary(form(r"(?<![\w.])[a-z]\w*", "status"))
# Not the start of a call, an index or a path.
WORD_VALUE = Vocabulary(form(r"[a-z][\w-]*(?![\w(\[]|\.\w)", "in_transit"))
QUOTE = Vocabulary(form("[ \"'「]*", "「"))

SET_TO = Vocabulary(zh("=|传入?|填|设为|设置为", "设为"))
# "To" and "as" may be followed by plain words, and not by a value.
ASSIGNED = Vocabulary(
    form(rf"(?P<name>{NAME}) ?(?:{SET_TO}|(?P<loosely>\b(?:to|as)\b)){QUOTE}(?P<value>{WORD_VALUE})", "传 kind=box")
)
# After a parameter's name.
ASSIGNED_A_NUMBER = Vocabulary(form(rf"{SET_TO} ?(?P<value>\d{{1,9}})(?=$|\.$|[, )])", "传 50"))
PASSING = Vocabulary(zh("传|填|设|调用", "并传"), en("pass|set|call|with|use", "Call it with"))

EQUALS = Vocabulary(zh("===?|=|为|是|等于|变为|变成|显示", "等于"))
LOOSELY_EQUALS = Vocabulary(en("is|equals|becomes", "becomes"))
COMPARED = Vocabulary(
    form(
        rf"(?P<name>[a-z]\w*|状态) ?(?:字段|值)?"
        rf"(?:{EQUALS}|(?P<loosely>{LOOSELY_EQUALS})){QUOTE}(?P<value>{WORD_VALUE})",
        "status 为 lost",
    )
)
BRANCHES = Vocabulary(CONDITION, form("→|->|则", "lost → 转人工"))
NAMES_A_STATE = Vocabulary(form("(?:status|state|stage|phase)$", "orderStatus"))

# Words that stand where a value would, and are none.
NO_VALUES = word_set(
    "x xx xxx null undefined true false not a an the one empty missing unknown omitted absent given set still any "
    "anything other neither present provided required optional in shown unclear"
)
