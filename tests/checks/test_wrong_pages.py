"""Wrong pages and their good twins, through the real classifier and the real reader."""

import pytest

from fluency.values.run import Card, Expect
from tests.drawing import Phone, menu


def wrong(verdict):
    return verdict.wrong_page and verdict.wrong_page.cause.code


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("页面不存在", "card's path"),
        ("该商品已下架", "withdrawn"),
        ("网络异常，请稍后重试", "certificate"),
        ("服务器开小差了", "server's log"),
        ("不支持打开非业务域名", "business domain"),
        ("Page not found", "card's path"),
        ("No internet connection", "certificate"),
        ("Something went wrong", "server's log"),
    ],
)
def test_an_error_page_is_usable_but_wrong_with_its_words_their_region_and_advice_for_its_kind(words, advice):
    verdict = Phone().notice(words, button="返回首页").judged()
    assert (verdict.label, wrong(verdict)) == ("ok", "error-page")
    found = verdict.wrong_page
    assert words[:4] in found.reason and words[:4] in found.reason.chinese
    assert advice in found.advice
    x, y, width, height = found.region
    assert x < 375 < x + width and y < 720 < y + height < 760


def test_an_error_that_wraps_over_two_lines_is_found():
    assert wrong(Phone().say("The page could not", 360).say("be found here", 380).judged()) == "error-page"


def test_a_web_servers_bare_error_is_found_at_the_very_top():
    page = Phone(title=None).say("502 Bad Gateway", 35, size=26).box(8, 65, 367, 66, "#888888", 0).say("nginx", 82)
    verdict = page.judged()
    assert (verdict.label, wrong(verdict)) == ("ok", "error-page")


def test_a_stack_trace_that_fills_the_screen_is_found_by_default():
    page = Phone().say("TypeError: Cannot read properties of undefined", 115, x=10, size=14)
    for number in range(30):
        page.say(f"at renderOrder (pages/order/detail.js:{number + 12}:17)", 138 + 20 * number, x=24, size=13)
    verdict = page.judged()
    assert wrong(verdict) == "error-page"
    assert "TypeError" in verdict.wrong_page.reason


@pytest.mark.parametrize("lines", [("请先登录", "去登录"), ("Sign in to see your orders", "Sign in")])
def test_a_page_that_only_asks_to_log_in_is_a_login_wall(lines):
    assert wrong(Phone().notice(lines[0], button=lines[1]).judged()) == "login-wall"


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ({}, None),
        ({"query": "查一下我的订单"}, "login-wall"),
        ({"card": Card("/pages/order/list")}, "login-wall"),
        ({"query": "我要登录", "card": Card("/pages/account/index")}, None),
        ({"card": Card("/pages/login/index")}, None),
    ],
)
def test_a_login_form_is_wrong_only_in_a_turn_about_something_else(turn, cause):
    form = Phone("欢迎").rows("请输入手机号", ("请输入验证码", "获取验证码"), top=240).button("登录", 380)
    assert wrong(form.judged(**turn)) == cause


GOOD_TWINS = {
    "an empty state": lambda: Phone().notice("暂无订单", "下拉刷新重试", button="去逛逛"),
    "a search with no results": lambda: Phone("搜索").notice("没有找到相关商品"),
    "an English search with no results": lambda: Phone("Search").notice("No results found"),
    "a profile with a login button": lambda: (
        Phone("我的").say("您还未登录", 170).button("登录", 230).rows("我的订单", "优惠券", "联系客服", top=320)
    ),
    "a help page": lambda: Phone("帮助中心").rows("网络异常", "请切换网络后再打开"),
    "a question about a failure": lambda: Phone("会员").rows("页面加载失败怎么办？"),
    "an order that mentions failures": lambda: Phone("订单").rows("商品已下架", ("生椰拿铁", "¥18.00"), "支付失败"),
    "the outcome of a payment": lambda: Phone().notice("支付失败", "余额不足", button="重新支付"),
    "an error toast over a form": lambda: Phone().rows(("姓名", "王小明"), ("人数", "两位")).toast("网络异常"),
    "a room with the number 404": lambda: Phone("入住").say("您的房间号", 300).say("404", 350, size=36),
    "a lesson about null": lambda: Phone("课程").rows("JavaScript 基础", "null 与 undefined"),
}


