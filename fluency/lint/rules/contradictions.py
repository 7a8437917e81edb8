"""Rule 7, Skill 与 MCP 不能互相矛盾: SKILL.md allows no call that mcp.json forbids, and needs no unknown state."""

from collections import defaultdict
from collections.abc import Iterator

from fluency.lint.documents import Documents
from fluency.lint.examples import Presence, examples, table_rows
from fluency.lint.flaws import Flaw, FlawKind, Place
from fluency.lint.language import IDENTIFIER, clause_before, is_forbidden
from fluency.lint.mentions import Mentions
from fluency.lint.omissions import Omissions
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field
from fluency.lint.vocabulary import word_set
from fluency.lint.words import values as words
from fluency.messages import Text, joined

MAKE_THEM_AGREE = Text("Make SKILL.md and mcp.json say the same.", "让 SKILL.md 与 mcp.json 保持一致。")
OMITS_REQUIRED = FlawKind(
    "omits-required",
    Text(
        "This allows a call of {api} without {name}, which mcp.json requires.",
        "此处允许调用 {api} 时不传 {name}，MCP 却规定必须传。",
    ),
    Text(
        "Have the AI get {name} first, or make it optional in mcp.json.",
        "让 AI 先取得 {name}，或在 mcp.json 中把它改为选填。",
    ),
    topic="required",
)
UNKNOWN_PARAMETER = FlawKind(
    "unknown-parameter",
    Text("{api} has no parameter {name} in mcp.json.", "mcp.json 中 {api} 没有 {name} 这个参数。"),
    MAKE_THEM_AGREE,
    once_for_a_name=True,
)
TABLE_TYPE = FlawKind(
    "table-type",
    Text(
        "The table gives {name} of {api} as {found}, and mcp.json as {declared}.",
        "表格中 {api} 的 {name} 是 {found}，mcp.json 中却是 {declared}。",
    ),
    MAKE_THEM_AGREE,
    topic="type",
)
VALUE_NOT_ALLOWED = FlawKind(
    "value-not-allowed",
    Text("{api} does not accept {value} for {name}.", "{api} 的 {name} 不接受 {value}。"),
    Text("Use one of {allowed}, or add it to the enum.", "改用 {allowed} 之一，或把它加入 enum。"),
)
ABOVE_MAXIMUM = FlawKind(
    "above-maximum",
    Text(
        "{name} of {api} is at most {most}, and the text passes {value}.",
        "{api} 的 {name} 最大为 {most}，文档却传入 {value}。",
    ),
    Text("Pass at most {most}, or raise the schema's maximum.", "传入不超过 {most} 的值，或调高 schema 的 maximum。"),
)
UNKNOWN_STATE = FlawKind(
    "unknown-state",
    Text(
        "The next step depends on {name} being {value}, a state that mcp.json does not define.",
        "文档要求根据 {name} 为 {value} 选择下一步，但 mcp.json 没有定义该状态。",
    ),
    Text(
        "Use a state that an API returns, or declare this one in its outputSchema.",
        "改用接口会返回的状态，或在 outputSchema 中声明它。",
    ),
)

_TABLE_TYPES = {
    "string": word_set("string 字符串"),
    "number": word_set("number integer int float 数字 整数"),
    "boolean": word_set("boolean bool 布尔"),
    "array": word_set("array 数组"),
    "object": word_set("object 对象"),
}
_JSON_TYPES = {word: kind for kind, written in _TABLE_TYPES.items() for word in written}
_MAX_VALUES_SHOWN = 12


def check(documents: Documents) -> Iterator[Flaw]:
    mentions = Mentions(documents)
    omissions = Omissions(documents, mentions)
    prose = [passage for passage in documents.prose if passage.block.kind != "code"]
    for passage in prose:
        if found := omissions.allowed_by(passage):
            yield OMITS_REQUIRED.at(passage, found.field.api, certain=found.certain, name=found.field.name)
        yield from _values(documents, passage)
        yield from _numbers(mentions, passage)
    yield from _states(documents, prose)
    yield from _tables(documents)
    yield from _examples(documents)


