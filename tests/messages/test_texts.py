import pkgutil
from importlib import import_module
from string import Formatter

import pytest

from fluency import messages
from fluency.vision.card import model_card


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("area", [module.name for module in pkgutil.iter_modules(messages.__path__)])
def test_both_languages_take_the_same_values(area):
    texts = import_module(f"fluency.messages.{area}").TEXTS
    assert [name for name, (english, chinese) in texts.items() if fields(english) != fields(chinese)] == []


def test_every_kind_of_blocker_has_its_own_advice():
    kinds = model_card().kinds["blocked"]
    assert len({messages.say(f"verdicts.advice-{kind}", "zh") for kind in kinds}) == len(kinds) == 10
