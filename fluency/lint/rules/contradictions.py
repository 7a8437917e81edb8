"""Rule 7, Skill 与 MCP 不能互相矛盾: SKILL.md allows no call that mcp.json forbids, and needs no unknown state."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from fluency.lint.documents import Documents
from fluency.lint.examples import examples, table_rows
from fluency.lint.faults import Fault, Place, fault
from fluency.lint.language import CONDITION, IDENTIFIER, clause_before, is_forbidden, pattern, vocabulary, word_set
from fluency.lint.omissions import needed_parameters, omission
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field

_VALUE = r"""[ "'「]*(?P<value>[A-Za-z][\w-]*)(?![\w(\[]|\.\w)"""
_ASSIGNED = re.compile(
    rf"(?<![\w.])(?P<name>[A-Za-z]\w*) ?(?:=|传入?|填|设为|设置为|(?P<loosely>\bto\b|\bas\b)){_VALUE}", re.ASCII
)
_A_NUMBER = re.compile(
    r"(?<![\w.])(?P<name>[A-Za-z]\w*) ?(?:=|传入?|填|设为|设置为) ?(?P<value>\d{1,9})(?=$|\.$|[, )])", re.A
)
_PASSING = pattern(vocabulary("传|填|设|调用", "pass|set|call|with|use"))
_COMPARED = re.compile(
    r"(?P<name>[A-Za-z]\w*|状态) ?(?:字段|值)?"
    rf"(?:===?|=|为|是|等于|变为|变成|显示|(?P<loosely>\bis\b|\bequals\b|\bbecomes\b)){_VALUE}",
    re.ASCII,
)
_BRANCHES = pattern(CONDITION.pattern, "→|->|则")
_STATE = pattern("(?:status|state|stage|phase)$")
_NO_VALUES = word_set(
    "x xx xxx null undefined true false not a an the one empty missing unknown omitted absent given set still any "
    "anything other neither present provided required optional in shown unclear"
)
_TABLE_TYPES = {
    "string": word_set("string 字符串"),
    "number": word_set("number integer int float 数字 整数"),
    "boolean": word_set("boolean bool 布尔"),
    "array": word_set("array 数组"),
    "object": word_set("object 对象"),
}
_JSON_TYPES = {word: kind for kind, words in _TABLE_TYPES.items() for word in words}


def check(documents: Documents) -> Iterator[Fault]:
    needed = {name: needed_parameters(documents, name) for name in documents.apis}
    outputs = defaultdict(list)
    for field in (field for fields in documents.outputs.values() for field in fields):
        outputs[field.name].append(field)
    in_mcp = set(IDENTIFIER.findall(documents.skill.mcp.text))
    for passage in documents.prose:
        if passage.block.kind == "code":
            continue
        if found := omission(documents, passage, needed):
            yield fault("omits-required", passage, found.field.api, certain=found.certain, name=found.field.name)
        yield from _values(documents, passage)
        yield from _numbers(documents, passage)
        yield from _states(passage, outputs, in_mcp)
    yield from _tables(documents)
    yield from _examples(documents)


def _values(documents: Documents, passage: Passage) -> Iterator[Fault]:
    """传 status=shipped, where the schema lists the values and that is none of them."""
    text = passage.text
    for found in _ASSIGNED.finditer(text):
        name, value = found["name"], found["value"]
        fields = [f for api in documents.subjects(passage) for f in documents.parameters[api] if f.name == name]
        if not fields or value in documents.apis or value.lower() in _NO_VALUES or value == name:
            continue
        # Inside brackets it is an example call, which is read as a whole.
        passed = _PASSING.search(clause_before(text, found.end())) and "(" not in text[: found.start()]
        forbidden = is_forbidden(text, found.start(), passage.block.lead)
        if passed and not forbidden and all(_outside(field, value) for field in fields):
            yield _bad_value(passage, fields[0], value, certain=not found["loosely"])


def _numbers(documents: Documents, passage: Passage) -> Iterator[Fault]:
    """limit 传 50, where the schema allows 10 at most."""
    for start, _, fields in documents.mentions(passage):
        found, most = _A_NUMBER.match(passage.text, start), fields[0].schema.get("maximum")
        beyond = found and len(fields) == 1 and isinstance(most, int | float) and int(found["value"]) > most
        if found and beyond and not is_forbidden(passage.text, start, passage.block.lead):
            # What follows may say that such a call is refused.
            certain = not _BRANCHES.search(passage.text) and not passage.text[found.end() :].strip(" .|)")
            name, value = fields[0].name, found["value"]
            yield fault("above-maximum", passage, fields[0].api, certain=certain, name=name, value=value, most=most)


def _states(passage: Passage, outputs: Mapping[str, Sequence[Field]], in_mcp: Set[str]) -> Iterator[Fault]:
    for found in _COMPARED.finditer(passage.text) if _BRANCHES.search(passage.text) else ():
        name, value = "status" if found["name"] == "状态" else found["name"], found["value"]
        if not _STATE.search(name) or value in in_mcp or value.lower() in _NO_VALUES:
            continue
        fields = outputs.get(name, ())
        closed = bool(fields) and all(field.values for field in fields)
        # "If the status is late" may be plain words for a listed value.
        literal = not found["loosely"] or not value.isalpha() or not value.islower() or f"`{value}`" in passage.marked
        api = fields[0].api if len(fields) == 1 else None
        yield fault("unknown-state", passage, api, certain=closed and literal, name=name, value=value)


def _tables(documents: Documents) -> Iterator[Fault]:
    for api, place, name, field, written, required in table_rows(documents):
        if field is None:
            yield fault("unknown-parameter", place, api, certain=_closed(documents, api), name=name)
            continue
        if required is False and field.required and not field.nested:
            yield fault("omits-required", place, api, certain=True, name=name)
        if field.types and written in _JSON_TYPES and _JSON_TYPES[written] not in map(_JSON_TYPES.get, field.types):
            declared = "/".join(field.types)
            yield fault("table-type", place, api, certain=True, name=name, found=written, declared=declared)


def _examples(documents: Documents) -> Iterator[Fault]:
    for api, place, arguments, called, complete in examples(documents):
        fields = {field.name: field for field in documents.parameters[api] if not field.nested}
        at_any_depth = {field.name for field in documents.parameters[api]}
        for name, value in arguments.items():
            if name not in at_any_depth and called:
                yield fault("unknown-parameter", place, api, certain=complete and _closed(documents, api), name=name)
            elif name in fields and fields[name].accepts(value) and _outside(fields[name], value):
                yield _bad_value(place, fields[name], value, certain=True)
        missing = [field.name for field in fields.values() if field.required and field.name not in arguments]
        # `order(size="large")` often shows only the argument that matters here.
        if missing and complete:
            yield fault("omits-required", place, api, certain=True, name=missing[0])


def _outside(field: Field, value: object) -> bool:
    return bool(field.values) and isinstance(value, str | int | float) and value not in field.values


def _closed(documents: Documents, api: str) -> bool:
    return documents.apis[api].input_schema.get("additionalProperties") is False


def _bad_value(at: Passage | Place, field: Field, value: object, *, certain: bool) -> Fault:
    allowed = ", ".join(map(str, field.values[:12]))
    return fault("value-not-allowed", at, field.api, certain=certain, name=field.name, value=value, allowed=allowed)
