"""Rule 3, 参数声明清晰: required or not, source, type, the effect of leaving it out, and allowed values."""

import json
from collections.abc import Iterator, Sequence

from fluency.lint import parameter_words as words
from fluency.lint.documents import Documents, Mention
from fluency.lint.examples import UNKNOWN, examples, table_rows
from fluency.lint.flaws import Flaw, FlawKind, Place
from fluency.lint.language import (
    CONDITION,
    IDENTIFIER,
    clause_after,
    clause_before,
    has_prohibition,
    is_forbidden,
    name_words,
    pattern,
    word_set,
)
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field, fields_of
from fluency.messages import Text

SAID_REQUIRED = FlawKind(
    "said-required",
    Text(
        "The text requires {name}, and the schema of {api} lets it be left out.",
        "文字说 {name} 必填，{api} 的 schema 却允许不传。",
    ),
    Text('Add {name} to "required", or say when it is needed.', "把 {name} 加入 required，或写明它在什么情况下必填。"),
    topic="required",
    once_for_a_name=True,
)
SAID_OPTIONAL = FlawKind(
    "said-optional",
    Text(
        "The text calls {name} optional, and the schema of {api} requires it.",
        "文字说 {name} 选填，{api} 的 schema 却要求必填。",
    ),
    Text('Take {name} out of "required", or correct the text.', "把 {name} 移出 required，或修正文字说明。"),
    topic="required",
    once_for_a_name=True,
)
MISSING_SOURCE = FlawKind(
    "missing-source",
    Text("{api} needs {name}, and nothing says where it comes from.", "{api} 需要 {name}，但没有说明从哪里取得。"),
    Text(
        "Name the API that returns {name}, or say that the user gives it.", "写明 {name} 由哪个接口返回，或由用户提供。"
    ),
)
TYPE_CONFLICT = FlawKind(
    "type-conflict",
    Text(
        "{name} of {api} is declared as {declared}, and given as {found}.",
        "{api} 的 {name} 声明为 {declared}，描述或示例却是 {found}。",
    ),
    Text(
        "Write it as {declared}, with quotes round a string only, or correct the type.",
        "按 {declared} 类型书写（只有字符串加引号），或修正类型声明。",
    ),
    topic="type",
)
UNSTATED_DEFAULT = FlawKind(
    "unstated-default",
    Text(
        "{name} of {api} may be left out, and nothing says what happens then.",
        "{api} 允许不传 {name}，但没有说明不传的后果。",
    ),
    Text("Say what the API does without {name}.", "写明不传 {name} 时接口的行为。"),
    topic="required",
)
UNLISTED_VALUES = FlawKind(
    "unlisted-values",
    Text(
        "{name} of {api} is restricted to certain values, and they are not given.",
        "{api} 的 {name} 限定了取值，却没有给出可用值或获取方式。",
    ),
    Text('List them in "enum", or name the API that returns them.', "用 enum 列出可用值，或写明由哪个接口返回。"),
)

# Leaving out one of these changes what a query covers; leaving out one of those changes nothing.
_SCOPE_WORDS = word_set("status state scope range filter")
_HARMLESS_WORDS = word_set("note notes remark remarks comment memo description attach reason message")
_OTHER_WAYS_TO_LIST = ("oneOf", "anyOf", "$ref", "pattern", "examples", "minimum", "format")
_SAYS_STRING = pattern(words.TYPE_NAMES["string"])
# A phone number is written without quotes even by those who know that it is a string.
_PHONE_DIGITS = 11


def check(documents: Documents) -> Iterator[Flaw]:
    said = {
        field: [*documents.descriptions[field].passages] for each in documents.parameters.values() for field in each
    }
    for passage in documents.instructions:
        for field in {field: None for mention in documents.mentions(passage) for field in mention.fields}:
            said[field].append(passage)
    for passage in documents.passages:
        for mention in documents.mentions(passage) if passage.block.kind != "output" else ():
            yield from _required_in_prose(passage, mention)
            yield from _type_in_prose(passage, mention)
    returned = {
        field.name for api in documents.around.project.apis for field in fields_of(api.name, api.output_schema, ())
    }
    for field, passages in said.items():
        yield from _required_in_description(documents, field)
        yield from _types_in_schema(documents, field)
        yield from _types_in_description(documents, field)
        yield from _unlisted_values(documents, field, passages)
        if field.name not in returned and _source_unstated(documents, field):
            yield MISSING_SOURCE.at(documents.place_of(field), field.api, certain=False, name=field.name)
        if _default_unstated(field, passages):
            yield UNSTATED_DEFAULT.at(documents.place_of(field), field.api, certain=False, name=field.name)
    yield from _tables_and_examples(documents)


