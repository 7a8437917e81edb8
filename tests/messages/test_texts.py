import ast
import copy
import pickle
from dataclasses import dataclass
from functools import reduce
from importlib import import_module

import pytest

from fluency.checks.kinds import KINDS
from fluency.messages import Text, joined, placeholders, worded
from fluency.values.causes import Cause
from fluency.vision.card import model_card

GREETING = Text("Hello, {name}", "{name}，你好")
WORLD = Text("world", "世界")


def calls_of_texts(repo):
    """Each call in the source of a text or a cause by its name, with the values that it needs."""
    for file in sorted((repo / "fluency").rglob("*.py")):
        if file.stem == "__main__":
            continue
        module = import_module(".".join(file.relative_to(repo).with_suffix("").parts).removesuffix(".__init__"))
        for call in (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)):
            called = reduce(lambda owner, name: getattr(owner, name, None), ast.unparse(call.func).split("."), module)
            texts = [called.reason, called.advice] if isinstance(called, Cause) else [called]
            for text in (text for text in texts if isinstance(text, Text)):
                yield f"{file.name}:{call.lineno}", call, placeholders(text.english)


def test_every_text_is_given_the_values_that_it_takes(repo):
    lacking = {
        place: needed - {keyword.arg for keyword in call.keywords}
        for place, call, needed in calls_of_texts(repo)
        if all(keyword.arg for keyword in call.keywords)
    }
    assert len(lacking) > 150
    assert {place: names for place, names in lacking.items() if names} == {}


def test_languages_that_take_different_values_fail_at_import():
    with pytest.raises(ValueError, match="other values"):
        Text("Hello, {name}", "{nmae}，你好")


def test_a_message_inside_another_follows_its_language():
    message = joined([GREETING(name=WORLD()), "{as typed}"])
    assert (message.text("en"), message.text("zh")) == ("Hello, world, {as typed}", "世界，你好、{as typed}")


def test_wording_reaches_every_depth_and_leaves_plain_text():
    @dataclass(frozen=True)
    class Holder:
        parts: tuple

    (inner,) = worded(Holder(({"key": WORLD()},)), "zh").parts
    assert (inner, type(inner["key"])) == ({"key": "世界"}, str)


def test_a_copied_message_keeps_both_languages():
    assert copy.deepcopy(WORLD()).text("zh") == pickle.loads(pickle.dumps(WORLD())).text("zh") == "世界"


def test_every_kind_of_blocker_has_its_own_advice():
    kinds = model_card().kinds["blocked"]
    assert len({KINDS[kind].advice for kind in kinds}) == len(kinds)
