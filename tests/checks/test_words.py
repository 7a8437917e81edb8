"""The checks that overrule the classifier by a page's words. Each is handed the mistake that it is there to mend."""

import pytest

from fluency.checks.blocker_words import blocker_words
from fluency.checks.kinds import DIALOG, FULLSCREEN_AD, OK, SPINNER
from fluency.checks.lone_toast import lone_toast
from fluency.checks.only_loading import only_loading
from fluency.checks.poster import poster
from fluency.checks.says_empty import says_empty
from fluency.checks.skip_button import skip_button
from fluency.values.boxes import Box
from tests.drawing import Phone


def after(check, page, first, depth="thorough"):
    return check(page.seen(depth), first)


@pytest.mark.parametrize("words", ["加载中…", "正在努力加载", "Loading..."])
def test_a_page_that_only_says_it_is_loading_is_blank(words):
    ruling = after(only_loading, Phone().notice(words), OK())
    assert (ruling.label, ruling.cause.code) == ("blank", "spinner")


def test_a_list_that_is_loading_more_stays_usable():
    assert after(only_loading, Phone().rows(("生椰拿铁", "¥18.00")).say("加载中…", 200), OK()) is None


@pytest.mark.parametrize("words", ["暂无订单", "No orders yet", "数据错误"])
def test_a_page_that_says_why_it_is_empty_is_not_blank(words):
    assert after(says_empty, Phone().say(words, 400), SPINNER()).label == "ok"


@pytest.mark.parametrize(
    "draw",
    [
        lambda: Phone().say("加载中…", 400),
        lambda: Phone().say("暂无订单", 300).say("加载中…", 400),
        lambda: Phone().toast("暂无数据"),
        lambda: Phone(title="暂无订单"),
    ],
    ids=["loading", "empty and still loading", "in a toast", "in the title"],
)
def test_other_words_leave_a_blank_page_blank(draw):
    assert after(says_empty, draw(), SPINNER()) is None


@pytest.mark.parametrize(("background", "label"), [("#ffffff", "blank"), ("#000000", "black")])
def test_an_empty_page_under_an_error_toast_is_blank_or_black(background, label):
    assert Phone(background=background).toast("出现未知错误").judged().label == label


def test_a_lone_button_and_a_toast_over_a_picture_are_not_blank():
    assert after(lone_toast, Phone().button("退出登录", 660), OK()) is None
    assert after(lone_toast, Phone().box(20, 120, 355, 400, "#4080c0").toast("保存失败"), OK()) is None


def a_poster():
    return Phone(None, "#c03020").box(50, 300, 325, 600, "#f0b040").say("春日新茶", 200, size=44)


def with_a_cross(page):
    page.draw.line([680, 60, 708, 88], "#ffffff", 4)
    page.draw.line([680, 88, 708, 60], "#ffffff", 4)
    return page


def test_a_poster_with_no_control_is_no_advert_but_is_doubtful():
    ruling = after(poster, a_poster(), FULLSCREEN_AD())
    assert (ruling.label, ruling.doubtful) == ("ok", True)


@pytest.mark.parametrize("control", [lambda page: page.say("跳过", 60, x=325, size=11), with_a_cross])
def test_a_small_skip_button_or_a_drawn_cross_keeps_an_advert(control):
    assert after(poster, control(a_poster()), FULLSCREEN_AD()) is None


def test_a_countdown_to_skip_makes_a_plain_page_an_advert():
    page = Phone(None, "#2060c0").say("春日新茶", 400, size=24).say("跳过 5s", 60, x=305, size=13)
    assert after(skip_button, page, OK()).cause is FULLSCREEN_AD


def test_a_blockers_own_words_join_its_reason_and_not_the_pages_or_a_stock_title():
    page = Phone(background="#777777").say("今日推荐", 150).box(50, 300, 325, 500, "#ffffff")
    page.say("温馨提示", 335, colour="#000000").say("新人专享", 400, colour="#000000")
    first = DIALOG(region=Box(100, 600, 550, 400), confidence=0.8, doubtful=True)
    ruling = after(blocker_words, page, first)
    assert ruling.reason == "A dialog covers the page. It says “新人专享”."
    assert "「新人专享」" in ruling.reason.chinese
    assert (ruling.cause, ruling.region, ruling.doubtful) == (DIALOG, first.region, True)
