"""Sentences that let a call go without a parameter that it needs."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from fluency.lint import parameter_words
from fluency.lint.documents import Documents, Mention
from fluency.lint.language import clause_at, clause_before, has_prohibition, is_forbidden, pattern, vocabulary
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field

Needed = Mapping[str, Sequence[Field]]

_ONLY = pattern(
    r"(?:只|仅|光|单)(?:需要?|要|用|靠)?(?:(?P<passed>传)|填|带|提供|给|凭|用|有|通过|报|输入|靠|需|要)[^,]{1,24}",
    r"(?:凭|通过|用|根据|按)[^,]{1,10}(?:即可|就可|就能|也可|也能|也行)",
    r"\b(?:(?P<passing>pass|passing|send|supply) )?(?:only|just) [^,]{1,40}",
    r"[^,]{1,40} (?:alone|by itself|on its own|is enough|is sufficient|suffices|is all|only(?=$|[.,]))\b",
)
_SUFFICES = pattern(
    vocabulary(
        "就能|也能|就行|也行|就够|允许|支持|可|直接",
        "can|may|enough|sufficient|suffices|fine|allowed|works?|ok|okay|needs?|needed|accepts?|will do",
    )
)
_DOES_NOT_SUFFICE = pattern(vocabulary("不够|不行|不能|不可|无法|不支持|不允许|不足", r"not|\w+n't|cannot|never"))
_OTHER_KEY = pattern(vocabulary("手机号|电话|姓名|名字|邮箱|昵称|尾号", "phone|mobile|name|e-?mail"))
_LOOKING_UP = pattern("查|搜|找|look|quer|search|find|check|track|get")
_LOOKS_UP_BY_IT = pattern(
    rf"(?:用|拿|凭|按|通过){_OTHER_KEY.pattern}.{{0,3}}[查搜](?![到出不]|询[到出])",
    rf"\b(?:look|query|search)\b[^,]{{0,20}}\bby (?:the |their )?{_OTHER_KEY.pattern}",
)
_ARTICLE = "(?:the |an? |their )?$"
_LEFT_OUT_BEFORE = pattern(
    r"(?<!不)(?:可以?|允许)(?:不传入?|不填写?|不带|不提供|省略|省去) ?$|(?:可以?|允许)[^,]{0,12}(?:代替|替代) ?$",
    rf"\b(?:can|may) (?:stand in for|replace|be used (?:instead|in place) of) {_ARTICLE}",
    r"(?:无需|无须|不需要?|不用|不必)(?:传入?|填写?|带上?|提供)? ?$",
    rf"\b(?:(?:may|can) (?:omit|skip|leave out)|no need (?:for|to (?:pass|provide|send|supply))) {_ARTICLE}",
    rf"\b(?:do not|don't|does not|doesn't) (?:need|require|have)(?: to (?:pass|provide|send)|(?<!have)) {_ARTICLE}",
)
_LEFT_OUT_AFTER = pattern(
    r"^ ?(?:参数|字段)?也?(?:可以?|允许)(?:不传|不填|不带|不提供|省略|缺省)",
    r"^ (?:(?:may|can) be (?:omitted|left out|skipped)|is(?: not|n't) (?:needed|necessary))",
)
_LACKING_AFTER = pattern(r"^ is (?:unknown|missing|unavailable|lost)\b")
_LACKING = pattern(
    r"(?:没有|没带?|不传|不带|不填|缺少|不知道|忘了|忘记|不记得|记不[住得清]|找不到|未提供) ?$",
    "(?:[给说拿]不出|提供不了|丢了) ?$",
    rf"\b(?:without|ha(?:s|ve) no|forgot|lost|lacks?|(?:not|n't) (?:have|know|remember)) {_ARTICLE}",
)
_STILL_WORKS = pattern(
    r"^.{0,20}?(?:也可|也能|也行|照样|仍可|仍然|同样可|直接(?:调用|查)|(?:改用|可以?只?[用按凭]|就用|则用)[^a-z]{0,8}(?:查|调用))",
    r"\b(?:anyway|still|instead|with (?:just|only))\b",
)
_CAN = pattern(r"\b(?:can|may|works?|allowed|fine)\b")
_OR = pattern("^ ?(?:或者?|/|or(?: the| an?)?) ?$")
_EITHER = pattern(vocabulary("任选|二选一|其一|之一|任一|均可|都可|都行|皆可", "either|one of"))
_GETS_IT_FIRST = pattern(
    vocabulary(
        "追问|询问|反问|索要|索取|补充|补齐|引导|先|[请让](?:用户|他|其)|用户(?:无需|不需|不用|不必)|自动|上下文|再(?:调|传|用)",
        "ask|first|prompt|request|then|automatically|context",
    )
)


class Omission(NamedTuple):
    field: Field
    certain: bool


def needed_parameters(documents: Documents, api: str) -> list[Field]:
    """What every call must pass, by the schema or by the description's own words."""
    stated = {
        field
        for passage in documents.descriptions[api].passages
        for start, end, fields in documents.mentions(passage)
        if parameter_words.MUST_PASS.search(passage.text[:start])
        or parameter_words.SAID_REQUIRED.search(passage.text[end:])
        if not parameter_words.is_conditional(passage.text)
        for field in fields
    }
    return [field for field in documents.parameters[api] if not field.nested and (field.required or field in stated)]


