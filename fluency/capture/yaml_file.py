"""YAML as people type it."""

import re
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.constructor import ConstructorError, SafeConstructor
from yaml.cyaml import CParser  # type: ignore[attr-defined]
from yaml.resolver import BaseResolver

from fluency.errors import UsageError
from fluency.files import read_text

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


def read_yaml(path: Path) -> Any:
    text = read_text(path, limit_mb=1)
    if found := _LOOK_ALIKE.search(text):
        line = text.count("\n", 0, found.end()) + 1
        raise UsageError("capture.yaml-punctuation", path=path, line=line, found=next(filter(None, found.groups())))
    try:
        return _Loader(text).get_single_data()
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise UsageError("capture.bad-yaml", path=path, line=mark.line + 1 if mark else 1, error=problem) from None
