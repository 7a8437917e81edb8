"""YAML as people type it."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeGuard

import yaml
from yaml.composer import Composer
from yaml.constructor import ConstructorError, SafeConstructor
from yaml.cyaml import CParser  # type: ignore[attr-defined]
from yaml.resolver import BaseResolver

from fluency.errors import UsageError
from fluency.files import read_text
from fluency.messages import Text
from fluency.userfiles.document import Document, Location

YAML_PUNCTUATION = Text(
    "{path}, line {line}: type the plain ASCII character in place of {found!r}.",
    "{path} 第 {line} 行：请把 {found!r} 改为半角字符。",
)
BAD_YAML = Text(
    "{path}, line {line}: not valid YAML: {error}. Indent with spaces, and quote a value with : # [ or a comma.",
    "{path} 第 {line} 行：不是有效的 YAML：{error}。请用空格缩进；含有 : # [ 或逗号的值须加引号。",
)
TOO_MANY_VALUES = Text(
    "{path} holds over {limit} values once its aliases are expanded.", "{path} 展开别名后超过 {limit} 个值。"
)

_MAX_VALUES = 1_000_000
_JSON_TAG = "!json"
_JSON_LITERAL = re.compile(r"true|false|True|False|-?(0|[1-9]\d*)(\.\d+(e[-+]\d\d)?)?", re.ASCII)
# What a Chinese input method or a web page leaves in place of YAML's own punctuation. Inside a value it is text.
_LOOK_ALIKE = re.compile(
    r"""(?:^[ -]* | [{,][ ]*) [a-z_]+ (?: [ ]?(：) | :([\u3000\u00a0]) )   # after a field's name
      | ^[ -]* ([\u3000\u00a0]) (?=.*:)                                   # in the indentation
      | ^[ -]* \{ .* (，) [ ]* [a-z_]+ :[ ]                               # between two fields
    """,
    re.MULTILINE | re.VERBOSE,
)


class _Loader(Composer, CParser, SafeConstructor, BaseResolver):
    """Keeps `007` and `no` as they were typed. libyaml's parser takes a `?` in a URL, and Python's nests safely."""

    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        Composer.__init__(self)
        SafeConstructor.__init__(self)
        BaseResolver.__init__(self)

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """Refuses a repeated key: a turn typed without its dash would silently replace the one before."""
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                raise ConstructorError(problem=f"{key.value} is repeated", problem_mark=key.start_mark)
            seen.add(key.value if isinstance(key, yaml.ScalarNode) else None)
        return node


_Loader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile("^(~|null)$"), ["~", "n"])
_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile("^<<$"), ["<"])
_Loader.add_constructor(_JSON_TAG, lambda _, node: json.loads(node.value.lower()))


def read_yaml(path: Path, *, data_keys: Collection[str] = ()) -> Document:
    """Values are text as typed, but under `data_keys`, where unquoted numbers and booleans are JSON's."""
    text = read_text(path, limit_mb=1)
    if found := _look_alike(text):
        line = text.count("\n", 0, found.end()) + 1
        raise UsageError(YAML_PUNCTUATION(path=path, line=line, found=next(filter(None, found.groups()))))
    try:
        loader = _Loader(text)
        top = loader.get_single_node()
        for count, (node, is_data) in enumerate(_values(top, data_keys)):
            if count > _MAX_VALUES:
                raise UsageError(TOO_MANY_VALUES(path=path, limit=_MAX_VALUES))
            if is_data and _is_json_literal(node):
                node.tag = _JSON_TAG
        return Document(path, text, top and loader.construct_document(top), partial(_find_line, top))
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise UsageError(BAD_YAML(path=path, line=mark.line + 1 if mark else 1, error=problem)) from None


def _look_alike(text: str) -> re.Match[str] | None:
    """Find the first that is not in quotes or a block of text. A mistake further on is the parser's to name."""
    if not _LOOK_ALIKE.search(text):
        return None
    masked = list(text)
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text, yaml.CBaseLoader):
            if isinstance(token, yaml.ScalarToken) and token.style:
                span = slice(token.start_mark.index, token.end_mark.index)
                masked[span] = re.sub(".", "?", text[span])
    return _LOOK_ALIKE.search("".join(masked))


def _values(
    node: yaml.Node | None, data_keys: Collection[str], is_data: bool = False
) -> Iterator[tuple[yaml.Node | None, bool]]:
    """Yield every value, with aliases expanded, and whether it lies under one of `data_keys`."""
    yield node, is_data
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from _values(value, data_keys, is_data or (key.id == "scalar" and key.value in data_keys))
    elif isinstance(node, yaml.SequenceNode):
        for value in node.value:
            yield from _values(value, data_keys, is_data)


def _is_json_literal(node: yaml.Node | None) -> TypeGuard[yaml.ScalarNode]:
    return isinstance(node, yaml.ScalarNode) and not node.style and _JSON_LITERAL.fullmatch(node.value) is not None


def _find_line(node: yaml.Node | None, location: Location) -> int | None:
    for part in location:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == part), None)
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
        else:
            return None
    return node.start_mark.line + 1 if node else None
