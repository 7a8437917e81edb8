"""TOML as people type it."""

import re
import tomllib
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from fluency.errors import UsageError
from fluency.files import read_text
from fluency.messages import Text
from fluency.userfiles.document import Document, Location

if TYPE_CHECKING:
    from tree_sitter import Node

BAD_TOML = Text("{path} is not valid TOML: {error}.", "{path} 不是有效的 TOML：{error}。")
BAD_TOML_PUNCTUATION = Text(
    "{path} is not valid TOML: {error}. That line has {found!r}; type the plain ASCII character instead.",
    "{path} 不是有效的 TOML：{error}。该行含有 {found!r}，请改用半角字符。",
)
TOO_DEEP = Text(
    "{path}, line {line}: a key has over {limit} dotted parts.", "{path} 第 {line} 行：键名超过 {limit} 级。"
)

# What a Chinese input method or a word processor types in place of TOML's own punctuation.
LOOK_ALIKES = re.compile("[＝“”‘’，：【】［］\u3000\u00a0０-９]")
# tomllib's memory grows with the square of a key's parts. Our own keys have three at most.
MAX_KEY_PARTS = 32
_KEY_PART = r"""(?<![\w-])[\w-]++ | "(?:[^"\\\n]|\\.){0,256}+" | '[^'\n]{0,256}+'"""
_LONG_KEY = re.compile(rf"(?: (?:{_KEY_PART}) [ \t]*+ \. [ \t]*+ ){{{MAX_KEY_PARTS}}}", re.VERBOSE | re.ASCII)


def read_toml(path: Path) -> Document:
    text = read_text(path, limit_mb=1)
    if long_key := _LONG_KEY.search(text):
        raise UsageError(TOO_DEEP(path=path, line=text.count("\n", 0, long_key.start()) + 1, limit=MAX_KEY_PARTS))
    try:
        return Document(path, text, tomllib.loads(text), partial(_find_line, text))
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+), column (\d+)", str(error))
        if at and (found := LOOK_ALIKES.search(text.split("\n")[int(at[1]) - 1], int(at[2]) - 1)):
            raise UsageError(BAD_TOML_PUNCTUATION(path=path, error=error, found=found[0])) from None
        raise UsageError(BAD_TOML(path=path, error=error)) from None


def _find_line(text: str, location: Location) -> int | None:
    """Find the line with a second parser, since tomllib keeps no positions."""
    import tree_sitter_toml
    from tree_sitter import Language, Parser

    root = Parser(Language(tree_sitter_toml.language())).parse(text.encode()).root_node
    repeats: Counter[Location] = Counter()
    for table in root.named_children:
        at = _key(table)
        if table.type == "table_array_element":
            repeats[at] += 1
            at = (*at, repeats[at] - 1)
        pairs = [((*at, *_key(pair)), pair) for pair in table.named_children if pair.type == "pair"]
        for found, node in ((at, table), *pairs):
            if found[: len(location)] == location:
                return node.start_point[0] + 1
    return None


def _key(node: "Node") -> Location:
    """Give the parts of the key with which a table or a pair begins. Our own keys hold no dots."""
    written = node.named_children[0].text if node.named_children else None
    return tuple(part.strip(" \t\"'") for part in (written or b"").decode().split("."))
