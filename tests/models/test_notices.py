from hypothesis import given, settings
from hypothesis import strategies as st

from fluency.vision.notices import LABELS, MOST_TOKENS, Phrase, _vocabulary, meaning_of
from models.notices.pages import WEIGHTS, Writer


def test_every_label_has_wordings_and_each_is_filled_in_whole():
    writer = Writer(0, (), ())
    assert set(WEIGHTS) == set(LABELS)
    lines = [line for label in LABELS for _ in range(300) for line in writer.wording(label)]
    assert [line for line in lines if set(line) & set("<{}")] == []


def test_traditional_characters_and_full_width_letters_are_read_as_their_plain_forms():
    assert _vocabulary().cut("頁面錯誤 ＥＲＲＯＲ") == _vocabulary().cut("页面错误 error")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=200), min_size=1, max_size=80))
def test_any_text_gets_probabilities_and_one_of_its_own_lines(texts):
    phrases = tuple(map(Phrase, texts))
    meaning = meaning_of(phrases)
    assert len(_vocabulary().encode(phrases)[0]) <= MOST_TOKENS
    assert abs(meaning.of(*LABELS) - 1) < 1e-6 and 0 <= meaning.line < len(texts)
