"""Rule 3, 参数声明清晰: required or not, source, type, the effect of leaving it out, and allowed values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from fluency.lint.documents import Documents, Mention
from fluency.lint.examples import UNKNOWN, examples, table_rows
from fluency.lint.faults import Fault, fault
from fluency.lint.language import (
    CONDITION,
    USER,
    clause_after,
    clause_before,
    has_prohibition,
    name_words,
    pattern,
    vocabulary,
    within,
)
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field, fields_of, type_of

_REQUIRED = vocabulary(
    "(?<![非不])(?<!不是)(?:必填|必传|必选|必需|必须(?:要)?(?:填写|传入|传递|提供|携带|带上|传|填)(?=$|[,)]|该|此|本))"
    "|不可(?:省略|缺少|缺省)|不能(?:省略|不传|缺少)|缺一不可|都要(?:传|带)",
    "(?<!not )(?:required|mandatory|compulsory)(?! (?:format|to be|by|only|for))|must (?:always )?be (?:provided|passed|supplied|given|included|present|sent)"
    "|(?:cannot|must not|can't|may not|never) be (?:omitted|left out)",
)
_OPTIONAL = vocabulary("选填|非必[填传需须]|可选(?=$|[,)、:]|参数|字段|项$|的$)", "(?<!not )optional|not required")
_LINK = r"(?: ?(?:参数|字段|parameter|field|argument))?[ (:,]*(?:string|number|integer)?[ ,]*(?:始终|一律|总是|永远|任何时候|每次|调用|都|均|为|是|属于|is |are |always |an? |strictly )*"
_SAID_REQUIRED = pattern(rf"^{_LINK}{_REQUIRED}")
_SAID_OPTIONAL = pattern(rf"^{_LINK}{_OPTIONAL}")
_MUST_PASS = pattern(
    r"(?:必须|务必|一定要|都要|都得|都需要?)(?:要|同时)?(?:传入|传递|提供|携带|带上|填写|包含|传|带) ?(?:参数)? ?$|必[填传](?:参数|字段|项)?:? ?$",
    r"\b(?:must|always)(?: always)? (?:pass|provide|supply|include|send|give|carry) (?:the |an? )?$|\b(?:always requires|required:) (?:the |an? )?$",
)
_ON_CALLING = pattern(
    rf"(?:每次)?(?:调用|查询|请求)(?: ?\w+ ?|本接口|该接口|接口)?时|\bwhen(?:ever)? (?:calling|you call|invoking)\b"
)
_ALTERNATIVE = pattern(
    vocabulary("或|二选一|之一|至少|任一|否则|仅|场景|模式|的.{0,6}(?:必|需)", "or|either|one of|otherwise|at least")
)
_NO_CALL_WITHOUT = pattern(r"(?:禁止|不得|不能|不要)在(?:无|没有|缺少)(?!有效)[^,]{0,12}$")
_OWN_REQUIRED, _OWN_OPTIONAL = (
    pattern(rf"(?:^|[(,:【\[]|该参数|此参数|本参数|本字段|\bthis \w+ |\bit ) ?{_LINK}{word}")
    for word in (_REQUIRED, _OPTIONAL)
)

_SOURCE = pattern(
    vocabulary(
        "来自|来源|取自|源自|返回|获取|获得|得到|拿到|取得|查到|上下文|上游|生成|扫码|传入|询问|追问|结果|列表",
        r"from|returned|returns|obtain\w*|source|generated|ask|look\w* up|given by|provided by|results?",
    ),
    rf"{USER}{within(12)}{vocabulary('提供|给出|输入|说|选|指定|原话', 'provides?|gives?|says?|enters?|picks?|chooses|supplies')}",
)
_OMITTED = vocabulary(
    "不传|不填|未传|未填|省略|留空|为空|缺省|不指定|未指定|未提供|未提及|没提|不带|未给",
    "omit\\w*|absent|left out|leave (?:it )?(?:out|empty|blank)|not (?:given|passed|provided|specified|set)|without it|empty|missing|unset",
)
_MAY_OMIT = pattern(rf"(?:可以?|允许){_OMITTED}|{_OPTIONAL}|\b(?:may|can) (?:be )?{_OMITTED}")
_EFFECT = vocabulary(
    "返回|查|则|表示|即|视为|按|走|全部|所有|不限|询问|追问|展示|使用|会",
    r"returns?|returned|lists?|listed|means|all|every|uses?|shows?|includ\w+|search\w*|ask",
)
_CONSEQUENCE = pattern(
    vocabulary("默认|缺省为|否则", "defaults?|otherwise"),
    rf"{_OMITTED}.{{0,40}}{_EFFECT}",
    rf"\b(?:all|every)\b.{{0,40}}{_OMITTED}",
)
_SCOPE_WORDS = frozenset({"status", "state", "scope", "range", "filter", "period"})
_HARMLESS_WORDS = frozenset(
    {"note", "notes", "remark", "remarks", "comment", "memo", "description", "attach", "reason", "message"}
)

_RESTRICTED = pattern(
    r"(?:必须|只能|仅能|仅限|只允许|仅允许|仅支持|只支持|只接受|仅接受|限定|须|应|需|请|只可|务必)[^,]{0,8}?"
    r"(?:指定|规定|约定|特定|固定|预设|预定义|限定|合法|允许|支持|给定|系统定义|枚举|内置)(?:好的|的|范围内的)?(?:几[种个])?[^,的 ]{0,4}?"
    r"(?:状态|类型|取?值|枚举|类别|分类|选项|编码|代码|渠道|等级|方式|规格|范围)",
    r"\b(?:must|only|has to|have to|should|restricted to|limited to|use one of)\b[^,]{0,30}?"
    r"\b(?:specified|designated|allowed|permitted|predefined|approved|supported|accepted|prescribed|valid|fixed|certain|specific|defined)"
    r" (?:set of |list of )?(?:\w+ )?(?:status(?:es)?|states?|values?|types?|codes?|categor(?:y|ies)|options?)\b",
)
_VALUES = pattern(
    r"""[^\s/|、]+ ?[/|、] ?[^\s/|、]+|["'「『][^"'」』]+["'」』]|\w+ ?=|: ?\w+.{0,12}[,或]|\w+, \w+,? (?:or |and )?\w+|\w+ (?:or|或) \w+|\d ?[-~至到] ?\d"""
)
_WHERE_TO_LOOK = pattern(
    vocabulary(
        "来自|来源|取自|获取|返回的|查询得到|见|如下|下表|以下|包括", "from|returned by|see|listed|below|following"
    )
)

_TYPE_NAMES = {
    "string": vocabulary("字符串|文本", "string"),
    "number": vocabulary("数字|数值|整数|整型|浮点数?", "number|numeric|integer|int|float"),
    "boolean": vocabulary("布尔值?", "boolean|bool"),
    "array": vocabulary("数组", "array"),
}
_SAID_TYPE = {
    kind: pattern(
        rf"(?:类型(?:为|是|:)|\btype(?: is|:)) ?(?:an? )?{words}|{words} ?(?:类型|型)|\({words}\)",
        rf"(?:^|,)(?:必须|须|应|请)?(?:为|是|传入?|填写?)(?:一个)?{words}(?:$|[,(])|(?:^|, ?|\bmust be |\bas |\bpass )an? {words}(?:$|[,.(])",
    )
    for kind, words in _TYPE_NAMES.items()
}
_SAID_EXAMPLE = pattern(
    r"""(?:(?P<firm>示例值?|样例|例子|\bexample(?: value)?)|例如|比如|如|\be\.g\.|\bfor example|\bsuch as|\blike)[ ,:为是]*(?:is )?"""
    r"""(?P<typed>数字|数值|整数|the (?:number|integer))? ?(?:(?P<number>-?[1-9]\d*(?:\.\d+)?|true|false)|"(?P<string>[ -!#-~]+)")(?=$|\.$|[,) ])(?! ?[a-z\u4e00-\u9fff])"""
)


def check(documents: Documents) -> Iterator[Fault]:
    fields = [field for each in documents.parameters.values() for field in each]
    said: dict[Field, list[Passage]] = defaultdict(list)
    for field in fields:
        said[field] += documents.descriptions[field].passages
    for passage in documents.instructions:
        mentions = list(documents.mentions(passage))
        for field in {field: None for mention in mentions for field in mention.fields}:
            said[field].append(passage)
        yield from _required_in_prose(passage, mentions)
    returned = {f.name for api in documents.project.apis for f in fields_of(api.name, api.output_schema, ())}
    for field in fields:
        yield from _required_in_description(documents, field)
        yield from _types(documents, field)
        yield from _unlisted_values(documents, field, said[field])
        texts = [passage.text for passage in said[field]]
        if (
            field.required
            and field.is_id
            and not field.values
            and field.name not in returned
            and not any(map(_SOURCE.search, texts))
        ):
            yield fault("missing-source", documents.place_of(field), field.api, certain=False, name=field.name)
        if _omission_unexplained(field, texts):
            yield fault("unstated-default", documents.place_of(field), field.api, certain=False, name=field.name)
    yield from _tables_and_examples(documents)


def _is_conditional(text: str) -> bool:
    return bool(CONDITION.search(_ON_CALLING.sub("", text)) or _ALTERNATIVE.search(text))


def _required_in_description(documents: Documents, field: Field) -> Iterator[Fault]:
    if field.conditional:
        return
    for passage in documents.descriptions[field].passages:
        if field.required and _OWN_OPTIONAL.search(passage.text) and not _OWN_REQUIRED.search(field.description):
            yield fault("said-optional", passage, field.api, certain=True, name=field.name)
        elif not field.required and _OWN_REQUIRED.search(passage.text) and not _is_conditional(passage.text):
            yield fault(
                "said-required", passage, field.api, certain=not _MAY_OMIT.search(field.description), name=field.name
            )


def _required_in_prose(passage: Passage, mentions: Sequence[Mention]) -> Iterator[Fault]:
    text = passage.text
    for start, end, fields in mentions:
        first, before, after = fields[0], clause_before(text, start), text[end:]
        if any(field.conditional or field.required != first.required for field in fields) or passage.block.cells:
            continue
        if first.required:
            if _SAID_OPTIONAL.search(after) and not _is_conditional(text[:start]):
                yield fault("said-optional", passage, first.api, certain=not first.nested, name=first.name)
        elif _NO_CALL_WITHOUT.search(before) and "调用" in clause_after(text, end):
            yield fault("said-required", passage, first.api, certain=False, name=first.name)
        elif _SAID_REQUIRED.search(after) or (_MUST_PASS.search(text[:start]) and not after.lstrip().startswith("=")):
            if not _is_conditional(text) and not has_prohibition(before) and not CONDITION.search(passage.block.lead):
                # A label in words may mean the user's input and not the parameter; a routing line holds for one intent.
                plain = "→" not in text and "->" not in text and not first.nested
                yield fault("said-required", passage, first.api, certain=plain, name=first.name)


def _types(documents: Documents, field: Field) -> Iterator[Fault]:
    declared = {"name": field.name, "declared": "/".join(field.types)}
    for key in ("default", "example", "examples", "enum", "const"):
        given = field.schema.get(key)
        many = isinstance(given, list) and key in ("examples", "enum")
        if wrong := [
            value
            for value in (given if many and given else [given])
            if value is not None and given != [] and not field.accepts(value)
        ]:
            value = json.dumps(wrong[0], ensure_ascii=False)[:60]
            # An array's enum is often meant for its items.
            certain = "array" not in field.types
            yield fault(
                "type-conflict", documents.place_of(field, key), field.api, certain=certain, found=value, **declared
            )
    own = {"number" if kind == "integer" else kind for kind in field.types}
    if (
        not own
        or own & {"array", "object"}
        or any(re.search(_TYPE_NAMES[kind], field.description, re.I | re.A) for kind in own & {"string"})
    ):
        return
    for passage in documents.descriptions[field].passages:
        for kind, said in _SAID_TYPE.items():
            if kind not in own and (found := said.search(passage.text)) and not has_prohibition(passage.text):
                # 为数字 may only say which characters a string has.
                certain = (kind, *own) != ("number", "string") or "数字" not in found[0] or "型" in found[0]
                yield fault(
                    "type-conflict", passage, field.api, certain=certain, found=found[0].strip(",.( )"), **declared
                )
        if example := _SAID_EXAMPLE.search(passage.text):
            written = example["number"] or f'"{example["string"]}"'
            if not field.accepts(json.loads(written.lower()) if example["number"] else example["string"]):
                # 如 101 is how people write a room number or a phone number, quotes or not.
                certain = bool(example["typed"] or (example["firm"] and len(written) < 11))
                yield fault("type-conflict", passage, field.api, certain=certain, found=written, **declared)


def _unlisted_values(documents: Documents, field: Field, said: Sequence[Passage]) -> Iterator[Fault]:
    if field.values or any(
        key in field.schema for key in ("oneOf", "anyOf", "$ref", "pattern", "examples", "minimum", "format")
    ):
        return
    restricting = next((passage for passage in said if _RESTRICTED.search(passage.text)), None)
    if restricting is None:
        return
    for passage in said:
        block = passage.block
        text = _RESTRICTED.sub(" ", block.text[:2000] if block.kind != "api" else passage.text)
        others = [name for name in documents.named(passage.names) if name != field.api]
        if (
            _VALUES.search(text.replace("|", " ") if block.cells else text)
            or _WHERE_TO_LOOK.search(text)
            or others
            or text.endswith(":")
        ):
            return
    # A table or a list under a heading such as 订单状态 may hold them.
    listed = any(label in lead for lead in documents.list_leads for label in field.labels)
    if not listed:
        yield fault("unlisted-values", restricting, field.api, certain=True, name=field.name)


def _omission_unexplained(field: Field, texts: Sequence[str]) -> bool:
    words = set(name_words(field.name))
    if field.required or field.nested or field.conditional or "default" in field.schema or words & _HARMLESS_WORDS:
        return False
    matters = words & _SCOPE_WORDS or any(
        re.search(f"(?:可以?|允许){_OMITTED}|(?:may|can) (?:be )?{_OMITTED}", text, re.I) for text in texts
    )
    return bool(matters) and not any(map(_CONSEQUENCE.search, texts))


def _tables_and_examples(documents: Documents) -> Iterator[Fault]:
    for row in table_rows(documents):
        if row.field and row.required and not row.field.required and not row.field.conditional:
            yield fault("said-required", row.place, row.api, certain=True, name=row.name)
    for example in examples(documents):
        fields: Mapping[str, Field] = {f.name: f for f in documents.parameters[example.api] if not f.nested}
        for name, value in example.arguments.items():
            if name in fields and value is not UNKNOWN and not fields[name].accepts(value):
                declared = "/".join(fields[name].types)
                found = json.dumps(value) if type_of(value) not in ("array", "object") else type_of(value)
                yield fault(
                    "type-conflict", example.place, example.api, certain=True, name=name, declared=declared, found=found
                )
