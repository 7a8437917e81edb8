"""Example calls and parameter tables in the documents, for the rules that hold them against the schemas."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fluency.lint.documents import Documents
from fluency.lint.flaws import Place
from fluency.lint.language import IDENTIFIER, NO, YES, fold, is_forbidden, pattern, vocabulary
from fluency.lint.passages import Block
from fluency.lint.schemas import Field

UNKNOWN = object()
"""An argument that is a variable or a placeholder, not a value."""

_MAX_EXAMPLE = 1000
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(rf"{_STRING}|//[^\n]*|[(){{}}\[\],]|[^\"'(){{}}\[\],/]+|.", re.S)
_OPENS = re.compile(r"(?<![\w.])([A-Za-z]\w*)`? ?[(（]|\{", re.ASCII)
_ARGUMENT = re.compile(r"""\s*["']?([A-Za-z_]\w*)\??["']?\s*(?:[:=：](.*))?""", re.S | re.ASCII)
_PLACEHOLDER = pattern(r"^(?:string|number|integer|boolean|x{2,}|\.{3}|…)$|[<>{}$|/]|[^\x00-\x7f]")
_INPUT = pattern(
    vocabulary(
        "入参|传参|参数|请求|传入|输入|调用|示例|例如", r"param\w*|arguments?|inputs?|request|call\w*|pass|examples?"
    )
)
_NOT_INPUT = pattern(
    vocabulary(
        "返回|出参|响应|输出|结果|数据库|集合|表结构|组件",
        r"returns?|response|outputs?|results?|database|collection|handoff|query string",
    )
)
_NAME_COLUMN = pattern(r"^(?:参数名?称?|入参|字段名?|名称|param(?:eter)?s?|arguments?|field|name)$")
_TYPE_COLUMN = pattern(r"^(?:(?:参数|数据)?类型|type)$")
_REQUIRED_COLUMN = pattern(r"^(?:是否)?必[填传需须选]|^(?:required|mandatory)\??$")


class Example(NamedTuple):
    api: str
    place: Place
    arguments: Mapping[str, object]
    called: bool
    """It has the API's name, and is no bare object."""
    complete: bool
    """It is written as a whole call, with a value for each argument and nothing elided."""


class Row(NamedTuple):
    """A line of a parameter table."""

    api: str
    place: Place
    name: str
    field: Field | None
    type: str | None
    required: bool | None


def examples(documents: Documents) -> Iterator[Example]:
    """Calls such as `findBook({isbn: "…"})`, and bare objects that are given as one API's input."""
    for block in (*documents.blocks, *(each for each in documents.descriptions.values() if each.kind != "output")):
        source, line, counted, end = block.source, block.line, 0, 0
        for found in _OPENS.finditer(source):
            if found.start() < end:
                continue
            before = fold(source[max(0, found.start() - 80) : found.start()].rpartition("\n")[2])
            apis = documents.named([found[1]]) if found[1] else _receiver(documents, block, before)
            if found[1] and not apis:
                continue
            parts, length = _split(source, found.end())
            end = found.end() + length
            if len(parts) == 1 and parts[0].strip().startswith("{"):
                parts, _ = _split(parts[0].strip(), 1)
            matches = [_ARGUMENT.fullmatch(part) for part in parts if part.strip()]
            arguments = {match[1]: _value(match[2]) for match in matches if match}
            if len(apis) > 1:
                apis = [api for api in apis if arguments.keys() <= {field.name for field in documents.parameters[api]}]
            valued = any(match and match[2] for match in matches)
            if len(apis) == 1 and valued and not is_forbidden(before, len(before), block.lead):
                if block.in_markdown:
                    line, counted = line + source.count("\n", counted, found.start()), found.start()
                complete = bool(found[1]) and "{" in source[found.end() : found.end() + 2] and all(matches)
                place = Place(block.path, line, source[found.start() : end])
                yield Example(apis[0], place, arguments, bool(found[1]), complete)


def _receiver(documents: Documents, block: Block, before: str) -> list[str]:
    """The APIs to which a bare object may be given, if the words before it say that it is an input."""
    context = before if _INPUT.search(before) or _NOT_INPUT.search(before) else block.lead
    # In a parameter's description, an object is that parameter's value.
    if not _INPUT.search(context) or _NOT_INPUT.search(context) or not block.passages or block.parameter:
        return []
    named = documents.named(IDENTIFIER.findall(before)) or documents.subjects(block.passages[0])
    return list(named or documents.apis)


def _split(source: str, start: int) -> tuple[list[str], int]:
    """The comma-separated parts up to the closing bracket, and the length that was read."""
    parts, depth = [""], 0
    text = source[start : start + _MAX_EXAMPLE].translate(str.maketrans("（），“”", '(),""'))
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
    if re.fullmatch(_STRING, text):
        return UNKNOWN if not text[1:-1] or _PLACEHOLDER.search(text[1:-1]) else text[1:-1]
    if text[:1] in ("[", "{"):
        return [] if text[0] == "[" else {}
    return json.loads(text) if re.fullmatch(r"true|false|-?(?:0|[1-9][0-9]{0,30})(?:\.[0-9]+)?", text) else UNKNOWN


def table_rows(documents: Documents) -> Iterator[Row]:
    for block in documents.blocks:
        name, title = _cell(block, _NAME_COLUMN)
        required, _ = _cell(block, _REQUIRED_COLUMN)
        if not IDENTIFIER.fullmatch(name) or name in documents.apis or _NOT_INPUT.search(block.lead[-30:]):
            continue
        subjects = documents.subjects(block.passages[0])
        # A row's remark may name another API, as a source. The table's own API stands above it.
        above = next(
            filter(None, (documents.named(IDENTIFIER.findall(t)) for t in (block.lead, *block.headings[::-1]))), []
        )
        first = documents.named([next(iter(block.cells.values()))])
        apis = first or above or (list(documents.apis) if len(documents.apis) == 1 else subjects)
        if len(apis) == 1 and (required or _INPUT.search(f"{title} {block.lead}")):
            field = next((each for each in documents.parameters[apis[0]] if each.name == name), None)
            needed = True if YES.search(required) else False if NO.search(required) else None
            place = Place(block.path, block.line, block.source.strip())
            yield Row(apis[0], place, name, field, _cell(block, _TYPE_COLUMN)[0].lower() or None, needed)


def _cell(block: Block, column: re.Pattern[str]) -> tuple[str, str]:
    return next(((cell, title) for title, cell in block.cells.items() if column.search(title)), ("", ""))
