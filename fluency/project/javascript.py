"""What a JavaScript or TypeScript expression can be, found without running it.

Names are followed through variables, calls and the project's own modules. Whatever cannot be followed comes back as
itself, so that a caller can tell "unknown" from "absent", which is an empty list.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from fluency.errors import UsageError
from fluency.files import read_text

SUFFIXES = (".js", ".ts")
FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
NAMES = ("identifier", "shorthand_property_identifier")
UNKNOWN_TEXT = "\0"
"""This stands in a string for a part that is only known at run time."""

# This is WeChat's limit on a whole package.
_MAX_MB = 2
# Real handlers take a few dozen steps. The limits end a cycle, or a bundle, quickly.
_MAX_DEPTH, _MAX_STEPS, _MAX_TEXTS = 60, 5000, 32
_WRAPPERS = ("parenthesized_expression", "await_expression", "as_expression", "satisfies_expression")
_DEFAULT = "default"

T = TypeVar("T")


@cache
def _parser() -> Parser:
    # TypeScript's grammar reads JavaScript too.
    return Parser(Language(tree_sitter_typescript.language_typescript()))


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def part(node: Node, name: str) -> Node:
    """Returns the child in that role or, in broken code, the node itself."""
    return node.child_by_field_name(name) or node


def key_of(member: Node) -> str:
    """Returns the name of an object's member, or of the property that an expression reads."""
    named = map(member.child_by_field_name, ("key", "name", "property", "index", "left"))
    return text_of(next(filter(None, named), member)).strip("'\"`")


def inside(node: Node, *, functions: bool = True) -> Iterator[Node]:
    """Yields the node's descendants in the order of the text, with or without those of the functions that it holds."""
    waiting = node.named_children[::-1]
    while waiting:
        yield (found := waiting.pop())
        if functions or found.type not in FUNCTIONS:
            waiting += found.named_children[::-1]


def children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


@dataclass(frozen=True, eq=False)
class Script:
    path: Path
    root: Node
    _scopes: dict[int, Mapping[str, list[Node]]] = field(default_factory=dict)

    @property
    def whole(self) -> "Expression":
        return Expression(self, self.root)

    def bindings(self, scope: Node) -> Mapping[str, list[Node]]:
        """Returns, by name, the nodes that declare or set a variable of a function or of the file."""
        if scope.id not in self._scopes:
            found = defaultdict(list)
            # The parameter of `x => …` has no brackets round it.
            if lone := scope.child_by_field_name("parameter"):
                found[text_of(lone)].append(lone)
            for node in inside(scope, functions=False):
                for name in _names_bound_by(node):
                    found[name].append(node)
            self._scopes[scope.id] = found
        return self._scopes[scope.id]

    @cached_property
    def exports(self) -> Mapping[str, Node]:
        found = {}
        for node in inside(self.root, functions=False):
            if node.type == "assignment_expression":
                target = text_of(part(node, "left")).removeprefix("module.").split(".")
                if target[0] == "exports":
                    found[target[1] if target[1:] else _DEFAULT] = part(node, "right")
            elif node.type == "export_specifier":
                found[text_of(node.child_by_field_name("alias") or part(node, "name"))] = part(node, "name")
            elif node.type == "export_statement" and any(child.type == _DEFAULT for child in node.children):
                found[_DEFAULT] = children(node)[-1]
            elif node.type == "export_statement" and (declared := node.child_by_field_name("declaration")):
                for each in [declared] if declared.type in FUNCTIONS else children(declared):
                    found[key_of(each)] = part(each, "name")
        return found


def _names_bound_by(node: Node) -> list[str]:
    if node.type in ("variable_declarator", "function_declaration", "required_parameter", "optional_parameter"):
        target = node.child_by_field_name("pattern") or part(node, "name")
        members = children(target) if target.type == "object_pattern" else [target]
        return [_local_name(member) for member in members]
    if node.type in ("assignment_expression", "augmented_assignment_expression"):
        # Setting `query.id` changes `query`.
        return [text_of(part(part(node, "left"), "object"))]
    if node.type == "import_specifier":
        return [text_of(node.child_by_field_name("alias") or part(node, "name"))]
    if node.type in ("import_clause", "namespace_import"):
        return [text_of(child) for child in children(node) if child.type == "identifier"]
    return []


