"""TOML as people type it."""

import re
import tomllib
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.files import read_text
from fluency.messages import Text
from fluency.userfiles.document import Document, Location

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
# Each try parses the file again.
MAX_LINES_TRIED = 50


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
    """tomllib keeps no positions. So this is the first line with the key's name by which the value exists."""
    name = next((part for part in reversed(location) if isinstance(part, str)), "")
    lines = text.split("\n")
    for number in islice((number for number, line in enumerate(lines, 1) if name in line), MAX_LINES_TRIED):
        with suppress(ValueError, LookupError, TypeError):
            value: Any = tomllib.loads("\n".join(lines[:number]))
            for part in location:
                value = value[part]
            return number
    return None