def _required_in_description(documents: Documents, field: Field) -> Iterator[Flaw]:
    for passage in documents.descriptions[field].passages if not field.conditional else ():
        if field.required:
            if words.OWN_OPTIONAL.search(passage.text) and not words.OWN_REQUIRED.search(field.description):
                yield SAID_OPTIONAL.at(passage, field.api, certain=True, name=field.name)
        elif words.OWN_REQUIRED.search(passage.text) and not words.is_conditional(passage.text):
            hedged = words.MAY_OMIT.search(field.description) or words.OWN_OPTIONAL.search(field.description)
            yield SAID_REQUIRED.at(passage, field.api, certain=not hedged, name=field.name)


def _is_read_elsewhere(passage: Passage, mention: Mention) -> bool:
    """A name with a cell to itself is a parameter table's. One parameter's description gives only cases of another."""
    block, written = passage.block, passage.text[mention.start : mention.end]
    return written in block.cells.values() or block.parameter not in (None, written)


def _required_in_prose(passage: Passage, mention: Mention) -> Iterator[Flaw]:
    text, (start, end, fields) = passage.text, mention
    field, before, after = fields[0], clause_before(text, start), text[end:]
    if _is_read_elsewhere(passage, mention) or any(
        each.conditional or each.required != field.required for each in fields
    ):
        return
    if field.required:
        # In SKILL.md, leave to omit it is rule 7's.
        may_omit = passage.block.api and words.MAY_OMIT.match(after.lstrip())
        if (may_omit or words.SAID_OPTIONAL.search(after)) and not words.is_conditional(text[:start]):
            yield SAID_OPTIONAL.at(passage, field.api, certain=not field.nested, name=field.name)
    elif words.NO_CALL_WITHOUT.search(before) and "调用" in clause_after(text, end):
        yield SAID_REQUIRED.at(passage, field.api, certain=False, name=field.name)
    elif words.demands(before, after) and not words.is_conditional(text) and not CONDITION.search(passage.block.lead):
        # 加急件必须传 phone has its condition in its subject, and a table's row in its first cell.
        lead_in = before if passage.block.kind == "api" else text[:start]
        lead_in = "" if lead_in.strip().lower() in field.labels else lead_in
        general = words.ALWAYS.search(text) or not (words.PLAIN_LEAD_IN.sub("", lead_in) or words.FOR_SOME.match(after))
        yield SAID_REQUIRED.at(passage, field.api, certain=bool(general) and not field.nested, name=field.name)


def _type_conflict(at: Passage | Place, field: Field, found: object, *, certain: bool) -> Flaw:
    declared = "/".join(field.types)
    return TYPE_CONFLICT.at(at, field.api, certain=certain, name=field.name, declared=declared, found=found)


def _types_in_schema(documents: Documents, field: Field) -> Iterator[Flaw]:
    for key in ("default", "example", "examples", "enum", "const"):
        given = field.schema.get(key)
        values = given if isinstance(given, list) and key in ("examples", "enum") else [given]
        if wrong := [value for value in values if value is not None and not field.accepts(value)]:
            found = json.dumps(wrong[0], ensure_ascii=False)[:60]
            # An array's enum is often meant for its items.
            yield _type_conflict(documents.place_of(field, key), field, found, certain="array" not in field.types)


def _types_in_description(documents: Documents, field: Field) -> Iterator[Flaw]:
    for passage in documents.descriptions[field].passages:
        yield from _stated_type(passage, field, passage.text)
        if not _SAYS_STRING.search(field.description) or "string" not in field.types:
            yield from _example(passage, field, passage.text)


def _type_in_prose(passage: Passage, mention: Mention) -> Iterator[Flaw]:
    text, (start, end, fields) = passage.text, mention
    field, after = fields[0], text[end:].lstrip(" 的参数字段(,:")
    if len({each.types for each in fields}) > 1 or is_forbidden(text, start, passage.block.lead):
        return
    if words.SAID_EXAMPLE.match(after) and not _is_read_elsewhere(passage, mention):
        yield from _example(passage, field, after)
    if text[start:end] != field.name or words.OF_AN_OUTPUT.search(f"{passage.block.lead} {text[:start]}"):
        return
    if stated := words.ABOUT_ITS_TYPE.match(text[end:]):
        yield from _stated_type(passage, field, stated["rest"])
    # Brackets hold a call or an object, which is read as a whole, and `a=1&b=2` is a page's query.
    given = words.GIVEN_A_NUMBER.match(text[end:])
    if given and not field.accepts(1) and words.EXAMPLE_FOLLOWS.search(text[:start]):
        yield _type_conflict(passage, field, given["number"], certain=len(given["number"]) < _PHONE_DIGITS)


