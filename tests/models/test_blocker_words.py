from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fluency.values.boxes import Box
from fluency.values.verdict import TextLine
from fluency.vision.blocker_words import HIGHEST, LOWEST, blocker_odds
from models.combination.words import fit_words
from models.training.real import RealScreen
from tests.drawing import Phone


def lines(*texts, y=0.5):
    return [TextLine(text, Box(0.3, y, 0.4, 0.03)) for text in texts]


@pytest.mark.parametrize("buttons", [("取消", "确定"), ("Cancel", "OK")])
def test_a_dialogs_buttons_speak_for_a_blocker_and_a_lists_words_against(buttons):
    assert blocker_odds(lines(*buttons)) > 0 > blocker_odds(lines("我的订单", "搜索", "Order history"))


@pytest.mark.parametrize("buttons", [("取消", "确定"), ("Cancel", "OK"), ("跳过", "允许")])
@pytest.mark.parametrize("background", ["#ffffff", "#191919"])
def test_a_form_that_has_a_dialogs_words_still_passes(buttons, background):
    page = Phone("收货地址", background).rows(("姓名", "张三"), ("城市", "杭州"), ("门牌号", "12 号"), ("标签", "家"))
    assert page.button(buttons[0], 420).button(buttons[1], 480).judged().label == "ok"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=40) | st.sampled_from(["取消", "OK", "跳过", "搜索"]), max_size=60))
def test_no_words_give_longer_odds_than_the_limits(texts):
    assert LOWEST <= blocker_odds(lines(*texts)) <= HIGHEST


def test_the_fit_learns_what_many_owners_say_and_not_what_one_does():
    pages = {}
    for owner in "abcdef":
        own = ["Acme"] if owner == "a" else []
        pages[RealScreen(Path(f"{owner}1"), "blocked", "dialog", owner, False)] = lines("Dismiss", *own)
        pages[RealScreen(Path(f"{owner}2"), "ok", "page", owner, False)] = lines("Orders")
    weights = fit_words(pages)
    assert weights["label:dismiss"] > 0 > weights["label:orders"]
    assert "label:acme" not in weights
