"""Rule 1, 不声明不存在的接口: the documents ask for no API that mcp.json lacks.

Most names in a skill are fields, values or code. One counts as an API only where it is used as one.
"""

import difflib
import re
from collections.abc import Iterator, Set

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import (
    CALL,
    IDENTIFIER,
    clause_after,
    clause_before,
    has_prohibition,
    is_forbidden,
    name_words,
    pattern,
    vocabulary,
    word_set,
)
from fluency.lint.passages import Passage
from fluency.lint.schemas import fields_of
from fluency.messages import Text

UNKNOWN_API = FlawKind(
    "unknown-api",
    Text("{name} is used as an API, and no mcp.json has it.", "文档把 {name} 当作接口，但 MCP 清单中没有它。"),
    Text(
        "Use the name in mcp.json{hint}, add the API, or declare a runtime alias under [lint.aliases].",
        "改用 mcp.json 中的名称{hint}、补上该接口，或在 [lint.aliases] 中声明运行时别名。",
    ),
    once_for_a_name=True,
)
UNDECLARED_ALIAS = FlawKind(
    "undeclared-alias",
    Text(
        "{name} is in no mcp.json, and only the text calls it an alias.", "MCP 清单中没有 {name}，只有文档称它是别名。"
    ),
    Text(
        "Use the name in mcp.json{hint} or, if the alias works at run time, declare it under [lint.aliases].",
        "改用 mcp.json 中的名称{hint}；若别名在运行时确实生效，请在 [lint.aliases] 中声明。",
    ),
    once_for_a_name=True,
)

# Not part of a path, a file name, a member such as `wx.login`, a wildcard or an assignment.
_NAME = re.compile(r"(?<![\w.*$#@{<-])(?<!-skill/)(?<![ `(]/)[A-Za-z]\w*(?![\w*=\[-]|\.\w|/[a-z]+\b|://)", re.ASCII)
_OPENING, _CLOSING = "[ `\"'「『【(]*", "[ `\"'」』】)]*"
_API = vocabulary("(?:原子)?接口|工具", "api|tool|endpoint")
_CALLED = pattern(rf"{CALL} ?(?:一下|一次|the )?{_API}?(?: named| called)?:?{_OPENING}$")
_USING = vocabulary(
    "使用|通过|执行|请求|触发|借助|改用|用|走|经|来自|取自|交给|由|先|再|然后|接着|->|→",
    "use|using|run|execute|trigger|hit|via|through|with|from|by|try|query|request|to|then|first",
)
_USED = pattern(rf"{_USING} ?(?:一下|上游|the )?{_API}?{_OPENING}$", rf"(?:^|[:,]){_OPENING}$")
_NAMED_AS_THE_API = pattern(rf"{_API} ?(?:名称?)?(?:是|为|叫|is called ){_OPENING}$")
_SAID_TO_BE_AN_API = pattern(rf"^{_CLOSING}(?:这个|这一)?{_API}(?!返回的?字段)")
_BEHAVES_AS_AN_API = pattern(
    r"^`?\(", rf"^{_CLOSING}{vocabulary('返回|成功后|获取|查询|用于|即可', r'returns|(?:is|be) (?:called|invoked)')}"
)
_BETWEEN_NAMES = re.compile(r"[ `]*(?:[、,/+]|和|或|及|与|->|→|,? ?and|,? ?or)[ `]*")
_API_COLUMN = pattern(f"{_API} ?(?:名称?|name)?$")
_COMPOUND = re.compile(r"[a-z]+[A-Z_]\w+", re.ASCII)
_LEADING_NAME = re.compile(r"[| `*]*([A-Za-z]\w*)[ `*]*(?:[:|(—–-]|$)", re.ASCII)

