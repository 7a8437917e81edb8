"""Empty pages with marks that are not their own, and their twins that do have content."""

import pytest

from fluency.checks.flatness import flatness
from tests.drawing import Phone


def phone(title=None, background="#ffffff"):
    page = Phone(title, background)
    return page.say("9:41", 20, x=30, size=14).box(310, 14, 350, 26, page.ink, 3)


def notified(page, colour):
    return page.box(10, 48, 365, 135, colour, 18).say("快递通知", 75, x=30).say("您的包裹已到达", 105, x=30)


EMPTY = {
    "a touch dot": lambda: phone("订单").box(100, 500, 126, 526, "#b0b0b0", 13),
    "a crosshair": lambda: phone().box(0, 420, 375, 421, "#5060ff", 0).box(200, 40, 201, 812, "#5060ff", 0),
    "a notification": lambda: notified(phone(), "#e9e9ec"),
    "a notification over black": lambda: notified(phone(background="#000000"), "#333338"),
    "a web view's provider": lambda: phone("活动").say("网页由 h5.example.com 提供", 118, size=12, colour="#aaaaaa"),
}
NOT_EMPTY = {
    "a pale empty state": lambda: phone("活动").say("暂无数据", 118, size=12, colour="#aaaaaa"),
    "a card under a title bar": lambda: phone("订单", "#f2f2f2").box(10, 100, 365, 190, "#fff").say("拿铁", 140),
    "a card in a browser": lambda: Phone(None, "#f2f2f2").box(12, 12, 363, 160, "#fff").say("生椰拿铁", 120),
    "a header": lambda: phone(background="#f2f2f2").box(0, 44, 375, 170, "#ffffff", 0).say("生椰拿铁", 130),
    "a dot beside words": lambda: phone("订单").box(100, 500, 126, 526, "#b0b0b0", 13).say("暂无订单", 300),
}


@pytest.mark.parametrize("name", EMPTY)
def test_what_the_phone_draws_leaves_a_page_empty(name):
    assert [finding.label for finding in flatness(EMPTY[name]().seen())] == ["black" if "black" in name else "blank"]


@pytest.mark.parametrize("name", NOT_EMPTY)
def test_a_little_content_is_not_taken_for_a_stray_mark(name):
    assert list(flatness(NOT_EMPTY[name]().seen())) == []