def _local_name(member: Node) -> str:
    """Returns `b` of `{a: b}`, and `a` of `{a}` or `{a = 1}`."""
    return text_of(part(member, "value")) if member.type == "pair_pattern" else key_of(member)


@dataclass(frozen=True, eq=False)
class Expression:
    script: Script
    node: Node
    arguments: Mapping[int, Sequence["Expression"]] = field(default_factory=dict)
    """The functions round it were called with these. The keys are their nodes' ids."""

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    def at(self, node: Node) -> "Expression":
        return replace(self, node=node)

    def part(self, name: str) -> "Expression":
        return self.at(part(self.node, name))

    def passed(self) -> list["Expression"]:
        """Returns a call's arguments."""
        return [self.at(node) for node in children(part(self.node, "arguments"))]

    def called_with(self, arguments: Sequence["Expression"]) -> "Expression":
        return replace(self, arguments={**self.arguments, self.node.id: arguments})


class Reader:
    """Follows expressions through files, each of which it parses once."""

    def __init__(self) -> None:
        self._scripts: dict[Path, Script | None] = {}
        self._depth = self._steps = 0

    def script(self, module: Path) -> Script | None:
        """Returns the file that `require` would load, if there is one that can be read."""
        name = os.path.normpath(module)
        stems = (name.removesuffix(".js"), f"{name}/index")
        path = next(filter(os.path.isfile, (stem + suffix for stem in stems for suffix in SUFFIXES)), None)
        if path and Path(path) not in self._scripts:
            self._scripts[Path(path)] = _parse(Path(path))
        return self._scripts[Path(path)] if path else None

    def imported(self, source: Expression) -> Script | None:
        """Returns the project's own file that the string in an `import` or a `require` names."""
        name = key_of(source.node) if source.node.type == "string" else ""
        return self.script(source.script.path.parent / name) if name.startswith(".") else None

    def values(self, expression: Expression) -> list[Expression]:
        """Returns all that it can come to: literals, objects, functions, files, or what could not be followed."""
        return self._within_limits(lambda: self._values(expression), [expression])

    def member(self, holder: Expression, key: str) -> list[Expression]:
        """Returns the values of one property of an object, or of one export of a file."""
        return self._within_limits(lambda: self._member(holder, key), [])

    def texts(self, value: Expression) -> list[str]:
        """Returns the strings that one of `values` can be, with `UNKNOWN_TEXT` for each unknown part."""
        return self._within_limits(lambda: self._texts(value), [UNKNOWN_TEXT])

    def functions(self, expression: Expression) -> list[Expression]:
        """Returns the functions that it can be. A file stands for what it exports."""
        found = self.values(expression)
        exported = [value for each in found if each.node.type == "program" for value in self.member(each, _DEFAULT)]
        return [each for each in (*found, *exported) if each.node.type in FUNCTIONS]

    def results(self, function: Expression) -> list[Expression]:
        body = part(function.node, "body")
        returns = (node for node in inside(body, functions=False) if node.type == "return_statement")
        given = [value for node in returns for value in children(node)] if body.type == "statement_block" else [body]
        return [value for node in given for value in self.values(function.at(node))]

    def _within_limits(self, step: Callable[[], T], otherwise: T) -> T:
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth > _MAX_DEPTH or self._steps > _MAX_STEPS:
            return otherwise
        self._depth += 1
        try:
            return step()
        finally:
            self._depth -= 1

    def _member(self, holder: Expression, key: str) -> list[Expression]:
        if holder.node.type == "program":
            exports = holder.script.exports
            if key in exports:
                return self.values(holder.at(exports[key]))
            whole = self.values(holder.at(exports[_DEFAULT])) if _DEFAULT in exports else []
            objects = [each for each in whole if each.node.type == "object"]
            return [value for each in objects for value in self.member(each, key)] or [holder]
        if holder.node.type != "object":
            return [holder]
        found = []
        for node in children(holder.node):
            if node.type == "spread_element":
                spread = self.values(holder.at(children(node)[0]))
                found += [value for each in spread for value in self.member(each, key)]
            elif key_of(node) == key:
                found = self.values(holder.at(part(node, "value")))
        return found

    def _texts(self, value: Expression) -> list[str]:
        node = value.node
        if node.type == "string_fragment":
            return [text_of(node)]
        if node.type not in ("string", "template_string", "template_substitution", "binary_expression"):
            return [UNKNOWN_TEXT]
        texts = [""]
        for child in children(node):
            found = self.values(value.at(child))
            endings = [text for each in found for text in self.texts(each)] or [UNKNOWN_TEXT]
            texts = [start + ending for start in texts for ending in endings][:_MAX_TEXTS]
        return texts

    def _values(self, expression: Expression) -> list[Expression]:
        node = expression.node
        if node.type in ("null", "undefined"):
            return []
        if node.type in NAMES:
            return self._variable(expression)
        if node.type == "member_expression":
            holders = self.values(expression.part("object"))
            return [value for holder in holders for value in self.member(holder, key_of(node))]
        if node.type == "call_expression":
            return self._call(expression)
        branches = _branches(node)
        return [value for each in branches for value in self.values(expression.at(each))] if branches else [expression]

    def _call(self, call: Expression) -> list[Expression]:
        if text_of(part(call.node, "function")) == "require" and call.passed():
            return [script.whole if (script := self.imported(call.passed()[0])) else call]
        called = [each.called_with(call.passed()) for each in self.functions(call.part("function"))]
        return [value for function in called for value in self.results(function)] if called else [call]

    def _variable(self, name: Expression) -> list[Expression]:
        scope, written = name.node.parent, text_of(name.node)
        while scope:
            found = name.script.bindings(scope).get(written) if scope.type in (*FUNCTIONS, "program") else None
            if found:
                return [value for binding in found for value in self._bound(name.at(binding), written, scope)]
            scope = scope.parent
        return [name]

    def _bound(self, binding: Expression, name: str, scope: Node) -> list[Expression]:
        node = binding.node
        if node.type == "function_declaration":
            return [binding]
        if node.type.endswith("assignment_expression"):
            left = part(node, "left")
            return self.values(binding.part("right")) if left.type == "identifier" else [binding]
        if "import" in node.type:
            return self._import(binding)
        if node.type == "variable_declarator":
            target, given = part(node, "name"), node.child_by_field_name("value")
            whole = self.values(binding.at(given)) if given else []
        elif (passed := binding.arguments.get(scope.id)) is not None:
            listed = children(part(scope, "parameters"))
            target, position = (
                part(node, "pattern"),
                listed.index(node) if node.parent != scope and node in listed else 0,
            )
            whole = [value for each in passed[position : position + 1] for value in self.values(each)]
        else:
            return [binding]
        keys = [key_of(each) for each in children(target) if _local_name(each) == name]
        return [value for each in whole for value in self.member(each, keys[0])] if keys else whole

    def _import(self, binding: Expression) -> list[Expression]:
        statement = binding.node
        while statement.type != "import_statement" and statement.parent:
            statement = statement.parent
        script = self.imported(binding.at(part(statement, "source")))
        if script is None or binding.node.type == "namespace_import":
            return [script.whole if script else binding]
        return self.member(script.whole, key_of(binding.node) if binding.node.type == "import_specifier" else _DEFAULT)


def _branches(node: Node) -> list[Node]:
    """Returns the parts of which an expression gives one as it is."""
    if node.type in _WRAPPERS:
        return children(node)[:1]
    if node.type == "ternary_expression":
        return [part(node, "consequence"), part(node, "alternative")]
    operator = text_of(node.child_by_field_name("operator")) if node.type == "binary_expression" else ""
    if operator in ("||", "??"):
        return [part(node, "left"), part(node, "right")]
    return [part(node, "right")] if operator == "&&" else []


def _parse(path: Path) -> Script | None:
    try:
        source = read_text(path, limit_mb=_MAX_MB)
    except UsageError:
        # The code only adds to what the documents say, so a file that cannot be read counts as absent.
        return None
    return Script(path, _parser().parse(source.encode()).root_node)
