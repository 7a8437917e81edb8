"""Example calls and parameter tables in the documents, for the rules that hold them against the schemas."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from fluency.lint.documents import Documents
from fluency.lint.language import IDENTIFIER, fold, is_forbidden, words
from fluency.lint.passages import Block
from fluency.lint.schemas import Field
from fluency.lint.wordlists import Words
from fluency.values.places import Place

UNKNOWN = object()
"""This stands for an argument that is a variable or a placeholder, and no value."""

_MAX_EXAMPLE = 1000
# This many characters before an example, or at the end of the line above a table, say what it is.
_INTRODUCTION, _TABLE_INTRODUCTION = 80, 30

# Examples are written in any language, or in none, so only their brackets, commas and strings are parsed.
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_TOKEN = re.compile(
    rf"""{_STRING.pattern}
      | //[^\n]*               # a comment
      | [^"'(){{}}\[\],/]+     # plain text
      | .                      # a bracket, a comma or a lone quote
    """,
    re.DOTALL | re.VERBOSE,
)
_CALL_OR_OBJECT = re.compile(r"(?<![\w.])(?P<callee>[A-Za-z]\w*)`? ?[(（]|\{", re.ASCII)
_ARGUMENT = re.compile(r"""\s*["']?(?P<name>[A-Za-z_]\w*)\??["']?\s*(?:[:=：](?P<value>.*))?""", re.DOTALL | re.ASCII)
_NUMBER_OR_BOOLEAN = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,30})(?:\.[0-9]+)?")
# Inside quotes, these stand for a value and are none.
_PLACEHOLDER = re.compile(r"^(?:string|number|integer|boolean|x{2,}|\.{3})?$|[<>{}$|/]|[^\x00-\x7f]", re.IGNORECASE)
_PLAIN_PUNCTUATION = str.maketrans("（），“”", '(),""')


class Example(NamedTuple):
    api: str
    place: Place
    quote: str
    arguments: Mapping[str, object]
    called: bool
    """It has the API's name, and is no bare object."""
    complete: bool
    """It is written as a whole call, with a value for each argument and nothing elided."""


class Row(NamedTuple):
    api: str
    place: Place
    quote: str
    name: str
    field: Field | None
    type: str
    required: bool | None


def examples(documents: Documents) -> Iterator[Example]:
    """Yields calls such as `findBook({isbn: "…"})`, and bare objects that are given as one API's input."""
    takers = defaultdict(list)
    for field in documents.all_parameters:
        takers[field.name].append(field.api)
    for block in (*documents.blocks, *(each for each in documents.descriptions.values() if each.kind != "output")):
        yield from _examples_in(documents, block, takers)


def _examples_in(documents: Documents, block: Block, takers: Mapping[str, Sequence[str]]) -> Iterator[Example]:
    source, line, counted, end = block.source, block.line, 0, 0
    for found in _CALL_OR_OBJECT.finditer(source):
        start, callee = found.start(), found["callee"]
        if start < end or (callee and not documents.named([callee])):
            continue
        before = fold(source[max(0, start - _INTRODUCTION) : start].rpartition("\n")[2])
        parts, length = _split(source, found.end())
        end = found.end() + length
        if len(parts) == 1 and parts[0].strip().startswith("{"):
            parts, _ = _split(parts[0].strip(), 1)
        matches = [_ARGUMENT.fullmatch(part) for part in parts if part.strip()]
        if not any(match and match["value"] for match in matches) or is_forbidden(before, len(before), block.lead):
            continue
        arguments = {match["name"]: _value(match["value"]) for match in matches if match}
        apis = documents.named([callee]) if callee else _receivers(documents, block, before, arguments, takers)
        if len(apis) == 1:
            if block.in_markdown:
                line, counted = line + source.count("\n", counted, start), start
            complete = bool(callee) and "{" in source[found.end() : found.end() + 2] and all(matches)
            yield Example(apis[0], Place(block.file, line), source[start:end], arguments, bool(callee), complete)


def _receivers(
    documents: Documents,
    block: Block,
    before: str,
    arguments: Mapping[str, object],
    takers: Mapping[str, Sequence[str]],
) -> Sequence[str]:
    """Returns up to two APIs to which a bare object may be given, if the words before it say that it is an input."""
    context = before if words.input.search(before) or words.output.search(before) else block.lead
    # In a parameter's description, an object is that parameter's value.
    if not words.input.search(context) or words.output.search(context) or not block.passages or block.parameter:
        return []
    named = documents.named(IDENTIFIER.findall(before)) or documents.subjects(block.passages[0])
    if len(named) == 1:
        return named
    if len(documents.apis) == 1:
        return list(documents.apis)
    possible = named or min((takers.get(name, ()) for name in arguments), key=len)
    fitting = (api for api in possible if arguments.keys() <= {field.name for field in documents.parameters[api]})
    return list(dict.fromkeys(islice(fitting, 2)))


def _split(source: str, start: int) -> tuple[list[str], int]:
    """Returns the comma-separated parts up to the closing bracket, and the length that was read."""
    parts, depth = [""], 0
    text = source[start : start + _MAX_EXAMPLE].translate(_PLAIN_PUNCTUATION)
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0:
            return parts, token.end()
        if token[0] == "," and not depth:
            parts.append("")
        elif not token[0].startswith("//"):
            parts[-1] += token[0]
    return [], len(text)


def _value(written: str | None) -> object:
    text = (written or "").strip()
    if _STRING.fullmatch(text):
        return UNKNOWN if _PLACEHOLDER.search(text[1:-1]) else text[1:-1]
    if text[:1] in ("[", "{"):
        return [] if text[0] == "[" else {}
    return json.loads(text) if _NUMBER_OR_BOOLEAN.fullmatch(text) else UNKNOWN


def table_rows(documents: Documents) -> Iterator[Row]:
    for block in documents.blocks:
        name, title = _cell(block, words.name_column)
        required, _ = _cell(block, words.required_column)
        of_outputs = words.output.search(block.lead[-_TABLE_INTRODUCTION:])
        if not IDENTIFIER.fullmatch(name) or name in documents.apis or of_outputs:
            continue
        apis = _apis_of_row(documents, block)
        if len(apis) == 1 and (required or words.input.search(f"{title} {block.lead}")):
            field = next((each for each in documents.parameters[apis[0]] if each.name == name), None)
            stated = True if words.yes.is_all_of(required) else False if words.no.is_all_of(required) else None
            kind = _cell(block, words.type_column)[0].lower()
            yield Row(apis[0], block.place, block.source.strip(), name, field, kind, stated)


def _apis_of_row(documents: Documents, row: Block) -> Sequence[str]:
    """A row's remark may name another API, as a source. The row's own stands in its first cell, or above the table."""
    own = documents.named([next(iter(row.cells.values()))]) or documents.named_above(row)
    return own or (list(documents.apis) if len(documents.apis) == 1 else documents.subjects(row.passages[0]))


def _cell(block: Block, column: Words) -> tuple[str, str]:
    return next(((cell, title) for title, cell in block.cells.items() if column.is_all_of(title)), ("", ""))