@pytest.mark.parametrize("name", GOOD_TWINS)
def test_a_good_twin_is_not_wrong_even_when_all_of_it_is_read(name):
    verdict = GOOD_TWINS[name]().judged("thorough", query="查一下我的订单")
    assert verdict.text and wrong(verdict) is None


@pytest.mark.parametrize("value", ["undefined", "¥NaN", "null", "[object Object]", "{{item.name}}", "&#165;28"])
def test_broken_data_on_a_sparse_page_is_found_by_default(value):
    verdict = Phone().rows(("商品", "生椰拿铁"), f"合计：{value}").judged()
    assert wrong(verdict) == "broken-data"


@pytest.mark.parametrize(
    ("value", "paper", "ink"),
    [("¥NaN", "#ee4433", "#ffffff"), ("undefined", "#ffffff", "#bbbbbb"), ("null", "#07c160", "#ffffff")],
)
def test_broken_data_in_small_print_is_found(value, paper, ink):
    page = menu().box(200, 270, 250, 290, paper, 4).say(value, 280, x=203, size=10, colour=ink)
    assert wrong(page.judged()) == "broken-data"


@pytest.mark.parametrize("size", [10, 11, 12])
@pytest.mark.parametrize("words", ["剩余null", "Store: null", "距离 nullkm", "重量 undefinedg", "约NaNmin"])
def test_a_small_grey_value_is_found_after_its_label_and_before_its_unit(words, size):
    page = menu(("拿铁", "¥18.00")).say(words, 115, x=110, size=size, colour="#999999")
    assert wrong(page.judged()) == "broken-data"


def test_broken_data_on_a_full_page_is_found_by_default():
    verdict = menu(("生椰拿铁 大杯", "¥NaN")).judged()
    assert wrong(verdict) == "broken-data" and "NaN" in verdict.wrong_page.reason


def test_expected_words_are_looked_for_on_a_full_page_and_the_missing_ones_are_named():
    verdict = menu().judged(expect=Expect(text=("生椰拿铁", "￥19", "热可可", "¥1")))
    assert wrong(verdict) == "missing-text"
    assert verdict.wrong_page.reason == "The page does not show “热可可”, “¥1”, which the turn expects."


def test_a_turn_may_expect_an_error_page():
    page = Phone().notice("很抱歉，该商品已经下架了")
    assert wrong(page.judged(expect=Expect(text=("已经下架",)))) is None
    assert wrong(page.judged(expect=Expect(text=("很抱歉",)))) == "error-page"


def test_quick_reads_nothing_and_leaves_the_expected_words_unjudged():
    verdict = Phone().notice("页面不存在").judged("quick", expect=Expect(text=("生椰拿铁",)))
    assert verdict.text is None and wrong(verdict) is None
    assert (verdict.page.cause.code, verdict.page.outcome) == ("unchecked-text", "unjudged")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (("網路連線中斷", "請稍後再試一次"), "error-page"),
        (("請登入以查看訂單",), "login-wall"),
        (("请拖动滑块，完成验证",), "human-check"),
        (("Please confirm that you are human",), "human-check"),
        (("This offer has ended and was removed",), "error-page"),
    ],
)
def test_a_notice_is_understood_in_any_of_the_three_scripts(lines, cause):
    assert wrong(Phone().notice(*lines).judged()) == cause


@pytest.mark.parametrize(("words", "cause"), [("该商品已下架", "error-page"), ("购物车还是空的", None)])
def test_a_notice_above_recommendations_speaks_for_the_page(words, cause):
    goods = [(f"{name} 大杯", "¥18.00") for name in ("生椰拿铁", "厚乳拿铁", "燕麦拿铁", "橙香美式", "葡萄冰萃")]
    assert wrong(Phone("商品").notice(words).say("猜你喜欢", 480).rows(*goods, top=530).judged()) == cause
