"""The fields of an API's JSON Schemas, and the words by which prose refers to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fluency.lint.language import fold, name_words
from fluency.lint.wordlists import WordLists
from fluency.project import Schema
from fluency.userfiles.document import Location

TYPES = ("string", "number", "boolean", "array", "object")

words = WordLists("parameters")

# The words with which a description opens, after any aside, are a name for its parameter.
_OPENING = re.compile(
    r"(?:\([^)]*\) ?|(?:选填|必填|可选|optional|required)[,.:。] ?)?"
    r"(?:the |an? |(?:用户|要?查询)的?)?([^,.:;(。【]{2,24})",
    re.IGNORECASE,
)
_NO_PART_OF_A_NAME = re.compile(r"(?<=..)(?:名称|筛选|过滤)$|(?<=号)码$")
_COMBINERS = ("oneOf", "anyOf", "allOf", "if", "dependencies", "dependentRequired", "$ref")
# People call the commonest parameters these, by the last word of the name.
_USUAL_LABELS = {
    "phone": ("手机号", "电话", "phone", "mobile"),
    "mobile": ("手机号", "电话", "phone", "mobile"),
    "status": ("状态", "statuses"),
    "state": ("状态",),
    "type": ("类型",),
    "category": ("分类", "类别"),
    "date": ("日期",),
    "address": ("地址",),
    "email": ("邮箱",),
}
_ID_WORDS = ("id", "ids", "no", "number", "sn")


@dataclass(frozen=True, eq=False)
class Field:
    api: str
    name: str
    schema: Schema
    location: Location
    required: bool
    nested: bool
    conditional: bool
    """Its object combines schemas, so `required` may not be the whole truth."""

    @cached_property
    def description(self) -> str:
        value = self.schema.get("description")
        return fold(value).replace("`", "") if isinstance(value, str) else ""

    @cached_property
    def types(self) -> tuple[str, ...]:
        declared = self.schema.get("type")
        return tuple(each for each in (declared if isinstance(declared, list) else [declared]) if isinstance(each, str))

    @cached_property
    def values(self) -> list[Any]:
        """It, or each of its items, may have only these values. The list is empty where any will do."""
        for schema in (self.schema, self.schema.get("items")):
            if isinstance(schema, dict) and isinstance(schema.get("enum"), list):
                return list(schema["enum"])
        return [self.schema["const"]] if "const" in self.schema else []

    @cached_property
    def is_id(self) -> bool:
        parts = name_words(self.name)
        return bool(parts) and parts[-1] in _ID_WORDS and not {"phone", "mobile"} & set(parts)

    @cached_property
    def labels(self) -> frozenset[str]:
        """`orderId` is also "order number", and the 订单号 that opens its description. All are in lower case."""
        parts = name_words(self.name) or [self.name]
        labels = {
            self.name,
            " ".join(parts),
            f"{parts[-1]}s" if len(parts) == 1 else "",
            *_USUAL_LABELS.get("phone" if "phone" in parts else parts[-1], ()),
        }
        if self.is_id and len(parts) > 1:
            labels |= {" ".join([*parts[:-1], ending]) for ending in _ID_WORDS}
            labels |= {"订单号", "订单编号", "订单 id"} if parts[0] == "order" else set()
        if opening := _OPENING.match(self.description):
            labels.add(_NO_PART_OF_A_NAME.sub("", opening[1].strip()))
        return frozenset(label.lower() for label in labels if len(label) > 1)

    def accepts(self, value: object) -> bool:
        """Says whether its declared type admits the JSON value."""
        found = type_of(value)
        return not self.types or found in self.types or (found == "integer" and "number" in self.types)

    def excludes(self, value: object) -> bool:
        return bool(self.values) and isinstance(value, str | int | float) and value not in self.values


def type_named(word: str) -> str | None:
    return next((kind for kind in TYPES if words[kind].is_all_of(word)), None)


def type_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return "integer"
    names = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}
    return names.get(type(value), "null")


def fields_of(api: str, schema: Schema, at: Location, *, nested: bool = False) -> Iterator[Field]:
    """Yields every property, at any depth."""
    properties, required = schema.get("properties"), schema.get("required")
    needed = {name for name in required if isinstance(name, str)} if isinstance(required, list) else set()
    conditional = any(key in schema for key in _COMBINERS)
    for name, inner in properties.items() if isinstance(properties, dict) else ():
        if isinstance(inner, dict):
            location = (*at, "properties", name)
            yield Field(api, name, inner, location, name in needed, nested, conditional)
            yield from fields_of(api, inner, location, nested=True)
    if isinstance(schema.get("items"), dict):
        yield from fields_of(api, schema["items"], (*at, "items"), nested=True)