# The first word of a name: one that only APIs begin with, one that they mostly do, and one that is a noun as often.
_FETCHING_VERBS = word_set("get fetch query find lookup retrieve")
_PLAIN_VERBS = word_set(
    "add apply approve bind buy calculate cancel choose clear confirm create delete do edit generate join list make "
    "modify pay place publish recommend redeem register remove renew reserve reset save search select send set submit "
    "subscribe take toggle update verify"
)
_NOUN_LIKE_VERBS = word_set(
    "book browse call change check claim close estimate exchange invite issue load open plan post preview read refund "
    "request show start stop sync track transfer upload view"
)
_VERBS = _FETCHING_VERBS | _PLAIN_VERBS | _NOUN_LIKE_VERBS
# With these, a name such as createTime or payParams is a field, whatever it begins with.
_NEVER_AN_API = word_set("at by in out params keyword string text mode flag")
_FIELD_ENDINGS = _NEVER_AN_API | word_set(
    "id ids no name type code status state time date path url card amount method reason count index key token "
    "result policy"
)
_PLATFORM_NAMES = word_set(
    "apiCalls componentPath createSkill inputSchema isError navigateBack navigateTo outputSchema pagePath reLaunch "
    "redirectTo registerAPI relatedPage requestPayment requestSubscribeMessage sendFollowUpMessage setData showLoading "
    "showModal showToast structuredContent switchTab getApp getCurrentPages getPageId getLocation getUserProfile "
    "getPhoneNumber chooseAddress chooseLocation chooseMedia openLocation makePhoneCall scanCode callFunction "
    "getStorageSync setStorageSync setTimeout openDetailPage handoff"
)
_NOT_OFFERED = pattern(
    vocabulary(
        "不存在|没有这个|未(?:提供|开放|公开|暴露|实现|上线)|不(?:对.{0,10})?(?:提供|开放|公开|暴露)|废弃|弃用|下线|停用"
        "|已(?:移除|删除)|不可用|[更改]名|原名|旧名|旧接口|规划中|计划中|即将|未来|没有[ `]*$",
        "not exist|no longer|no such|there is no|not (?:yet )?(?:exposed|available|offered|provided|public|implemented)"
        "|deprecated|was removed|retired|renamed|formerly|planned|unavailable",
    )
)
_INSTEAD_OF = pattern(
    vocabulary("而不是|而非|不用|无需|不必|不|代替|替代", "instead of|rather than|no need to") + ".{0,10}$"
)
_NOT_THE_AI = pattern(
    vocabulary(
        "云函数|内部|组件|客户端|前端|后端|服务端|页面[内中里会]|底层|回调|数据库|集合|函数|方法",
        "function|internal(?:ly)?|component|client|back-?end|server|callback|database|collection|sdk|the page",
    )
)
_ANOTHER_SKILL = pattern(
    r"[a-z]-skill\b|(?<![本此该])(?<![本此该] )(?:技能|skill) ?[的中里]|\b(?:other|another|\w+'s) skill|skill's"
)
_ALIAS = pattern(vocabulary("别名|映射[到为至]|等同于", "alias(?:es|ed)?|maps? to|mapped to"))
# A suggestion costs a pass over every name, so a flood of findings goes without.
_MAX_SUGGESTIONS = 50


def check(documents: Documents) -> Iterator[Flaw]:
    real = {api.name for api in documents.around.project.apis}
    known = real | {alias for alias, target in documents.around.aliases.items() if target in real}
    taken = _other_names(documents) | known
    declared = {name for passage in documents.prose if _declares_alias(passage, real) for name in passage.names}
    lists = {passage.block.group for passage in documents.prose if _leading_name(passage) in known} - {None}
    columns = {column for passage in documents.prose for column, name in _api_cells(passage).items() if name in known}
    reported: set[tuple[str, str | None, bool]] = set()
    for passage in documents.passages:
        cells = {cell for column, cell in _api_cells(passage).items() if column in columns}
        for found in _NAME.finditer(passage.marked):
            name = found[0]
            listed = passage.block.group in lists and _leading_name(passage) == name
            tabled = name in cells
            certain = None if name in taken else _asked_for(passage, found, known, heads_an_entry=listed, tabled=tabled)
            if certain is None:
                continue
            elsewhere = documents.around.project.app is None and _ANOTHER_SKILL.search(passage.text)
            certain = certain and not elsewhere and name not in declared
            if not reported & {(name, passage.block.api, True), (name, passage.block.api, certain)}:
                reported.add((name, passage.block.api, certain))
                nearest = difflib.get_close_matches(name, real, 1, 0.45) if len(reported) < _MAX_SUGGESTIONS else []
                kind = UNDECLARED_ALIAS if name in declared else UNKNOWN_API
                hint = f" ({nearest[0]}?)" if nearest else ""
                yield kind.at(passage, passage.block.api or name, certain=certain, name=name, hint=hint)


