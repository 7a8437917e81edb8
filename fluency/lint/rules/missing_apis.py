"""Rule 1, 不声明不存在的接口: the documents ask for no API that mcp.json lacks.

Most names in a skill are fields, values or code. One counts as an API only where it is used as one.
"""

import difflib
import re
from collections.abc import Iterator, Set

from fluency.lint.documents import Documents
from fluency.lint.faults import Fault, fault
from fluency.lint.language import (
    CALL,
    IDENTIFIER,
    READING_WORDS,
    clause_before,
    has_prohibition,
    is_forbidden,
    name_words,
    pattern,
    vocabulary,
)
from fluency.lint.passages import Passage
from fluency.lint.schemas import fields_of

# Not part of a path, a file name, a member such as `wx.login`, a wildcard or an assignment.
_NAME = re.compile(r"(?<![\w.*$#@{<-])(?<![a-z]-skill/)[A-Za-z][A-Za-z0-9_]*(?![\w*=\[-]|\.\w|/[a-z]+\b|://)", re.ASCII)
_OPENING = "[ `\"'「『【(]*"
_CLOSING = "[ `\"'」』】)]*"
_API = vocabulary("(?:原子)?接口|工具", "api|tool|endpoint")
_CALLED = pattern(rf"{CALL} ?(?:一下|一次|the )?{_API}?(?: named| called)?:?{_OPENING}$")
_USED = pattern(
    vocabulary(
        "使用|通过|执行|请求|触发|借助|改用|用|走|经|来自|取自|交给|由|先|再|->|→",
        "use|using|run|execute|trigger|hit|via|through|with|from|by|try|query|request|to|then",
    )
    + rf" ?(?:上游|the )?{_API}?{_OPENING}$"
)
_SAID_TO_BE_AN_API = pattern(rf"^{_CLOSING}(?:这个|这一)?{_API}(?!返回的?字段)")
_BEHAVES_AS_AN_API = pattern(rf"^`?\(|^{_CLOSING}(?:返回|成功后|returns\b)")
_BETWEEN_NAMES = re.compile(r"[ `]*(?:[、,/+]|和|或|及|与|->|→|,? ?and|,? ?or)[ `]*")
_LEADING_NAME = re.compile(r"[| `*]*([A-Za-z]\w*)[ `*]*(?:[:|(—–-]|$)", re.ASCII)

_VERBS = frozenset(READING_WORDS.split("|")) - {"is", "has", "can"} | frozenset(
    "add apply approve bind book buy call cancel change choose claim clear close confirm create delete do edit "
    "exchange generate invite issue join make modify pay place plan post publish redeem refund register remove renew "
    "request reserve reset save select send set start stop submit subscribe sync take toggle transfer update upload "
    "verify".split()
)
_PLATFORM_NAMES = frozenset(
    "apiCalls componentPath createSkill inputSchema isError navigateBack navigateTo outputSchema pagePath reLaunch "
    "redirectTo registerAPI relatedPage requestPayment requestSubscribeMessage sendFollowUpMessage setData showLoading "
    "showModal showToast structuredContent switchTab getApp getCurrentPages getPageId getLocation getUserProfile "
    "getPhoneNumber chooseAddress chooseLocation chooseMedia openLocation makePhoneCall scanCode callFunction "
    "getStorageSync setStorageSync setTimeout openDetailPage handoff".split()
)
_NOT_OFFERED = pattern(
    vocabulary(
        "不存在|没有|未(?:提供|开放|公开|暴露|实现|上线)|不(?:对.{0,10})?(?:提供|开放|公开|暴露)|废弃|弃用|下线|停用"
        "|已(?:移除|删除)|不可用|[更改]名|原名|旧名|旧接口|规划中|计划中|即将",
        "not exist|no such|there is no|not (?:yet )?(?:exposed|available|offered|provided|public|implemented)"
        "|deprecated|was removed|retired|renamed|formerly|planned|unavailable",
    )
)
_INSTEAD_OF = pattern(
    vocabulary("而不是|而非|不用|无需|不必|不|代替|替代", "instead of|rather than|no need to") + ".{0,12}$"
)
_NOT_THE_AI = pattern(
    vocabulary(
        "云函数|内部|组件|客户端|前端|后端|服务端|页面[内中里会]|底层|回调|数据库|集合",
        "cloud function|internal(?:ly)?|component|client|back-?end|server|callback|database|collection|sdk|the page",
    )
)
_ANOTHER_SKILL = pattern(
    r"[a-z]-skill\b|(?<![本此该])(?<![本此该] )(?:技能|skill) ?[的中里]|\b(?:other|another|\w+'s) skill|skill's"
)
_ALIAS = pattern(vocabulary("别名|映射[到为至]|等同于|即", "alias(?:es|ed)?|maps? to|mapped to"))