def _stated_type(passage: Passage, field: Field, text: str) -> Iterator[Flaw]:
    own = {"number" if kind == "integer" else kind for kind in field.types}
    # A list's description speaks of its items, and 数字字符串 of a string's characters.
    of_characters = "string" in own and _SAYS_STRING.search(f"{field.description} {passage.text}")
    if not own or own & {"array", "object"} or of_characters or has_prohibition(passage.text):
        return
    for kind, said in words.SAID_TYPE.items():
        if kind not in own and (found := said.search(text)):
            only_digits = "数字" in found[0] and "型" not in found[0] and own == {"string"}
            yield _type_conflict(passage, field, found[0].strip(",.( )"), certain=not only_digits)


def _example(passage: Passage, field: Field, text: str) -> Iterator[Flaw]:
    found = words.SAID_EXAMPLE.search(text)
    if found and not {"array", "object"} & set(field.types):
        literal = found["literal"]
        if not field.accepts(json.loads(literal.lower()) if literal else found["string"]):
            written = literal or f'"{found["string"]}"'
            # 如 101 is how people write a room number, quotes or not.
            certain = bool(found["typed"] or (found["firm"] and len(written) < _PHONE_DIGITS))
            yield _type_conflict(passage, field, written, certain=certain)


def _unlisted_values(documents: Documents, field: Field, said: Sequence[Passage]) -> Iterator[Flaw]:
    restricting = next((passage for passage in said if words.RESTRICTED.search(passage.text)), None)
    if restricting is None or field.values or any(key in field.schema for key in _OTHER_WAYS_TO_LIST):
        return
    for passage in documents.naming(field):
        block = passage.block
        text = words.RESTRICTED.sub(" ", passage.text if block.kind == "api" else block.context)
        another_api = set(documents.named(IDENTIFIER.findall(text))) - {field.api}
        if another_api or words.WHERE_TO_LOOK.search(text) or words.VALUES.search(text.replace(" | ", " ")):
            return
    # A list or a table under a heading such as 订单状态 may hold them.
    leads = (lead for lead in documents.list_leads if not restricting.block.lead.lower().startswith(lead))
    if not any(label in lead for lead in leads for label in field.labels):
        yield UNLISTED_VALUES.at(restricting, field.api, certain=_ends_there(documents, restricting), name=field.name)


def _ends_there(documents: Documents, restricting: Passage) -> bool:
    """Whether nothing follows that could be the values, in a wording that no pattern knows."""
    block = restricting.block
    rest = words.RESTRICTED.split(restricting.text if block.kind == "api" else block.context)[-1]
    after = documents.following.get(block)
    return not words.MAY_BE_VALUES.search(rest) and not (after and words.INTRODUCES_VALUES.search(after.context))


def _source_unstated(documents: Documents, field: Field) -> bool:
    """Only of an id, which the user cannot be expected to know."""
    needs_one = field.required and field.is_id and not field.values
    return needs_one and not any(words.SOURCE.search(passage.text) for passage in documents.naming(field))


def _default_unstated(field: Field, said: Sequence[Passage]) -> bool:
    name = set(name_words(field.name))
    if field.required or field.nested or field.conditional or "default" in field.schema or name & _HARMLESS_WORDS:
        return False
    matters = name & _SCOPE_WORDS or any(words.MAY_OMIT.search(passage.text) for passage in said)
    return bool(matters) and not any(words.CONSEQUENCE.search(passage.block.context) for passage in said)


def _tables_and_examples(documents: Documents) -> Iterator[Flaw]:
    for row in table_rows(documents):
        if row.field and row.required and not row.field.required and not row.field.conditional:
            yield SAID_REQUIRED.at(row.place, row.api, certain=True, name=row.name)
    for example in examples(documents):
        for field in documents.parameters[example.api]:
            value = example.arguments.get(field.name, UNKNOWN)
            if not field.nested and value is not UNKNOWN and not field.accepts(value):
                yield _type_conflict(example.place, field, json.dumps(value), certain=True)
