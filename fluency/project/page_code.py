"""Which keys of its query a page's script can read."""

import re
from pathlib import Path

from tree_sitter import Node

from fluency.project.javascript import FUNCTIONS, Reader, children, inside, key_of, part, text_of

_READS = ("member_expression", "subscript_expression", "pair_pattern", "shorthand_property_identifier_pattern")
# A page built with Component(), or with Vue, is given its query as properties.
_DECLARES_PROPERTIES = ("properties", "props")
_KEY_IN_A_STRING = re.compile(r"(\w+)=")


def keys_read(page: Path) -> frozenset[str] | None:
    """Returns every name that may be a key, or None if the script is absent, broken or passes its query on."""
    script = Reader().script(page)
    if script is None or script.root.has_error or not children(script.root):
        return None
    keys: set[str] = set()
    for node in inside(script.root):
        if node.type in _READS and text_of(part(node, "object")) != "this.data":
            keys.add(key_of(node))
        elif node.type == "arguments":
            keys.update(key_of(each) for each in children(node) if each.type == "string")
        elif node.type == "regex_pattern":
            keys.update(_KEY_IN_A_STRING.findall(text_of(node)))
        elif node.type == "pair" and key_of(node) in _DECLARES_PROPERTIES:
            keys.update(map(key_of, children(part(node, "value"))))
        elif node.type in ("pair", "method_definition") and key_of(node) == "onLoad" and _passes_query_on(node):
            return None
    return frozenset(keys)


def _passes_query_on(member: Node) -> bool:
    """Spots `this.setData(options)`, after which any file may read it."""
    on_load = part(member, "value")
    if on_load.type not in FUNCTIONS:
        return True
    parameters = on_load.child_by_field_name("parameters")
    first = children(parameters)[:1] if parameters else [part(on_load, "parameter")]
    names = [text_of(part(each, "pattern")) for each in first]
    for node in inside(part(on_load, "body")):
        if node.type in ("arguments", "spread_element") and any(text_of(each) in names for each in children(node)):
            caller = text_of(part(node.parent, "function")) if node.parent else ""
            if not caller.startswith(("console.", "JSON.stringify")):
                return True
    return False