def omission(documents: Documents, passage: Passage, needed: Needed) -> Omission | None:
    if _GETS_IT_FIRST.search(passage.text):
        return None
    mentions = list(documents.mentions(passage))
    # With no API named, the sentence may be about one that has no such parameter.
    named = {field.api for mention in mentions for field in mention.fields}
    by_another_key = _OTHER_KEY.search(passage.text) and len(named) == 1
    aimed = bool(documents.subjects(passage) or len(documents.apis) == 1 or by_another_key)
    for mention in mentions:
        if all(field in needed[field.api] for field in mention.fields) and _goes_without(passage, mention):
            return Omission(mention.fields[0], aimed)
    return _either(passage, mentions, needed) or _only(documents, passage, mentions, needed)


def _goes_without(passage: Passage, mention: Mention) -> bool:
    text, after = passage.text, passage.text[mention.end :]
    before = clause_before(text, mention.start)
    if (found := _LEFT_OUT_BEFORE.search(before)) or _LEFT_OUT_AFTER.search(after):
        return not is_forbidden(text, mention.start - (len(found[0]) if found else 0), passage.block.lead)
    found = _LACKING.search(before)
    rest = _LACKING.sub("", text[: mention.start]) + after
    works = _STILL_WORKS.search(after) or _CAN.search(before) or _LOOKS_UP_BY_IT.search(rest)
    return bool((found or _LACKING_AFTER.search(after)) and works and not has_prohibition(rest))


def _either(passage: Passage, mentions: Sequence[Mention], needed: Needed) -> Omission | None:
    """订单号或手机号, where one of the two is always needed."""
    text = passage.text
    for first, second in pairwise(mentions):
        choice = _EITHER.search(text) and second.start - first.end < 10
        if (choice or _OR.search(text[first.end : second.start])) and not has_prohibition(text):
            pairs = [(a, b) for a in first.fields for b in second.fields if a.api == b.api and a is not b]
            always = [[field for field in pair if field in needed[field.api]] for pair in pairs]
            if always and all(len(each) == 1 for each in always):
                return Omission(always[0][0], bool(choice or _SUFFICES.search(text)))
    return None


def _only(documents: Documents, passage: Passage, mentions: Sequence[Mention], needed: Needed) -> Omission | None:
    """只传手机号即可, where something else is always needed."""
    text = passage.text
    only = _ONLY.search(text)
    if not only or not _SUFFICES.search(text) or _DOES_NOT_SUFFICE.search(clause_at(text, only.end())):
        return None
    if is_forbidden(text, only.start(), passage.block.lead) or _DOES_NOT_SUFFICE.match(text[only.end() :].lstrip(", ")):
        return None
    given = [field for start, end, fields in mentions if start < only.end() and end > only.start() for field in fields]
    other_key = _OTHER_KEY.search(only[0])
    # Where no API takes what is given, the sentence is about one that needs something else.
    apis = documents.subjects(passage) or [*{f.api: None for f in given}] or [api for api in needed if needed[api]]
    mentioned = {field for mention in mentions for field in mention.fields}
    lacking = [[field for field in needed[api] if field not in mentioned] for api in apis] if given or other_key else []
    if not lacking or not all(lacking):
        return None
    # "The user need only give the size" leaves the rest to the AI. A phone number in an id's place does not.
    in_an_ids_place = other_key and lacking[0][0].is_id and _LOOKING_UP.search(f"{text} {lacking[0][0].api}")
    return Omission(lacking[0][0], bool(only["passed"] or only["passing"] or in_an_ids_place))