def check(documents: Documents) -> Iterator[Fault]:
    real = {api.name for api in documents.project.apis}
    known = real | {alias for alias, target in documents.aliases.items() if target in real}
    taken = _other_names(documents) | known
    declared = {name for passage in documents.prose if _declares_alias(passage, real) for name in passage.names}
    lists = {p.block.group for p in documents.prose if _leading_name(p) in known} - {None}
    reported = set()
    for passage in documents.passages:
        for found in _NAME.finditer(passage.marked):
            name = found[0]
            if name in taken or (certain := _used_as_api(passage, found, known, lists)) is None:
                continue
            elsewhere = documents.project.app is None and _ANOTHER_SKILL.search(passage.text)
            certain = certain and not elsewhere and name not in declared
            if (name, passage.block.api, certain) not in reported:
                reported.add((name, passage.block.api, certain))
                # Suggestions cost a pass over every name, so a flood of findings goes without.
                nearest = difflib.get_close_matches(name, real, n=1, cutoff=0.45) if len(reported) < 50 else []
                code = "undeclared-alias" if name in declared else "unknown-api"
                hint = f" ({nearest[0]}?)" if nearest else ""
                yield fault(code, passage, passage.block.api or name, certain=certain, name=name, hint=hint)


def _used_as_api(passage: Passage, found: re.Match[str], known: Set[str], lists: Set[int | None]) -> bool | None:
    """True where the name is surely asked for as an API, False where it may be, None where it is not."""
    name, text = found[0], passage.marked
    before, after = text[: found.start()], text[found.end() :]
    words = name_words(name)
    compound = len(words) > 1 and not name.isupper()
    verb_first = compound and words[0] in _VERBS
    called, labelled = _CALLED.search(before[-40:]), _SAID_TO_BE_AN_API.search(after)
    if not compound:
        # A plain word is a name only in backticks, or as in 调用 refund 接口.
        chinese = called and labelled and not called[0].isascii()
        used = name.islower() and called and (before.endswith("`") or chinese)
    elif name[0].isupper() and not verb_first:
        # 调用 DeepSeek 接口 names a product.
        used = called and before.endswith("`")
    else:
        listed = _beside_a_real_api(before, after, known) or (
            passage.block.group in lists and _leading_name(passage) == name
        )
        acts = verb_first and (_USED.search(before[-40:]) or _BEHAVES_AS_AN_API.search(after))
        used = called or acts or ((labelled or listed) and (verb_first or (labelled and _USED.search(before[-40:]))))
        if not used and listed and words[-1] in _VERBS:
            used = True
    if not used or _NOT_OFFERED.search(passage.text) or _NOT_OFFERED.search(passage.block.lead[-12:]):
        return None
    if is_forbidden(text, found.start(), passage.block.lead) or _INSTEAD_OF.search(clause_before(text, found.start())):
        return None
    by_code = _NOT_THE_AI.search(f"{passage.block.lead[-20:]} {before}") or _NOT_THE_AI.search(after[:8])
    # In a code block, only a call verb tells an API from the author's own function.
    return not by_code and not (passage.block.kind == "code" and after.startswith("(") and not called)


def _beside_a_real_api(before: str, after: str, known: Set[str]) -> bool:
    earlier = [*IDENTIFIER.finditer(before[-80:])][-2:]
    later = [*IDENTIFIER.finditer(after[:80])][:2]
    return any(n[0] in known and _BETWEEN_NAMES.fullmatch(before[-80:][n.end() :]) for n in earlier) or any(
        n[0] in known and _BETWEEN_NAMES.fullmatch(after[: n.start()]) for n in later
    )


def _leading_name(passage: Passage) -> str | None:
    """The name with which a list item or a table row opens."""
    found = passage is passage.block.passages[0] and _LEADING_NAME.match(passage.marked)
    return found[1] if found else None


def _declares_alias(passage: Passage, real: Set[str]) -> bool:
    said = _ALIAS.search(f"{passage.block.lead} {' '.join(passage.block.cells)} {passage.text}")
    denied = has_prohibition(passage.text) or _NOT_OFFERED.search(passage.text)
    return bool(said and not denied and real.intersection(passage.names))


def _other_names(documents: Documents) -> set[str]:
    """Fields, values and the platform's own words."""
    names = set(_PLATFORM_NAMES)
    for api in documents.project.apis:
        for schema in (api.input_schema, api.output_schema):
            for field in fields_of(api.name, schema, ()):
                names |= {field.name, *map(str, field.values)}
    return names
