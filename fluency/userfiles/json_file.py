"""JSON as people type it, with the line on which each value stands."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fluency.errors import UsageError
from fluency.files import read_text
from fluency.messages import Text
from fluency.userfiles.document import Document, Location

if TYPE_CHECKING:
    from tree_sitter import Node

TOO_DEEP = Text(
    "{path}, line {line}: the JSON is nested over {limit} levels deep.",
    "{path} 第 {line} 行：JSON 嵌套超过 {limit} 层。",
)
JSON_PUNCTUATION = Text(
    "{path}, line {line}, column {column}: not valid JSON. Type the plain ASCII character in place of {found!r}.",
    "{path} 第 {line} 行第 {column} 列：不是有效的 JSON，请把 {found!r} 改为半角字符。",
)
JSON_COMMENT = Text(
    "{path}, line {line}, column {column}: not valid JSON, which allows no comments.",
    "{path} 第 {line} 行第 {column} 列：不是有效的 JSON，JSON 不允许注释。",
)
BAD_JSON = Text(
    "{path}, line {line}, column {column}: not valid JSON: {error}.",
    "{path} 第 {line} 行第 {column} 列：不是有效的 JSON：{error}。",
)


_LOOK_ALIKES = "“”‘’，：【】｛｝［］\u3000\u00a0"
_MAX_DEPTH = 64


def read_json(path: Path, *, limit_mb: int = 2) -> Document:
    return parse_json(path, read_text(path, limit_mb=limit_mb))


def parse_json(path: Path, text: str) -> Document:
    """For a text that was read some other way, such as from an archive. `path` names it in errors."""
    try:
        document = json_document(path, text)
    except json.JSONDecodeError as error:
        where = {"path": path, "line": error.lineno, "column": error.colno}
        found = text[error.pos : error.pos + 1]
        if found and found in _LOOK_ALIKES:
            raise UsageError(JSON_PUNCTUATION(found=found, **where)) from None
        if found == "/":
            raise UsageError(JSON_COMMENT(**where)) from None
        raise UsageError(BAD_JSON(error=error.msg, **where)) from None
    except RecursionError:
        raise UsageError(TOO_DEEP(path=path, line=1, limit=_MAX_DEPTH)) from None
    except ValueError as error:
        raise UsageError(BAD_JSON(path=path, line=1, column=1, error=error)) from None
    # Such a depth would exhaust the stack of whatever walks the data later.
    if _is_too_deep(document.data):
        line = next(line for location, line in _values(text) if len(location) >= _MAX_DEPTH)
        raise UsageError(TOO_DEEP(path=path, line=line, limit=_MAX_DEPTH))
    return document


def json_document(path: Path, text: str) -> Document:
    # Lines are found only when an error or a finding needs one.
    lines = cache(lambda: dict(_values(text)))
    return Document(path, text, json.loads(text), lambda location: lines().get(location))


def repeated_keys(document: Document) -> list[Location]:
    """Keys that stand twice in one object. JSON keeps the last, and drops the others without a word."""
    repeats: list[bool] = []
    json.loads(document.text, object_pairs_hook=lambda pairs: repeats.append(len(dict(pairs)) < len(pairs)))
    if not any(repeats):
        return []
    seen: set[Location] = set()
    found: dict[Location, None] = {}
    for location, _ in _values(document.text):
        # What lies inside a repeated value is repeated only because that value is.
        if location in seen and not any(location[:length] in found for length in range(len(location))):
            found[location] = None
        seen.add(location)
    return list(found)


def _is_too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(_MAX_DEPTH):
        holders = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [inner for holder in holders for inner in holder if isinstance(inner, dict | list)]
    return bool(level)


def _values(text: str) -> Iterator[tuple[Location, int]]:
    """Yield each value's location and line, in the file's order. `json` itself keeps no positions."""
    import tree_sitter_json
    from tree_sitter import Language, Parser

    root = Parser(Language(tree_sitter_json.language())).parse(text.encode(errors="replace")).root_node
    waiting: list[tuple[Location, Node]] = [((), top) for top in root.named_children]
    while waiting:
        location, node = waiting.pop()
        yield location, node.start_point[0] + 1
        if node.type == "array":
            waiting += reversed([((*location, index), each) for index, each in enumerate(node.named_children)])
        elif node.type == "object":
            pairs = (pair.named_children for pair in reversed(node.named_children) if not pair.has_error)
            waiting += [((*location, json.loads(key.text or "")), value) for key, value in pairs]
