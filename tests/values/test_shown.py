import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.values.shown import is_in, is_shown
from fluency.values.verdict import TextLine


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("生椰拿铁（大杯）", "生椰拿铁 (大杯)"),
        ("order  TOTAL", "Order total:"),
        ("￥28", "合计 ¥28.00"),
        ("28.50", "¥28.5"),
        ("1280", "¥1,280"),
        ("G1024", "GlO24 次"),
        ("A007", "取餐码 A007"),
        ("v1.2.3", "版本 v1.2.3"),
        ("✓", "✓ 已完成"),
    ],
)
def test_width_case_punctuation_and_look_alikes_do_not_count(words, text):
    assert is_in(words, text)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("¥28", "¥280"),
        ("28", "128"),
        ("28", "28.5"),
        ("28", "0.28"),
        ("2.8", "28"),
        ("10", "hello"),
        ("拿铁", "拿破仑"),
    ],
)
def test_another_number_or_word_is_no_match(words, text):
    assert not is_in(words, text)


@given(st.text(max_size=30))
def test_any_words_are_in_a_line_that_shows_them(words):
    assert is_in(words, f"前 {words} 后")


def test_words_may_wrap_within_their_own_column():
    lines = [
        TextLine("给初学者的", (0, 0, 100, 20)),
        TextLine("¥30", (300, 0, 40, 20)),
        TextLine("望远镜手册", (0, 24, 100, 20)),
    ]
    assert is_shown("给初学者的望远镜手册", lines)
    assert not is_shown("望远镜手册给初学者的", lines)