def _values(documents: Documents, passage: Passage) -> Iterator[Flaw]:
    """传 status=shipped, where the schema lists the values and that is none of them."""
    text = passage.text
    for found in words.ASSIGNED.find_all(text):
        name, value = found["name"], found["value"]
        fields = [f for api in documents.subjects(passage) for f in documents.parameters[api] if f.name == name]
        if not fields or value in documents.apis or value.lower() in words.NO_VALUES or value == name:
            continue
        # Inside brackets it is an example call, which is read as a whole.
        passed = words.PASSING.search(clause_before(text, found.end())) and "(" not in text[: found.start()]
        forbidden = is_forbidden(text, found.start(), passage.block.lead)
        if passed and not forbidden and all(_is_outside(field, value) for field in fields):
            yield _bad_value(passage, fields[0], value, certain=not found["loosely"])


def _numbers(mentions: Mentions, passage: Passage) -> Iterator[Flaw]:
    """limit 传 50, where the schema allows 10 at most."""
    for start, end, (field, *others) in mentions.of(passage):
        after, most = passage.text[end:], field.schema.get("maximum")
        found = words.ASSIGNED_A_NUMBER.starts(after)
        if not found or others or not isinstance(most, int | float) or int(found["value"]) <= most:
            continue
        if not is_forbidden(passage.text, start, passage.block.lead):
            # What follows may say that such a call is refused.
            certain = not words.BRANCHES.search(passage.text) and not after[found.end() :].strip(" .|)")
            yield ABOVE_MAXIMUM.at(
                passage, field.api, certain=certain, name=field.name, value=found["value"], most=most
            )


def _states(documents: Documents, prose: list[Passage]) -> Iterator[Flaw]:
    """若 status 为 lost, where mcp.json has no such word."""
    outputs = defaultdict(list)
    for field in (field for fields in documents.outputs.values() for field in fields):
        outputs[field.name].append(field)
    listed = {name for name, fields in outputs.items() if all(field.values for field in fields)}
    in_mcp = set(IDENTIFIER.findall(documents.skill.mcp.text))
    for passage in prose:
        for found in words.COMPARED.find_all(passage.text) if words.BRANCHES.search(passage.text) else ():
            name, value = found["name"] if found["name"].isascii() else "status", found["value"]
            if not words.NAMES_A_STATE.search(name) or value in in_mcp or value.lower() in words.NO_VALUES:
                continue
            # "If the status is late" may be plain words for a listed value.
            plain = found["loosely"] and value.isalpha() and value.islower() and f"`{value}`" not in passage.marked
            api = outputs[name][0].api if len(outputs[name]) == 1 else None
            yield UNKNOWN_STATE.at(passage, api, certain=name in listed and not plain, name=name, value=value)


def _tables(documents: Documents) -> Iterator[Flaw]:
    for api, place, name, field, written, presence in table_rows(documents):
        if field is None:
            yield UNKNOWN_PARAMETER.at(place, api, certain=_takes_no_others(documents, api), name=name)
            continue
        if presence == Presence.OPTIONAL and field.required and not field.nested:
            yield OMITS_REQUIRED.at(place, api, certain=True, name=name)
        if field.types and written in _JSON_TYPES and _JSON_TYPES[written] not in map(_JSON_TYPES.get, field.types):
            yield TABLE_TYPE.at(place, api, certain=True, name=name, found=written, declared="/".join(field.types))


def _examples(documents: Documents) -> Iterator[Flaw]:
    for api, place, arguments, called, complete in examples(documents):
        fields = {field.name: field for field in documents.parameters[api] if not field.nested}
        at_any_depth = {field.name for field in documents.parameters[api]}
        for name, value in arguments.items():
            if name not in at_any_depth and called:
                yield UNKNOWN_PARAMETER.at(place, api, certain=complete and _takes_no_others(documents, api), name=name)
            elif name in fields and fields[name].accepts(value) and _is_outside(fields[name], value):
                yield _bad_value(place, fields[name], value, certain=True)
        missing = [field.name for field in fields.values() if field.required and field.name not in arguments]
        # `order(size="large")` often shows only the argument that matters here.
        if missing and complete:
            yield OMITS_REQUIRED.at(place, api, certain=True, name=missing[0])


def _is_outside(field: Field, value: object) -> bool:
    return bool(field.values) and isinstance(value, str | int | float) and value not in field.values


def _takes_no_others(documents: Documents, api: str) -> bool:
    return documents.apis[api].input_schema.get("additionalProperties") is False


def _bad_value(at: Passage | Place, field: Field, value: object, *, certain: bool) -> Flaw:
    allowed = joined(map(str, field.values[:_MAX_VALUES_SHOWN]))
    return VALUE_NOT_ALLOWED.at(at, field.api, certain=certain, name=field.name, value=value, allowed=allowed)
