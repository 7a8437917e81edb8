"""Rule 3, 参数声明清晰: required or not, source, type, the effect of leaving it out, and allowed values."""

import json
from collections.abc import Iterator

from fluency.lint.demands import Listed, demand, in_their_lists, is_conditional
from fluency.lint.documents import Documents
from fluency.lint.examples import UNKNOWN, Presence, examples, table_rows
from fluency.lint.flaws import Certainty, Flaw, FlawKind, Place
from fluency.lint.language import has_prohibition, is_forbidden, name_words
from fluency.lint.mentions import Mention, Mentions
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field
from fluency.lint.vocabulary import word_set
from fluency.lint.words import parameters as words
from fluency.lint.words.common import STRING
from fluency.messages import Text

SAID_REQUIRED = FlawKind(
    "said-required",
    Text(
        "The text requires what the schema of {api} leaves optional: {name}.",
        "文字说 {name} 必填，{api} 的 schema 却允许不传。",
    ),
    Text('Add {name} to "required", or say when it is needed.', "把 {name} 加入 required，或写明它在什么情况下必填。"),
    topic="required",
    once_for_a_name=True,
)
SAID_OPTIONAL = FlawKind(
    "said-optional",
    Text(
        "The text calls optional what the schema of {api} requires: {name}.",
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

# Leaving out a parameter with one of these words in its name changes what a query covers.
_SCOPE_WORDS = word_set("status state scope range filter")
# Leaving out one of these changes nothing.
_HARMLESS_WORDS = word_set("note notes remark remarks comment memo description attach reason message")
_OTHER_WAYS_TO_LIST = ("oneOf", "anyOf", "$ref", "pattern", "examples", "minimum", "format")
_SAID_TYPES = {
    "string": words.SAID_STRING,
    "number": words.SAID_NUMBER,
    "boolean": words.SAID_BOOLEAN,
    "array": words.SAID_ARRAY,
}
# A phone number is written without quotes even by those who know that it is a string.
_PHONE_DIGITS = 11
_MAX_VALUE_SHOWN = 60


def check(documents: Documents) -> Iterator[Flaw]:
    mentions = Mentions(documents)
    required = list(_requirements(documents, mentions))
    yield from required
    yield from _types(documents, mentions)
    # What a call without it does is no question, if the text allows no such call.
    demanded = {(flaw.api, flaw.values["name"]) for flaw in required}
    for field in documents.all_parameters:
        if restricting := _unlisted_values(mentions, field):
            certain = _nothing_follows(documents, restricting)
            yield UNLISTED_VALUES.at(restricting, field.api, certain=certain, name=field.name)
        if field.name not in documents.around.output_names and _source_is_unstated(mentions, field):
            yield MISSING_SOURCE.at(documents.place_of(field), field.api, certain=False, name=field.name)
        if (field.api, field.name) not in demanded and _default_is_unstated(mentions, field):
            yield UNSTATED_DEFAULT.at(documents.place_of(field), field.api, certain=False, name=field.name)


# Required or optional


def _requirements(documents: Documents, mentions: Mentions) -> Iterator[Flaw]:
    for passage in documents.passages:
        for listed in in_their_lists(passage.text, mentions.of(passage)) if passage.block.kind != "output" else ():
            yield from _required_in_prose(documents, passage, listed)
    for field in documents.all_parameters:
        yield from _required_in_description(documents, field)
    for row in table_rows(documents):
        if row.field and row.presence == Presence.REQUIRED and not row.field.required and not row.field.conditional:
            yield SAID_REQUIRED.at(row.place, row.api, certain=True, name=row.name)


def _required_in_description(documents: Documents, field: Field) -> Iterator[Flaw]:
    for passage in documents.descriptions[field].passages if not field.conditional else ():
        text = passage.text
        if field.required:
            if words.ITSELF_OPTIONAL.search(text) and not words.ITSELF_REQUIRED.search(field.description):
                yield SAID_OPTIONAL.at(passage, field.api, certain=True, name=field.name)
        elif words.ITSELF_REQUIRED.search(text) and not is_conditional(text):
            yield SAID_REQUIRED.at(passage, field.api, certain=not _calls_itself_optional(field), name=field.name)
        elif words.ITSELF_REFUSED.search(text) and not is_conditional(words.ITSELF_REFUSED.cut_from(text)):
            yield SAID_REQUIRED.at(passage, field.api, certain=False, name=field.name)


def _required_in_prose(documents: Documents, passage: Passage, listed: Listed) -> Iterator[Flaw]:
    text, fields = passage.text, listed.mention.fields
    field, after = fields[0], text[listed.end :]
    if _is_read_elsewhere(passage, listed.mention) or any(
        f.conditional or f.required != field.required for f in fields
    ):
        return
    if field.required:
        # In SKILL.md, leave to omit it is rule 7's.
        may_omit = passage.block.api and words.MAY_OMIT.starts(after)
        if (may_omit or words.SAID_OPTIONAL.search(after)) and not is_conditional(text[: listed.start]):
            yield SAID_OPTIONAL.at(passage, field.api, certain=not field.nested, name=field.name)
    elif certainty := demand(passage, listed, of_one_api=len(documents.subjects(passage)) == 1):
        certain = certainty == Certainty.SURE and not field.nested
        yield SAID_REQUIRED.at(passage, field.api, certain=certain, name=field.name)


def _calls_itself_optional(field: Field) -> bool:
    return bool(words.MAY_OMIT.search(field.description) or words.ITSELF_OPTIONAL.search(field.description))


def _is_read_elsewhere(passage: Passage, mention: Mention) -> bool:
    """A name with a cell to itself is a parameter table's. One parameter's description gives only cases of another."""
    block, written = passage.block, passage.text[mention.start : mention.end]
    cells = (cell for title, cell in block.cells.items() if not words.REQUIRED_ONES.is_all_of(title))
    return written in cells or block.parameter not in (None, written)


# Types


def _types(documents: Documents, mentions: Mentions) -> Iterator[Flaw]:
    for passage in documents.passages:
        for mention in mentions.of(passage) if passage.block.kind != "output" else ():
            yield from _type_in_prose(passage, mention)
    for field in documents.all_parameters:
        yield from _types_in_schema(documents, field)
        for passage in documents.descriptions[field].passages:
            yield from _stated_type(passage, field, passage.text)
            if not STRING.search(field.description) or "string" not in field.types:
                yield from _example_value(passage, field, passage.text)
    for example in examples(documents):
        for field in documents.parameters[example.api]:
            value = example.arguments.get(field.name, UNKNOWN)
            if not field.nested and value is not UNKNOWN and not field.accepts(value):
                yield _type_conflict(example.place, field, json.dumps(value), certain=True)


def _types_in_schema(documents: Documents, field: Field) -> Iterator[Flaw]:
    for key in ("default", "example", "examples", "enum", "const"):
        given = field.schema.get(key)
        values = given if isinstance(given, list) and key in ("examples", "enum") else [given]
        if wrong := [value for value in values if value is not None and not field.accepts(value)]:
            found = json.dumps(wrong[0], ensure_ascii=False)[:_MAX_VALUE_SHOWN]
            # An array's enum is often meant for its items.
            yield _type_conflict(documents.place_of(field, key), field, found, certain="array" not in field.types)


def _type_in_prose(passage: Passage, mention: Mention) -> Iterator[Flaw]:
    text, (start, end, fields) = passage.text, mention
    field, after = fields[0], text[end:].lstrip(" 的参数字段(,:")
    if len({each.types for each in fields}) > 1 or is_forbidden(text, start, passage.block.lead):
        return
    if words.SAID_EXAMPLE.starts(after) and not _is_read_elsewhere(passage, mention):
        yield from _example_value(passage, field, after)
    if text[start:end] != field.name or words.OF_AN_OUTPUT.search(f"{passage.block.lead} {text[:start]}"):
        return
    if stated := words.ABOUT_ITS_TYPE.starts(text[end:]):
        yield from _stated_type(passage, field, stated["rest"])
    given = words.GIVEN_A_NUMBER.starts(text[end:])
    if given and not field.accepts(1) and words.EXAMPLE_FOLLOWS.search(text[:start]):
        yield _type_conflict(passage, field, given["number"], certain=len(given["number"]) < _PHONE_DIGITS)


def _stated_type(passage: Passage, field: Field, text: str) -> Iterator[Flaw]:
    own = {"number" if kind == "integer" else kind for kind in field.types}
    # A list's description speaks of its items, and 数字字符串 of a string's characters.
    of_characters = "string" in own and STRING.search(f"{field.description} {passage.text}")
    if not own or own & {"array", "object"} or of_characters or has_prohibition(passage.text):
        return
    for kind, said in _SAID_TYPES.items():
        if kind not in own and (found := said.search(text)):
            only_digits = own == {"string"} and words.DIGITS.search(found[0])
            yield _type_conflict(passage, field, found[0].strip(",.( )"), certain=not only_digits)


def _example_value(passage: Passage, field: Field, text: str) -> Iterator[Flaw]:
    found = words.SAID_EXAMPLE.search(text)
    if found and not {"array", "object"} & set(field.types):
        written = found["literal"]
        if not field.accepts(written if written.startswith('"') else json.loads(written.lower())):
            certain = bool(found["typed"] or (found["exact"] and len(written) < _PHONE_DIGITS))
            yield _type_conflict(passage, field, written, certain=certain)


def _type_conflict(at: Passage | Place, field: Field, found: object, *, certain: bool) -> Flaw:
    declared = "/".join(field.types)
    return TYPE_CONFLICT.at(at, field.api, certain=certain, name=field.name, declared=declared, found=found)


# Allowed values, sources and defaults


def _unlisted_values(mentions: Mentions, field: Field) -> Passage | None:
    """The sentence that restricts the parameter's values, if nothing gives them or says where to get them."""
    if field.values or any(key in field.schema for key in _OTHER_WAYS_TO_LIST):
        return None
    restricting = mentions.about(field, _restricts)
    if restricting is None or mentions.naming(field, _gives_values) or mentions.beside_another_api(field):
        return None
    # A list or a table under a heading such as 订单状态 may hold them.
    return None if mentions.heads_a_list(field, other_than=restricting.block.lead) else restricting


def _nothing_follows(documents: Documents, restricting: Passage) -> bool:
    """Whether nothing follows that could be the values, in a wording that no vocabulary has."""
    rest = words.RESTRICTED.split(restricting.context)[-1]
    after = documents.following.get(restricting.block)
    return not words.MAY_BE_VALUES.search(rest) and not (after and words.INTRODUCES_VALUES.search(after.context))


def _source_is_unstated(mentions: Mentions, field: Field) -> bool:
    """Only of an id, which the user cannot be expected to know."""
    return field.required and field.is_id and not field.values and not mentions.naming(field, _gives_a_source)


def _default_is_unstated(mentions: Mentions, field: Field) -> bool:
    name = set(name_words(field.name))
    if field.required or field.nested or field.conditional or "default" in field.schema or name & _HARMLESS_WORDS:
        return False
    matters = name & _SCOPE_WORDS or mentions.about(field, _allows_omitting)
    return bool(matters) and not mentions.about(field, _gives_a_consequence)


def _restricts(passage: Passage) -> object:
    return words.RESTRICTED.search(passage.text)


def _gives_values(passage: Passage) -> object:
    text = words.RESTRICTED.cut_from(passage.context, " ")
    return words.WHERE_TO_LOOK.search(text) or words.VALUES.search(text.replace(" | ", " "))


def _gives_a_source(passage: Passage) -> object:
    return words.SOURCE.search(passage.text)


def _allows_omitting(passage: Passage) -> object:
    return words.MAY_OMIT.search(passage.text)


def _gives_a_consequence(passage: Passage) -> object:
    return words.CONSEQUENCE.search(passage.block.context)
