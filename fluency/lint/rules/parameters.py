"""Rule 3, 参数声明清晰: required or not, source, type, the effect of leaving it out, and allowed values."""

import json
import re
from collections.abc import Iterator

from fluency.lint.documents import Documents
from fluency.lint.examples import UNKNOWN, examples, table_rows
from fluency.lint.flaws import Flaw, FlawKind, Quoted
from fluency.lint.language import is_forbidden, name_words
from fluency.lint.mentions import Mention
from fluency.lint.passages import Passage
from fluency.lint.requirements import demanded, is_conditional, unbracketed, words
from fluency.lint.schemas import TYPES, Field, type_named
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

_OTHER_WAYS_TO_LIST = ("oneOf", "anyOf", "$ref", "pattern", "examples", "minimum", "format")
# A phone number is written without quotes even by those who know that it is a string.
_PHONE_DIGITS = 11
_MAX_VALUE_SHOWN = 60
# After an `exact` word a value is meant as it is written. After 如 or "such as", people leave quotes out.
_EXAMPLE = re.compile(
    r"""(?: (?P<exact>示例值?|样例|例子|\bexample(?:\ value)?) | 例如|比如|如|\be\.g\.|such\ as|\blike ) [ ,:为是]*
        (?P<typed>数字|数值|整数|the\ (?:number|integer))? \ ? (?:\w+:\ ?)?
        (?P<literal>-?[1-9]\d*(?:\.\d+)? | true | false | "[ -!#-~]+")
        (?=$|\.$|[,) ]) (?!\ ?[a-z\u4e00-\u9fff])  # A unit may follow a number, and then it is no example.
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_VALUES = re.compile(
    r"""  \S\ ?[/|、]\ ?\S              # 待取/已取
        | \w,\ \w | \w\ (?:or|或)\ \w  # new, open or done
        | \d\ ?[-~至到]\ ?\d           # 1-5
        | ["'「].+["'」]               # a quotation
        | \w\ ?=                      # 1 = 男
        | [:(].{1,12}[,或] | :$        # what follows a colon
    """,
    re.VERBOSE | re.ASCII,
)


def check(documents: Documents) -> Iterator[Flaw]:
    required = list(_requirements(documents))
    yield from required
    yield from _types(documents)
    # What a call without it does is no question, if the text allows no such call.
    said_required = {(flaw.api, flaw.values["name"]) for flaw in required}
    for field in documents.all_parameters:
        yield from _unlisted_values(documents, field)
        if _source_is_unstated(documents, field):
            yield MISSING_SOURCE.at(documents.excerpt(field), field.api, certain=False, name=field.name)
        if (field.api, field.name) not in said_required and _default_is_unstated(documents, field):
            yield UNSTATED_DEFAULT.at(documents.excerpt(field), field.api, certain=False, name=field.name)


def _mentions(documents: Documents) -> Iterator[tuple[Passage, Mention]]:
    """A name with a cell to itself is a parameter table's. One parameter's description gives only cases of another."""
    for passage in documents.passages:
        block = passage.block
        cells = [cell for title, cell in block.cells.items() if not words.required_ones.is_all_of(title)]
        for mention in documents.mentions.of(passage) if block.kind != "output" else ():
            written = passage.text[mention.start : mention.end]
            if written not in cells and block.parameter in (None, written):
                yield passage, mention


def _requirements(documents: Documents) -> Iterator[Flaw]:
    for passage, mention in _mentions(documents):
        field, after = mention.fields[0], unbracketed(passage.text[mention.list_end :])
        if any(each.conditional or each.required != field.required for each in mention.fields):
            continue
        if field.required:
            # In SKILL.md, leave to omit it is rule 7's.
            optional = words.said_optional.starts(after) or (passage.block.api and words.may_omit.starts(after))
            if optional and not is_conditional(passage.text[: mention.list_start]):
                yield SAID_OPTIONAL.at(passage, field.api, certain=not field.nested, name=field.name)
        elif (sure := demanded(passage, mention, of_one_api=len(documents.subjects(passage)) == 1)) is not None:
            yield SAID_REQUIRED.at(passage, field.api, certain=sure and not field.nested, name=field.name)
    for field in documents.all_parameters:
        for passage in documents.descriptions[field].passages if not field.conditional else ():
            yield from _requirement_in_description(passage, field)
    for row in table_rows(documents):
        if row.field and row.required and not row.field.required and not row.field.conditional:
            yield SAID_REQUIRED.at(row, row.api, certain=True, name=row.name)


def _requirement_in_description(passage: Passage, field: Field) -> Iterator[Flaw]:
    text, whole = unbracketed(passage.text), unbracketed(field.description)
    if field.required:
        if words.itself_optional.search(text) and not words.itself_required.search(whole):
            yield SAID_OPTIONAL.at(passage, field.api, certain=True, name=field.name)
    elif words.itself_required.search(text) and not is_conditional(text):
        also_optional = words.may_omit.search(whole) or words.itself_optional.search(whole)
        yield SAID_REQUIRED.at(passage, field.api, certain=not also_optional, name=field.name)
    elif (lacking := words.is_lacking.starts(text)) and words.is_refused.starts(text[lacking.end() :]):
        yield SAID_REQUIRED.at(passage, field.api, certain=False, name=field.name)


def _types(documents: Documents) -> Iterator[Flaw]:
    for passage, (start, end, fields, *_) in _mentions(documents):
        text, field = passage.text, fields[0]
        of_an_output = words.output.search(f"{passage.block.lead} {text[:start]}")
        if len({each.types for each in fields}) == 1 and not of_an_output:
            after = text[end:].lstrip(" 的参数字段(,:")
            example = _EXAMPLE.match(after) or next(
                (each for each in _EXAMPLE.finditer(text) if start in range(*each.span())), None
            )
            if not is_forbidden(text, start, passage.block.lead):
                yield from _said_type(
                    passage, field, after.partition(",")[0] if text[start:end] == field.name else "", example
                )
    for field in documents.all_parameters:
        for passage in documents.descriptions[field].passages:
            yield from _said_type(passage, field, passage.text, _EXAMPLE.search(passage.text))
        for key in ("default", "example", "examples", "enum", "const"):
            given = field.schema.get(key)
            values = given if isinstance(given, list) and key in ("examples", "enum") else [given]
            if wrong := [value for value in values if value is not None and not field.accepts(value)]:
                found = json.dumps(wrong[0], ensure_ascii=False)[:_MAX_VALUE_SHOWN]
                # An array's enum is often meant for its items.
                yield _type_conflict(documents.excerpt(field, key), field, found, certain="array" not in field.types)
    for call in examples(documents):
        for field in documents.parameters[call.api]:
            value = call.arguments.get(field.name, UNKNOWN)
            if not field.nested and value is not UNKNOWN and not field.accepts(value):
                yield _type_conflict(call, field, json.dumps(value), certain=True)


def _said_type(passage: Passage, field: Field, text: str, example: re.Match[str] | None) -> Iterator[Flaw]:
    """Holds a type that the text names, and a value that it gives as an example, against the schema."""
    own = set(map(type_named, field.types))
    # A list's description speaks of its items, and 数字字符串 of a string's characters.
    if not own or own & {"array", "object"} or ("string" in own and words.string.search(f"{field.description} {text}")):
        return
    if example and not field.accepts(json.loads((written := example["literal"]).lower())):
        certain = example["typed"] or (example["exact"] and len(written) < _PHONE_DIGITS)
        yield _type_conflict(passage, field, written, certain=certain)
    for kind in (kind for kind in TYPES[:-1] if kind not in own):
        for found in words[kind].find_all(text):
            before, after = text[: found.start()], text[found.end() :]
            as_a_type = after.lstrip().startswith(("类型", "型")) or (before[-1:], after[:1]) == ("(", ")")
            stated = words.states_a_type.ends(before) and words.ends_a_type.starts(after)
            if (as_a_type or stated) and not words.prohibition.search(passage.text):
                # 须为数字 may speak of a string's characters, as 数字类型 cannot.
                yield _type_conflict(passage, field, found[0], certain=found[0] != "数字" or "型" in text)


def _type_conflict(at: Quoted, field: Field, found: object, *, certain: object) -> Flaw:
    declared = "/".join(field.types)
    return TYPE_CONFLICT.at(at, field.api, certain=certain, name=field.name, declared=declared, found=found)


def _unlisted_values(documents: Documents, field: Field) -> Iterator[Flaw]:
    """Finds a sentence that restricts the parameter's values, where nothing gives them or says where to get them."""
    mentions = documents.mentions
    if field.values or any(key in field.schema for key in _OTHER_WAYS_TO_LIST):
        return
    passage = mentions.about(field, _restricts)
    if not passage or mentions.naming(field, _gives_values) or mentions.has_a_source_of_values(field, passage):
        return
    # What follows may be the values, in a wording that no list has.
    ends = [found.end() for found in words.restricted.find_all(passage.context)]
    after = documents.following.get(passage.block)
    rest = passage.context[max(ends, default=0) :] + (after.context[:20] if after else "")
    yield UNLISTED_VALUES.at(passage, field.api, certain=not words.may_be_values.search(rest), name=field.name)


def _source_is_unstated(documents: Documents, field: Field) -> bool:
    """Only an id needs a source, since the user cannot be expected to know it."""
    needs_one = field.required and field.is_id and not field.values and field.name not in documents.around.output_names
    return needs_one and not documents.mentions.naming(field, _gives_a_source)


def _default_is_unstated(documents: Documents, field: Field) -> bool:
    name = " ".join(name_words(field.name))
    if field.required or field.nested or field.conditional or "default" in field.schema or words.harmless.search(name):
        return False
    matters = words.scope.search(name) or documents.mentions.about(field, _allows_omitting)
    return bool(matters) and not documents.mentions.about(field, _gives_a_consequence)


def _restricts(passage: Passage) -> object:
    return words.restricted.search(passage.text)


def _gives_values(passage: Passage) -> object:
    text = words.restricted.cut_from(passage.context)
    return words.where_to_look.search(text) or _VALUES.search(text.replace(" | ", " "))


def _gives_a_source(passage: Passage) -> object:
    return words.source.search(passage.text)


def _allows_omitting(passage: Passage) -> object:
    return words.may_omit.search(passage.text)


def _gives_a_consequence(passage: Passage) -> object:
    return words.consequence.search(passage.block.context)
