"""Rule 7, Skill 与 MCP 不能互相矛盾: SKILL.md allows no call that mcp.json rules out, and branches on no unknown state."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from fluency.lint.documents import Documents
from fluency.lint.examples import UNKNOWN, examples, table_rows
from fluency.lint.faults import Fault, Place, fault
from fluency.lint.language import (
    CONDITION,
    IDENTIFIER,
    clause_after,
    clause_before,
    is_forbidden,
    pattern,
    vocabulary,
    within,
)
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field

_ONLY = pattern(
    r"(?:只|仅|光|单)(?:需要?|要|用|靠)?(?P<verb>传入?|填写?|带|提供|给出?了?|凭|用|有|通过|报|输入|靠|需要?|要)(?P<given>[^,]{1,24})",
    r"\b(?:with|using|by|from|(?P<passing>pass|passing|send|supply)|provide|providing|give|gives)? ?(?:only|just) (?P<named>[^,]{1,40})",
    r"(?P<alone>[^,]{1,40}) (?:alone|by itself|on its own|is enough|is sufficient|suffices)\b",
)
_SUFFICES = pattern(
    vocabulary(
        "即可|就可|也可|就能|也能|便可|就行|也行|就够|可以|允许|支持|可|直接",
        "can|may|enough|sufficient|suffices|fine|allowed|works?|ok|need",
    )
)
_OTHER_KEY = pattern(vocabulary("手机号|电话|姓名|名字|邮箱|昵称|尾号", "phone|mobile|name|e-?mail"))
_LEFT_OUT_BEFORE = pattern(
    r"(?:(?:可以?|允许)(?:不传入?|不填写?|不带|不提供|省略|省去)|(?:无需|无须|不需要?|不用|不必)(?:传入?|填写?|带上?|提供)?) ?$",
    r"\b(?:(?:may|can) (?:omit|skip|leave out)|no need (?:for|to (?:pass|provide|send|supply))|(?:do not|don't|does not|doesn't) (?:need|require)(?: to (?:pass|provide|send))?) (?:the |an? )?$",
)
_LACKING = pattern(
    r"(?:没有|不传|不带|不填|缺少|不知道|忘了|忘记|不记得) ?$|\b(?:without|has no|have no|forgot) (?:the |an? |their )?$"
)
_STILL_WORKS = pattern(r"^ ?[^。]{0,16}?(?:也可|也能|也行|照样|仍可|仍然|同样可|直接(?:调用|查))|\b(?:anyway|still)\b")
_CAN = pattern(r"\b(?:can|may|works?|allowed|fine)\b")
_LEFT_OUT_AFTER = pattern(
    r"^ ?(?:参数|字段)?(?:也)?(?:可以?|允许)(?:不传|不填|不带|不提供|省略|缺省)|^ (?:(?:may|can) be (?:omitted|left out|skipped)|is not (?:needed|necessary))"
)
_GETS_IT_FIRST = pattern(
    vocabulary(
        "追问|询问|反问|索要|索取|补充|补齐|引导|先|请用户|让用户|用户(?:无需|不需|不用|不必)|自动|上下文|再(?:调|传|用)",
        "ask|first|prompt|request|then|automatically|context",
    )
)
_STATED_REQUIRED = pattern(
    r"(?:每次|始终|一律|都)必须(?:传入?|提供|带上?|携带) ?$|必须传入? ?$|\bmust (?:always )?(?:pass|include|provide|supply) (?:the |an? )?$"
)

_VALUE = r"""[ "'「]*(?P<value>[A-Za-z][\w-]*)(?![\w.(\[])"""
_ASSIGNED = re.compile(
    rf"(?<![\w.])(?P<name>[A-Za-z]\w*) ?(?:=|传入?|填|设为|设置为|\bset to\b|\bto\b|\bas\b){_VALUE}", re.ASCII
)
_COMPARED = re.compile(
    rf"(?P<name>[A-Za-z]\w*|状态) ?(?:字段|值)?(?:===?|=|为|是|等于|变为|变成|\bis\b|\bequals\b|\bbecomes\b){_VALUE}",
    re.ASCII,
)
_STATE = pattern(r"status$|state$|stage$|phase$|^状态$")
_NOT_A_VALUE = pattern(
    r"^(?:x+|null|undefined|true|false|not|an?|the|one|empty|missing|unknown|omitted|absent|given|set|still|anything|any|other|neither|present|provided|returned|required|optional|in|shown|unclear)$"
)
_JSON_TYPES = {
    "string": "string",
    "字符串": "string",
    "number": "number",
    "integer": "number",
    "int": "number",
    "float": "number",
    "数字": "number",
    "整数": "number",
    "boolean": "boolean",
    "bool": "boolean",
    "布尔": "boolean",
    "array": "array",
    "数组": "array",
    "object": "object",
    "对象": "object",
}


def check(documents: Documents) -> Iterator[Fault]:
    needed = {name: _needed(documents, name) for name in documents.apis}
    states: dict[str, list[Field]] = defaultdict(list)
    for field in (field for fields in documents.outputs.values() for field in fields):
        states[field.name].append(field)
    in_mcp = set(IDENTIFIER.findall(documents.skill.mcp.text))
    for passage in documents.prose:
        if passage.block.kind != "code":
            yield from _omissions(documents, passage, needed)
            yield from _values(documents, passage)
            yield from _states(passage, states, in_mcp)
    yield from _tables(documents)
    yield from _examples(documents)


def _needed(documents: Documents, api: str) -> list[Field]:
    """What every call must pass, by the schema or by the description's own words."""
    stated = {
        field
        for passage in documents.descriptions[api].passages
        for start, _, fields in documents.mentions(passage)
        if _STATED_REQUIRED.search(passage.text[:start])
        and not CONDITION.search(passage.text)
        and "或" not in passage.text
        for field in fields
    }
    return [field for field in documents.parameters[api] if not field.nested and (field.required or field in stated)]


def _omissions(documents: Documents, passage: Passage, needed: Mapping[str, Sequence[Field]]) -> Iterator[Fault]:
    text, lead = passage.text, passage.block.lead
    if _GETS_IT_FIRST.search(text):
        return
    mentions = list(documents.mentions(passage))
    for start, end, fields in mentions:
        before, after = clause_before(text, start), text[end:]
        left_out = _LEFT_OUT_BEFORE.search(before) or _LEFT_OUT_AFTER.search(after)
        works = _LACKING.search(before) and (_STILL_WORKS.search(after) or _CAN.search(before))
        if (left_out or works) and all(field in needed[field.api] for field in fields):
            opening = _LEFT_OUT_BEFORE.search(before) or _LACKING.search(before) or re.search("$", before)
            if opening and not is_forbidden(text, start - len(before) + opening.start(), lead):
                # With no API named, the sentence may be about one that has no such parameter.
                certain = (
                    bool(documents.subjects(passage))
                    or len(documents.apis) == 1
                    or len(mentions) > 1
                    or bool(_OTHER_KEY.search(text))
                )
                yield fault("omits-required", passage, fields[0].api, certain=certain, name=fields[0].name)
                return
    only = _ONLY.search(text)
    if (
        not only
        or not _SUFFICES.search(text)
        or is_forbidden(text, only.start(), lead)
        or pattern(r"不够|不行|不能|无法|\bnot\b|n't").search(text)
    ):
        return
    given = [field for start, end, fields in mentions if start < only.end() and end > only.start() for field in fields]
    other_key = _OTHER_KEY.search(only[0])
    apis = (
        documents.subjects(passage)
        or list({field.api: None for field in given})
        or (list(documents.apis) if other_key else [])
    )
    mentioned = {field for _, _, fields in mentions for field in fields}
    lacking = [[field for field in needed[api] if field not in mentioned] for api in apis]
    if lacking and all(lacking) and (given or other_key):
        first = lacking[0][0]
        # "The user need only give the size" leaves the rest to the AI. A phone number in an id's place does not.
        passed = (only["verb"] or "").startswith("传") or only["passing"]
        certain = bool(
            passed or (other_key and first.is_id and pattern("查|look|quer|search|find|check|track").search(text))
        )
        yield fault("omits-required", passage, first.api, certain=certain, name=first.name)


def _values(documents: Documents, passage: Passage) -> Iterator[Fault]:
    """传 status=shipped, where the schema lists the values and that is none of them."""
    text = passage.text
    for found in _ASSIGNED.finditer(text):
        fields = [
            f for api in documents.subjects(passage) for f in documents.parameters[api] if f.name == found["name"]
        ]
        passing = pattern(r"传|填|设|调用|\b(?:pass|set|call|with|use)\b").search(clause_before(text, found.end()))
        if (
            fields
            and passing
            and "(" not in text[: found.start()]
            and not is_forbidden(text, found.start(), passage.block.lead)
        ):
            if (
                found["value"] not in documents.apis
                and not _NOT_A_VALUE.search(found["value"])
                and all(_outside(f, found["value"]) for f in fields)
            ):
                certain = not re.search(r"\b(?:to|as) [a-z]", found[0])
                yield _bad_value(passage, fields[0], found["value"], certain=certain)


def _states(passage: Passage, states: Mapping[str, Sequence[Field]], in_mcp: set[str]) -> Iterator[Fault]:
    text = passage.text
    for found in _COMPARED.finditer(text) if CONDITION.search(text) or "→" in text or "则" in text else ():
        name, value = "status" if found["name"] == "状态" else found["name"], found["value"]
        if _STATE.search(name) and value not in in_mcp and not _NOT_A_VALUE.search(value):
            closed = name in states and all(field.values for field in states[name])
            # In English, "if the status is late" may be plain words for a listed value.
            literal = not re.search(r"\b(?:is|becomes) [a-z]+$", found[0]) or f"`{value}`" in passage.marked
            if closed or name not in states:
                api = states[name][0].api if closed and len(states[name]) == 1 else None
                yield fault("unknown-state", passage, api, certain=closed and literal, name=name, value=value)


def _tables(documents: Documents) -> Iterator[Fault]:
    for api, place, name, field, written, required in table_rows(documents):
        if field is None:
            yield fault("unknown-parameter", place, api, certain=_closed(documents, api), name=name)
            continue
        if required is False and field.required and not field.nested:
            yield fault("omits-required", place, api, certain=True, name=name)
        declared = {_JSON_TYPES.get(kind) for kind in field.types}
        if declared and written in _JSON_TYPES and _JSON_TYPES[written] not in declared:
            yield fault(
                "table-type", place, api, certain=True, name=name, found=written, declared="/".join(field.types)
            )


def _examples(documents: Documents) -> Iterator[Fault]:
    for api, place, arguments, complete in examples(documents):
        fields = {field.name: field for field in documents.parameters[api] if not field.nested}
        nested = {field.name for field in documents.parameters[api]}
        called = place.quote is not None and not place.quote.startswith("{")
        for name, value in arguments.items():
            if name not in nested and called:
                yield fault("unknown-parameter", place, api, certain=complete and _closed(documents, api), name=name)
            elif (
                name in fields
                and value is not UNKNOWN
                and fields[name].accepts(value)
                and _outside(fields[name], value)
            ):
                yield _bad_value(place, fields[name], value, certain=True)
        missing = [field.name for field in fields.values() if field.required and field.name not in arguments]
        if missing and complete:
            yield fault("omits-required", place, api, certain=True, name=missing[0])


def _outside(field: Field, value: object) -> bool:
    return bool(field.values) and not isinstance(value, list | dict) and value not in field.values


def _closed(documents: Documents, api: str) -> bool:
    return documents.apis[api].input_schema.get("additionalProperties") is False


def _bad_value(at: Passage | Place, field: Field, value: object, *, certain: bool) -> Fault:
    allowed = ", ".join(map(str, field.values[:12]))
    return fault("value-not-allowed", at, field.api, certain=certain, name=field.name, value=value, allowed=allowed)
