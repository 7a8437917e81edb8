"""Guessed arguments, and references to earlier results."""

from datetime import datetime

import pytest

from fluency.running.guessing import Guesser
from fluency.running.references import Unresolved, resolved, with_references
from fluency.userfiles.cases_file import Entity

RESULTS = {
    "findShops": {"structuredContent": {"shops": [{"id": "S1", "name": "河东店"}]}},
    "search": {"structuredContent": {"items": [{"drink_id": 393, "count": 1}], "a/b": {"orderNo": "N9"}}},
}
ENTITIES = [Entity("drink", {"name": "拿铁", "size": "大杯"}, "order"), Entity("store", "河西店")]


@pytest.mark.parametrize(
    ("name", "schema", "value"),
    [
        ("drinkId", {"type": "integer", "examples": [1]}, 393),
        ("drinkId", {"type": "string"}, "393"),
        ("drinkIds", {"type": "array", "items": {"type": "integer"}}, [393]),
        ("shopId", {"type": "string"}, "S1"),
        ("orderNo", {"type": "string"}, "N9"),
        ("keyword", {"type": "string"}, "拿铁"),
        ("size", {"enum": ["中杯", "大杯"]}, "大杯"),
        ("sugar", {"type": "string", "enum": ["none", "less"], "default": "less"}, "less"),
        ("phone", {"type": "string"}, "13800138000"),
        ("day", {"type": "string", "format": "date"}, "2026-12-02"),
        ("topic", {"description": "主题，例如「天文」"}, "天文"),
        ("cups", {"type": "integer", "minimum": 2}, 2),
        ("specs", {"type": "object", "properties": {"ice": {"type": "boolean"}}, "required": ["ice"]}, {"ice": True}),
        ("voucher", {}, "FILL_ME"),
        ("odd", {"anyOf": [True], "required": "x", "properties": []}, "FILL_ME"),
    ],
)
def test_a_required_parameter_gets_the_likeliest_value(name, schema, value):
    whole = {"properties": {name: schema}, "required": [name]}
    first = Guesser("order", whole, ENTITIES, datetime(2026, 12, 1)).variants(RESULTS)[0]
    assert resolved(first.values, whole, RESULTS) == {name: value}


def test_only_identifiers_that_came_from_a_result_become_references():
    given = {"drinkId": 393, "count": 1, "tableId": 1, "lines": [{"orderNo": "N9"}]}
    saved = with_references(given, RESULTS)
    assert saved == {
        **given,
        "drinkId": {"$ref": "/search/structuredContent/items/0/drink_id"},
        "lines": [{"orderNo": {"$ref": "/search/structuredContent/a~1b/orderNo"}}],
    }
    assert resolved(saved, {}, RESULTS) == given


@pytest.mark.parametrize("pointer", ["/order/x", "search", "/search/structuredContent/items/-", "/search/~"])
def test_a_reference_to_nothing_is_never_sent(pointer):
    with pytest.raises(Unresolved):
        resolved({"id": {"$ref": pointer}}, {}, RESULTS)
