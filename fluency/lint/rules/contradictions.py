"""Rule 7, Skill 与 MCP 不能互相矛盾: SKILL.md allows no call that mcp.json forbids, and needs no unknown state."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fluency.lint.documents import Documents
from fluency.lint.examples import examples, table_rows
from fluency.lint.flaws import Flaw, FlawKind, Quoted
from fluency.lint.language import IDENTIFIER, clause_before, is_forbidden, name_words
from fluency.lint.mentions import Mention
from fluency.lint.passages import Passage
from fluency.lint.requirements import demanded
from fluency.lint.schemas import Field, type_named
from fluency.lint.wordlists import WordLists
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

words = WordLists("contradictions")

_MAX_VALUES_SHOWN = 12
# After the English words in `loosely`, plain words may follow as well as a value.
_VALUE = r"""[ "'「]*(?P<value>[a-z][\w-]*)(?![\w(\[]|\.\w)"""
_ASSIGNED = re.compile(
    rf"(?<![\w.])(?P<name>[a-z]\w*) ?(?:=|传入?|填|设置?为|(?P<loosely>\b(?:to|as)\b)){_VALUE}", re.I | re.A
)
_COMPARED = re.compile(
    rf"(?P<name>\w*(?:status|state|stage|phase)|状态) ?(?:字段|值)?"
    rf"(?:={{1,3}}|为|是|等于|变[为成]|(?P<loosely>\b(?:is|equals|becomes)\b)){_VALUE}",
    re.I | re.A,
)
_ASSIGNED_A_NUMBER = re.compile(r" ?(?:=|传入?|填|设置?为) ?(\d{1,9})(?=$|\.$|[, )])")


def check(documents: Documents) -> Iterator[Flaw]:
    prose = [passage for passage in documents.prose if passage.block.kind != "code"]
    needed = {api: _needed_by(documents, api) for api in documents.apis}
    needing = [api for api in needed if needed[api]][:1]
    for passage in prose:
        if not words.gets_it_first.search(passage.text):
            yield from [*_omissions(documents, passage, needed), *_only(documents, passage, needed, needing)][:1]
        yield from _values(documents, passage)
    yield from _states(documents, prose)
    yield from _tables(documents)
    yield from _examples(documents)


def _needed_by(documents: Documents, api: str) -> list[Field]:
    """Returns what every call must pass, by the schema or by the description's own words."""
    stated = [
        field
        for passage in documents.descriptions[api].passages
        for mention in documents.mentions.of(passage)
        if demanded(passage, mention, of_one_api=False)
        for field in mention.fields
    ]
    return [field for field in documents.parameters[api] if not field.nested and (field.required or field in stated)]


def _omissions(documents: Documents, passage: Passage, needed: dict[str, list[Field]]) -> Iterator[Flaw]:
    """Finds "it may be left out", "without it the call still works" and "either will do"."""
    text, mentions = passage.text, documents.mentions.of(passage)

    def is_needed(mention: Mention) -> bool:
        return all(field in needed[field.api] for field in mention.fields)

    # With no API named, the sentence may be about one that has no such parameter.
    of_one_api = len({field.api for mention in mentions for field in mention.fields}) == 1
    aimed = documents.subjects(passage) or len(documents.apis) == 1 or (of_one_api and words.other_key.search(text))
    for mention in filter(is_needed, mentions):
        if _goes_without(passage, mention):
            yield _omits(passage, mention.fields[0], certain=aimed)
    for first, second in pairwise(mentions):
        between = text[first.end : second.start].strip()
        choice = words.either.search(text) and len(between) < 10
        same_api = {field.api for field in first.fields} & {field.api for field in second.fields}
        if (
            (choice or between in ("或", "或者", "/", "or", "or the"))
            and same_api
            and is_needed(first) != is_needed(second)
        ):
            field = (first if is_needed(first) else second).fields[0]
            if not words.prohibition.search(text):
                yield _omits(passage, field, certain=choice or words.suffices.search(text))


def _goes_without(passage: Passage, mention: Mention) -> bool:
    text, after = passage.text, passage.text[mention.end :]
    before = clause_before(text, mention.start)
    if (found := words.may_leave_out.ends(before)) or words.may_be_left_out.starts(after):
        return not is_forbidden(text, mention.start - (len(found[0]) if found else 0), passage.block.lead)
    lacking = words.lacking.ends(before)
    rest = text[: mention.start - (len(lacking[0]) if lacking else 0)] + after
    lacks = lacking or words.is_lacking.starts(after)
    return bool(lacks and words.still_works.search(text) and not words.prohibition.search(rest))


def _only(documents: Documents, passage: Passage, needed: dict[str, list[Field]], needing: list[str]) -> Iterator[Flaw]:
    """Finds 只传手机号即可, where something else is always needed."""
    text, mentions = passage.text, documents.mentions.of(passage)
    only = words.only.search(text) if words.suffices.search(text) else None
    if (
        not only
        or is_forbidden(text, only.start(), passage.block.lead)
        or words.does_not_suffice.search(text[only.start() :])
    ):
        return
    given = [
        field for start, end, fields, *_ in mentions if start < only.end() and end > only.start() for field in fields
    ]
    mentioned, other_key = [field for mention in mentions for field in mention.fields], words.other_key.search(only[0])
    # Where no API takes what is given, the sentence is about one that needs something else.
    apis = (
        documents.subjects(passage)
        or [field.api for field in given]
        or needing + [f.api for f in mentioned if needed[f.api]]
    )
    lacking = [[field for field in needed[api] if field not in mentioned] for api in apis]
    if (given or other_key) and lacking and all(lacking):
        # "The user need only give the size" leaves the rest to the AI. A phone number in an id's place does not.
        field = lacking[0][0]
        replaces_an_id = other_key and field.is_id and words.looking_up.search(" ".join([text, *name_words(field.api)]))
        yield _omits(passage, field, certain=words.passes_only.starts(only[0]) or replaces_an_id)


def _values(documents: Documents, passage: Passage) -> Iterator[Flaw]:
    """Finds 传 status=shipped and limit 传 50, where the schema does not allow the value."""
    text, lead = passage.text, passage.block.lead
    for found in _ASSIGNED.finditer(text):
        name, value = found["name"], found["value"]
        fields = [f for api in documents.subjects(passage) for f in documents.parameters[api] if f.name == name]
        if not fields or value in documents.apis or words.no_values.is_all_of(value) or value == name:
            continue
        # Inside brackets it is an example call, which is read as a whole.
        passed = words.passing.search(clause_before(text, found.end())) and "(" not in text[: found.start()]
        if passed and not is_forbidden(text, found.start(), lead) and all(each.excludes(value) for each in fields):
            yield _bad_value(passage, fields[0], value, certain=not found["loosely"])
    for start, end, (field, *others), *_ in documents.mentions.of(passage):
        number, most = _ASSIGNED_A_NUMBER.match(text, end), field.schema.get("maximum")
        if number and not others and isinstance(most, int | float) and int(number[1]) > most:
            # What follows may say that such a call is refused.
            certain = not _branches(text) and not text[number.end() :].strip(" .|)")
            if not is_forbidden(text, start, lead):
                yield ABOVE_MAXIMUM.at(passage, field.api, certain=certain, name=field.name, value=number[1], most=most)


def _states(documents: Documents, prose: Sequence[Passage]) -> Iterator[Flaw]:
    """Finds 若 status 为 lost, where mcp.json has no such word."""
    outputs = defaultdict(list)
    for field in (field for fields in documents.outputs.values() for field in fields):
        outputs[field.name].append(field)
    listed = {name for name, fields in outputs.items() if all(field.values for field in fields)}
    in_mcp = set(IDENTIFIER.findall(documents.skill.mcp.text))
    for passage in prose:
        for found in _COMPARED.finditer(passage.text):
            name, value = found["name"] if found["name"].isascii() else "status", found["value"]
            if value not in in_mcp and not words.no_values.is_all_of(value) and _branches(passage.text):
                # "If the status is late" may be plain words for a listed value.
                plain = found["loosely"] and value.isalpha() and value.islower() and f"`{value}`" not in passage.marked
                api = outputs[name][0].api if len(outputs[name]) == 1 else None
                yield UNKNOWN_STATE.at(passage, api, certain=name in listed and not plain, name=name, value=value)


def _branches(text: str) -> bool:
    return bool(words.condition.search(text)) or any(mark in text for mark in ("→", "->", "则"))


def _tables(documents: Documents) -> Iterator[Flaw]:
    for row in table_rows(documents):
        if (field := row.field) is None:
            yield UNKNOWN_PARAMETER.at(row, row.api, certain=_takes_no_others(documents, row.api), name=row.name)
            continue
        if row.required is False and field.required and not field.nested:
            yield _omits(row, field, certain=True)
        if field.types and (written := type_named(row.type)) and written not in map(type_named, field.types):
            yield TABLE_TYPE.at(
                row, row.api, certain=True, name=row.name, found=row.type, declared="/".join(field.types)
            )


def _examples(documents: Documents) -> Iterator[Flaw]:
    for example in examples(documents):
        api, arguments = example.api, example.arguments
        fields = {field.name: field for field in documents.parameters[api] if not field.nested}
        at_any_depth = {field.name for field in documents.parameters[api]}
        for name, value in arguments.items():
            if name not in at_any_depth and example.called:
                certain = example.complete and _takes_no_others(documents, api)
                yield UNKNOWN_PARAMETER.at(example, api, certain=certain, name=name)
            elif name in fields and fields[name].accepts(value) and fields[name].excludes(value):
                yield _bad_value(example, fields[name], value, certain=True)
        missing = [field for field in fields.values() if field.required and field.name not in arguments]
        # `order(size="large")` often shows only the argument that matters here.
        if missing and example.complete:
            yield _omits(example, missing[0], certain=True)


def _takes_no_others(documents: Documents, api: str) -> bool:
    return documents.apis[api].input_schema.get("additionalProperties") is False


def _omits(at: Quoted, field: Field, *, certain: object) -> Flaw:
    return OMITS_REQUIRED.at(at, field.api, certain=certain, name=field.name)


def _bad_value(at: Quoted, field: Field, value: object, *, certain: bool) -> Flaw:
    allowed = joined(map(str, field.values[:_MAX_VALUES_SHOWN]))
    return VALUE_NOT_ALLOWED.at(at, field.api, certain=certain, name=field.name, value=value, allowed=allowed)