def _asked_for(
    passage: Passage, found: re.Match[str], known: Set[str], *, heads_an_entry: bool, tabled: bool
) -> bool | None:
    """True where the AI is surely told of an API, False where it may be, None where it is not."""
    text, block = passage.marked, passage.block
    before, after = text[: found.start()], text[found.end() :]
    called = bool(_CALLED.search(before[-40:]))
    used = _used_as_api(found[0], before, after, known, called=called or tabled, heads_an_entry=heads_an_entry)
    if used is None or is_forbidden(text, found.start(), block.lead):
        return None
    own_clause = clause_before(text, found.start())
    # After a call, "the order does not exist" is about the order.
    remark = clause_after(text, found.end()) if called else f"{after} {block.lead[-12:]}"
    if _INSTEAD_OF.search(own_clause) or _NOT_OFFERED.search(own_clause) or _NOT_OFFERED.search(remark):
        return None
    by_code = _NOT_THE_AI.search(f"{' '.join(block.headings[-1:])} {block.lead[-20:]} {before} {after[:8]}")
    # In a code block, only a call verb or an arrow tells an API from the author's own function.
    own_function = block.kind == "code" and not called and not before.rstrip().endswith(("→", "->"))
    return used and not by_code and not own_function


def _used_as_api(
    name: str, before: str, after: str, known: Set[str], *, called: bool, heads_an_entry: bool
) -> bool | None:
    words = name_words(name)
    labelled = _SAID_TO_BE_AN_API.search(after)
    if len(words) == 1 or name.isupper():
        # A plain word is a name only in backticks, or as in 调用 refund 接口.
        in_chinese = labelled and not before[-4:].isascii()
        return True if name.islower() and called and (before.endswith("`") or in_chinese) else None
    field_like = words[-1] in (_NEVER_AN_API if words[0] in (*_FETCHING_VERBS, "check") else _FIELD_ENDINGS)
    verb_first = words[0] in _VERBS and not field_like
    if name[0].isupper() and not verb_first:
        # 调用 DeepSeek 接口 names a product.
        return True if called and before.endswith("`") else None
    used = _USED.search(before[-40:])
    if called or (labelled and (used or verb_first)):
        return True
    if _NAMED_AS_THE_API.search(before[-40:]) and not field_like:
        return False
    neighbours = _real_neighbours(before, after, known)
    if verb_first:
        if words[0] in _FETCHING_VERBS or heads_an_entry or neighbours or _BEHAVES_AS_AN_API.search(after):
            return True
        # loadOrders, beside a real queryOrders, is no field.
        lookalike = any(real.lower().endswith("".join(words[1:])) for real in known)
        return (words[0] in _PLAIN_VERBS or lookalike or before.rstrip(" `").endswith(("→", "->"))) if used else None
    # Beside an API stand its fields too. A name with no verb in it needs a list of nothing but APIs.
    return neighbours > 1 if (neighbours or heads_an_entry) and not field_like else None


def _real_neighbours(before: str, after: str, known: Set[str]) -> int:
    """How many real APIs stand in one unbroken list with the name."""
    count, end, start = 0, len(before), 0
    for name in reversed([*IDENTIFIER.finditer(before)]):
        if name[0] in known and _BETWEEN_NAMES.fullmatch(before[name.end() : end]):
            count, end = count + 1, name.start()
    for name in IDENTIFIER.finditer(after):
        if name[0] in known and _BETWEEN_NAMES.fullmatch(after[start : name.start()]):
            count, start = count + 1, name.end()
    return count


def _leading_name(passage: Passage) -> str | None:
    """The name with which a list item or a table row opens."""
    found = passage is passage.block.passages[0] and _LEADING_NAME.match(passage.marked)
    return found[1] if found else None


def _api_cells(passage: Passage) -> dict[tuple[int | None, str], str]:
    """The compound names that stand alone in a table's column of APIs, by table and column."""
    cells = {title: cell.strip(" `*") for title, cell in passage.block.cells.items() if _API_COLUMN.search(title)}
    return {(passage.block.group, title): cell for title, cell in cells.items() if _COMPOUND.fullmatch(cell)}


def _declares_alias(passage: Passage, real: Set[str]) -> bool:
    said = _ALIAS.search(f"{passage.block.lead} {' '.join(passage.block.cells)} {passage.text}")
    denied = has_prohibition(passage.text) or "没有" in passage.text
    return bool(said and not denied and real & set(passage.names))


def _other_names(documents: Documents) -> set[str]:
    """Fields, values and the platform's own words."""
    names = set(_PLATFORM_NAMES)
    for api in documents.around.project.apis:
        for schema in (api.input_schema, api.output_schema):
            for field in fields_of(api.name, schema, ()):
                names |= {field.name, *map(str, field.values)}
    return names
