"""Every entry of every vocabulary, against the sentence that stands beside it."""

import importlib
import pkgutil
import re

import pytest

from fluency.lint import words
from fluency.lint.language import fold
from fluency.lint.vocabulary import FLAGS, Entry, Vocabulary, en, zh

MAX_ENTRIES = 10


def vocabularies():
    found = {}
    for module in pkgutil.iter_modules(words.__path__):
        for name, value in vars(importlib.import_module(f"{words.__name__}.{module.name}")).items():
            if isinstance(value, Vocabulary):
                found.setdefault(value, f"{module.name}.{name}")
    return [pytest.param(vocabulary, id=name) for vocabulary, name in found.items()]


@pytest.mark.parametrize("vocabulary", vocabularies())
def test_each_entry_of_a_small_vocabulary_matches_its_example(vocabulary):
    assert len(vocabulary.parts) <= MAX_ENTRIES
    for entry in (part for part in vocabulary.parts if isinstance(part, Entry)):
        # The bars keep the spaces at an example's ends from being folded away.
        found = re.search(entry.pattern, fold(f"|{entry.example}|")[1:-1], FLAGS)
        assert found, entry.example


def test_a_chinese_word_is_not_found_inside_the_longer_words_that_are_ruled_out():
    when = Vocabulary(zh("时", "下雨时", not_in="小时|时间", not_after="暂", not_before="段"))
    assert [bool(when.search(text)) for text in ("下雨时", "两小时", "时间", "暂时", "时段")] == [True, *[False] * 4]


def test_an_english_word_is_found_only_whole_and_not_beside_the_words_that_are_ruled_out():
    needed = Vocabulary(en("required", "It is required", not_after="not", not_before="only"))
    texts = ("是Required的", "unrequired", "not required", "required only here")
    assert [bool(needed.search(text)) for text in texts] == [True, False, False, False]
