"""Reads a skill's index.js and the handlers that it registers."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import parse_qsl

from fluency.project.code import Handoff, SkillCode
from fluency.project.javascript import (
    FUNCTIONS,
    UNKNOWN_TEXT,
    Expression,
    Reader,
    Script,
    children,
    inside,
    key_of,
    part,
    text_of,
)
from fluency.values.routes import route_of

# WeChat's validator looks for an API's own file in these.
API_FOLDERS = ("apis", "tools", "tools/services")
# A handler may leave its result to a helper, and that to another.
_MAX_CALLS_DEEP = 3
_MEMBERS = ("pair", "shorthand_property_identifier", "method_definition")

Query = dict[str, str | None]
Registration = tuple[str | None, Expression, Expression]
"""It holds the name, unless it is computed; where it stands; and the handler."""


def read_code(folder: Path, apis: Iterable[str]) -> SkillCode:
    reader = Reader()
    entry = reader.script(folder / "index")
    scripts = _with_imports(reader, entry) if entry else []
    found = [each for script in scripts for each in _register_calls(reader, script)]
    found = found or (list(_exported(reader, entry)) if entry else [])
    handlers = {name: handler for name, _, handler in found if name}
    handoffs = {}
    for api in apis:
        functions = reader.functions(handlers[api]) if api in handlers else []
        handoffs[api] = tuple(_handoffs(reader, functions or _own_file(reader, folder, api)))
    # An entry that registers nothing in plain sight may leave that to a framework.
    plain = bool(found) or bool(entry and not children(entry.root))
    return SkillCode(
        entry=entry.path if entry else None,
        registered={name: (at.script.path, at.line) for name, at, _ in found if name},
        complete=plain and all(name for name, _, _ in found) and not any(each.root.has_error for each in scripts),
        handoffs=handoffs,
    )


def _with_imports(reader: Reader, entry: Script) -> list[Script]:
    """Returns the entry, and the files that it loads, to which it may leave the registering."""
    sources = [part(node, "source") for node in children(entry.root) if node.type == "import_statement"]
    sources += [each.node for call in _calls(entry.whole, "require") for each in call.passed()]
    return list(dict.fromkeys([entry, *filter(None, (reader.imported(entry.whole.at(node)) for node in sources))]))


def _calls(within: Expression, name: str | None = None) -> Iterator[Expression]:
    for node in inside(within.node):
        if node.type == "call_expression" and name in (None, key_of(part(node, "function"))):
            yield within.at(node)


def _register_calls(reader: Reader, script: Script) -> Iterator[Registration]:
    for call in _calls(script.whole, "registerAPI"):
        if passed := call.passed():
            names = [text for value in reader.values(passed[0]) for text in reader.texts(value)]
            yield names[0] if len(names) == 1 and UNKNOWN_TEXT not in names[0] else None, call, passed[-1]


def _exported(reader: Reader, entry: Script) -> Iterator[Registration]:
    """Reads the form `module.exports = { findBooks }`."""
    for name, node in entry.exports.items():
        exported = entry.whole.at(node)
        if name != "default":
            # A compiler's own mark is no API.
            yield from [(name, exported, exported)] if name != "__esModule" else []
            continue
        for value in reader.values(exported):
            for member in children(value.node) if value.node.type == "object" else [value.node]:
                plain = member.type in _MEMBERS and part(member, "key").type != "computed_property_name"
                yield key_of(member) if plain else None, value.at(member), value.at(part(member, "value"))


def _own_file(reader: Reader, folder: Path, api: str) -> list[Expression]:
    scripts = (reader.script(folder / name / api) for name in API_FOLDERS if api.isidentifier())
    return [script.whole for script in scripts if script][:1]


def _handoffs(reader: Reader, handlers: list[Expression]) -> Iterator[Handoff]:
    for written in (each for handler in handlers for each in _written_handoffs(reader, handler, ())):
        for value in reader.values(written):
            # A handoff may be a function, which the platform calls later.
            for result in reader.results(value) if value.node.type in FUNCTIONS else [value]:
                yield _handoff(reader, result, written)


def _written_handoffs(reader: Reader, function: Expression, callers: tuple[int, ...]) -> Iterator[Expression]:
    """Yields what a function, or one that it calls, gives as a `handoff`."""
    for node in inside(function.node):
        if node.type in _MEMBERS and key_of(node) == "handoff":
            yield function.at(part(node, "value"))
        elif node.type == "assignment_expression" and key_of(node).endswith(".handoff"):
            yield function.at(part(node, "right"))
    for call in _calls(function) if len(callers) < _MAX_CALLS_DEEP else ():
        for called in reader.functions(call.part("function")):
            if called.node.id not in (*callers, function.node.id):
                yield from _written_handoffs(reader, called.called_with(call.passed()), (*callers, function.node.id))


def _handoff(reader: Reader, value: Expression, written: Expression) -> Handoff:
    if value.node.type != "object":
        return Handoff(written.script.path, written.line, may_name_page=True, pages=(), query=None)
    paths = [text for each in reader.member(value, "path") for text in reader.texts(each) if text]
    routes = [route_of(path) for path in paths if UNKNOWN_TEXT not in path.partition("?")[0]]
    queries = [_query(reader, each) for each in reader.member(value, "query")]
    queries += [_query_in(path.partition("?")[2]) for path in paths]
    return Handoff(value.script.path, value.line, bool(paths), tuple(dict.fromkeys(routes)), _merged(queries))


def _query(reader: Reader, value: Expression) -> Query | None:
    if value.node.type == "object":
        members = children(value.node)
        if any(each.type not in _MEMBERS or part(each, "key").type == "computed_property_name" for each in members):
            return None
        return {key_of(each): _constant(reader, value.at(part(each, "value"))) for each in members}
    if value.node.type in ("call_expression", "new_expression"):
        # This reads `qs.stringify({ id })` and `new URLSearchParams({ id }).toString()`.
        source = value.part("function").part("object") if not value.passed() else value.passed()[0]
        return _query(reader, source) if source.node != value.node else None
    return _merged([_query_in(text) for text in reader.texts(value)])


def _constant(reader: Reader, expression: Expression) -> str | None:
    if expression.node.type == "number":
        return text_of(expression.node)
    texts = reader.texts(expression)
    return texts[0] if len(texts) == 1 and UNKNOWN_TEXT not in texts[0] else None


def _query_in(text: str) -> Query | None:
    pairs = parse_qsl(text.lstrip("?"), keep_blank_values=True)
    query = {key: None if UNKNOWN_TEXT in value else value for key, value in pairs if UNKNOWN_TEXT not in key}
    return query if query or not pairs else None


def _merged(queries: list[Query | None]) -> Query | None:
    """Keeps the keys of every branch that could be read. A value is constant only if the branches agree on it."""
    merged: Query = {}
    for key, value in (pair for query in queries if query for pair in query.items()):
        merged[key] = value if merged.get(key, value) == value else None
    return merged if merged or None not in queries else None
