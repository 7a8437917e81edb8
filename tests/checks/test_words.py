"""What a page's words add to its picture, through the real models."""

import pytest

from fluency.checks import judge
from fluency.checks.clues import word_clues
from fluency.checks.page import Page
from fluency.vision.classifier import Classification
from tests.drawing import Phone


def looking(page, fault, probability, kind, depth="thorough"):
    """Judge the page as if the first look had given this answer."""
    seen = page.seen(depth)
    labels = {"ok": 1 - probability, "blocked": 0, "blank": 0} | {fault: probability}
    kinds = seen.classification.kinds | {fault: dict.fromkeys(seen.classification.kinds[fault], 0) | {kind: 1}}
    seen.known["glanced"] = seen.known["studied"] = Classification(labels, kinds, seen.classification.blocker)
    return judge(seen)


@pytest.mark.parametrize("words", ["加载中…", "正在努力加载", "Loading...", "資料載入中"])
def test_a_page_that_only_says_it_is_loading_is_blank(words):
    verdict = Phone().say(words, 400).judged()
    assert (verdict.label, verdict.cause) == ("blank", "spinner")
    assert words[:3] in verdict.fluency.reason


def test_a_list_that_is_loading_more_stays_usable():
    page = Phone().rows(("生椰拿铁", "¥18.00"), ("厚乳拿铁", "¥19.00")).say("加载中…", 240)
    assert page.judged().label == "ok"


@pytest.mark.parametrize("words", ["暂无订单", "No orders yet", "数据错误"])
def test_a_page_that_says_why_it_is_empty_is_usable_though_it_looks_blank(words):
    assert looking(Phone().say(words, 400), "blank", 0.7, "spinner").label == "ok"


def test_a_title_leaves_a_blank_page_blank():
    assert Phone(title="暂无订单").judged().label == "blank"


@pytest.mark.parametrize(("background", "label"), [("#ffffff", "blank"), ("#000000", "black")])
def test_an_empty_page_under_an_error_toast_is_blank_or_black(background, label):
    assert Phone(background=background).toast("出现未知错误").judged().label == label


def test_a_lone_button_and_a_toast_over_a_picture_are_not_blank():
    assert Phone().button("退出登录", 660).judged().label == "ok"
    assert Phone().box(20, 120, 355, 400, "#4080c0").toast("保存失败").judged().label == "ok"


def a_poster():
    return Phone(None, "#c03020").box(50, 300, 325, 600, "#f0b040").say("春日新茶", 200, size=44)


def with_a_cross(page):
    page.draw.line([680, 60, 708, 88], "#ffffff", 4)
    page.draw.line([680, 88, 708, 60], "#ffffff", 4)
    return page


@pytest.mark.parametrize("control", [lambda page: page.say("跳过", 60, x=325, size=11), with_a_cross])
def test_a_small_skip_button_or_a_drawn_cross_makes_a_poster_likelier_an_advert(control):
    bare, closable = (looking(page, "blocked", 0.7, "fullscreen-ad") for page in (a_poster(), control(a_poster())))
    assert closable.fluency.fault_probability > bare.fluency.fault_probability


def test_a_plain_splash_with_one_slogan_and_a_countdown_is_an_advert():
    page = Phone(None, "#103458").say("新品上市，欢迎选购", 400, size=20).say("跳过 30", 45, x=320, size=13)
    assert page.judged().cause == "fullscreen-ad"


def test_a_countdown_to_skip_gives_away_an_advert_that_looks_like_a_page():
    page = Phone(None, "#2060c0").say("春日新茶", 400, size=24).say("跳过 5s", 60, x=305, size=13)
    verdict = looking(page, "blocked", 0.3, "fullscreen-ad")
    assert verdict.cause == "fullscreen-ad" and "跳过" in verdict.fluency.reason


def test_the_word_skip_in_a_pages_body_is_no_skip_button():
    seen = Phone().rows("跳过片头 5 秒", top=300).seen()
    assert not word_clues(seen, Page(seen))["adverts-skip-button"]


def test_a_blockers_own_words_join_its_reason_and_not_the_pages_or_a_stock_title():
    page = Phone(background="#777777").say("今日推荐", 150).box(50, 300, 325, 500, "#ffffff")
    page.say("温馨提示", 335, colour="#000000").say("新人专享", 400, colour="#000000").button("确定", 465)
    reason = page.judged().fluency.reason
    assert reason.endswith("It says “新人专享”.") and "「新人专享」" in reason.chinese


@pytest.mark.parametrize("depth", ["quick", "thorough"])
def test_as_a_fault_grows_likelier_a_page_passes_then_is_undecided_then_fails(depth):
    page = Phone().rows(("生椰拿铁", "¥18.00"), ("厚乳拿铁", "¥19.00"))
    findings = [looking(page, "blocked", tenths / 10, "dialog", depth).fluency for tenths in range(11)]
    assert list(dict.fromkeys(finding.effect for finding in findings)) == ["ok", "undecided", "blocked"]
    assert all(finding.fault_probability < 0.5 for finding in findings if finding.effect == "ok")


def test_a_small_grey_wait_over_the_shops_name_is_read_whole_and_never_passes():
    page = Phone("订单").say("加载中…", 360, size=13, colour="#999999").say("慢山咖啡", 390, size=14)
    verdict = page.judged()
    assert any("加载中" in line.text for line in verdict.text) and verdict.label != "ok"


def test_a_result_page_with_a_tick_and_two_words_is_not_failed():
    page = Phone().box(157, 200, 217, 260, "#07c160", 30).say("支付成功", 300, size=18)
    page.draw.line([346, 460, 368, 482, 406, 440], "#ffffff", 8)
    assert page.judged().label == "ok"
