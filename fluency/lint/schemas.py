"""The fields of an API's JSON Schemas, and the words by which prose refers to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fluency.lint.language import fold, name_words
from fluency.lint.words.parameters import NO_PART_OF_A_NAME, OPENING_WORDS
from fluency.project import Schema
from fluency.userfiles.document import Location

_COMBINERS = ("oneOf", "anyOf", "allOf", "if", "dependencies", "dependentRequired", "$ref")
# What people call the commonest parameters, by the last word of the name.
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
        """The only values that it, or each of its items, may have. Empty where any will do."""
        for schema in (self.schema, self.schema.get("items")):
            if isinstance(schema, dict) and isinstance(schema.get("enum"), list):
                return list(schema["enum"])
        return [self.schema["const"]] if "const" in self.schema else []

    @cached_property
    def is_id(self) -> bool:
        words = name_words(self.name)
        return bool(words) and words[-1] in _ID_WORDS and not {"phone", "mobile"} & set(words)

    @cached_property
    def labels(self) -> frozenset[str]:
        """In lower case: `orderId` is also "order number", and the 订单号 with which its description opens."""
        words = name_words(self.name) or [self.name]
        labels = {
            self.name,
            " ".join(words),
            f"{words[-1]}s" if len(words) == 1 else "",
            *_USUAL_LABELS.get("phone" if "phone" in words else words[-1], ()),
        }
        if self.is_id and len(words) > 1:
            labels |= {" ".join([*words[:-1], ending]) for ending in _ID_WORDS}
            labels |= {"订单号", "订单编号", "订单 id"} if words[0] == "order" else set()
        if opening := OPENING_WORDS.starts(self.description):
            labels.add(NO_PART_OF_A_NAME.cut_from(opening["name"].strip()))
        return frozenset(label.lower() for label in labels if len(label) > 1)

    def accepts(self, value: object) -> bool:
        """Whether its declared type admits the JSON value."""
        found = type_of(value)
        return not self.types or found in self.types or (found == "integer" and "number" in self.types)


def type_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return "integer"
    names = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}
    return names.get(type(value), "null")


def fields_of(api: str, schema: Schema, at: Location, *, nested: bool = False) -> Iterator[Field]:
    """Every property, at any depth."""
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
