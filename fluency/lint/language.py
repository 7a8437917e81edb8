"""The means of writing vocabularies, and those that several rules share.

Patterns see one sentence at a time, of bounded length, with full-width forms folded to ASCII. So they need to know
only `,` and `:`, and matching takes time in proportion to the document.
"""

import re
import unicodedata

Pattern = re.Pattern[str]

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_CLAUSE_BREAK = re.compile(r"[,;:|。]|\bbut\b")


def vocabulary(chinese: str, english: str = "") -> str:
    """One group from two lists of alternatives. English ones match whole words only."""
    return "(?:" + "|".join(filter(None, [chinese, english and rf"\b(?:{english})\b"])) + ")"


def pattern(*forms: str) -> Pattern:
    # ASCII, so that there is a word boundary between a name and the Chinese round it.
    return re.compile("|".join(f"(?:{form})" for form in forms), re.IGNORECASE | re.ASCII)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def within(characters: int) -> str:
    """A gap that stays in its clause."""
    return f"[^,;|。]{{0,{characters}}}?"


def fold(text: str) -> str:
    """Without full-width forms, curly quotes and bold marks, and with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).replace("**", "").split())


def name_words(name: str) -> list[str]:
    """`getHTTPOrder_v2` as get, http, order, v, 2."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", name)]


def clause_before(text: str, position: int) -> str:
    return _CLAUSE_BREAK.split(text[:position])[-1]


def clause_after(text: str, position: int) -> str:
    return _CLAUSE_BREAK.split(text[position:], maxsplit=1)[0]


def clause_at(text: str, position: int) -> str:
    return clause_before(text, position) + clause_after(text, position)


IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
USER = vocabulary("用户|顾客|客户|客人|本人|对方|会员|买家", "users?|customers?|guests?|them|they|shopper|buyer|member")
DO_NOT = "(?<![分特区类识级个性告差])别(?![名的人处称])"
"""别, but not in 别名 or 分别."""
PROHIBITION = vocabulary(
    "禁止|严禁|不得|不能|不可|不要|不应|不该|不允许|不准|不许|不会|不再|勿|避免|杜绝|绝不|决不|拒绝|防止|无法|不支持"
    f"|{DO_NOT}",
    r"never|not|cannot|\w+n't|avoid|refuse|reject|forbidden|prohibited|no longer|under no circumstances",
)
CONDITION = pattern(
    vocabulary(
        "(?<![同小及暂实超临随定按用耗何])时(?![间段长区刻效])|如果|假如|若|(?<![应相适])当(?![前天日月年时成作])|除非|一旦|的话|情况下",
        "if|when|whenever|unless|once|in case|provided that|only for|except",
    )
)
YES = pattern("^(?:是|需要|必[填传需须选]|y|yes|true|required|✓|✔|✅)$")
NO = pattern("^(?:否|选填|可选|非必填|n|no|false|optional)$")
CALL = vocabulary("调用|调起|(?<![空强协语单格])调(?![整节度研查试])", "calls?|calling|invokes?|invoking")
READING_WORDS = word_set(
    "get query list search find fetch check view show preview estimate read look lookup load browse recommend "
    "calc calculate compute count track open navigate display describe retrieve compare quote"
)
READING = vocabulary(
    "查询|查看|查找|搜索|检索|获取|浏览|读取|只读|列出|展示|显示|预览|预估|估算|试算|计算|统计|检查|推荐|打开|跳转|返回|查",
    f"(?:{'|'.join(sorted(READING_WORDS))}|return)(?:e?s|ing)?|queries|browsing|read-only",
)
"""What changes nothing."""

_PROHIBITION = pattern(PROHIBITION)
# The "not" of a condition forbids nothing.
_NEGATIVE_CONDITION = pattern(
    "(?:无法|不能|不会|不支持)[^在]{1,16}?(?:时|的话|就|则)", r"\b(?:if|when) (?:\w+ ){1,3}?(?:\w+ not|\w+n't|cannot)\b"
)
_IS_FORBIDDEN = pattern(
    "是(?:被|严格|绝对)?(?:禁止|不允许|错误)的|属于违规",
    r"\b(?:is|are) (?:strictly )?(?:forbidden|prohibited|not allowed|wrong)",
)
_LIST_OF_FAULTS = pattern(
    vocabulary(
        "禁止|严禁|不得|不要|不允许|不能|避免|反例|错误(?:示例|写法|做法|示范)",
        "never|do not|don'ts?|must not|avoid|forbidden|prohibited|bad examples?|anti-?patterns?|counter-?examples?",
    )
    + "[^,。]{0,12}$"
)
_MARKED_WRONG = pattern(
    r"^(?:❌|✗|🚫|【?(?:反例|错误示例|错误写法)|(?:bad|wrong|never|do not|don't|禁止|严禁|不得) ?:)"
)


def is_forbidden(text: str, position: int, lead: str = "") -> bool:
    """Whether the words at `position` are what the sentence, or the list that it is in, says not to do."""
    return bool(
        _PROHIBITION.search(_NEGATIVE_CONDITION.sub("", clause_before(text, position)))
        or _IS_FORBIDDEN.search(text, position)
        or _MARKED_WRONG.search(text)
        or _LIST_OF_FAULTS.search(lead)
    )


def has_prohibition(text: str) -> bool:
    return bool(_PROHIBITION.search(text))
