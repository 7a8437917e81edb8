from io import BytesIO

import pytest
from PIL import Image

from tests.simulator.projects import on_load, page, project, trouble, words

MASK = "position: fixed; inset: 0;"
PROMPTS = {
    "modal": ("wx.showModal({title: '请登录', content: '登录后查看'})", "showModal", "请登录 登录后查看"),
    "late": ("setTimeout(() => wx.showModal({title: '领券'}), 2500)", "showModal", "领券"),
    "sheet": ("wx.showActionSheet({itemList: ['借书', '还书']})", "showActionSheet", "借书 还书"),
    "loading": ("wx.showLoading({title: '加载中', mask: true})", "showLoading", "加载中"),
    "location": ("wx.getLocation({success: () => say('located')})", "authorize", "位置"),
    "privacy": ("wx.requirePrivacyAuthorize({success: () => say('agreed')})", "privacy", "隐私"),
    "subscribe": ("wx.requestSubscribeMessage({tmplIds: ['a']})", "requestSubscribeMessage", "消息"),
}
HARMLESS = {
    "toast": "wx.showToast({title: '欢迎'})",
    "loaded": "wx.showLoading({mask: true}); setTimeout(() => wx.hideLoading(), 2000)",
    "asks": "wx.getSetting({success: ({authSetting}) => authSetting['scope.userLocation'] && wx.getLocation()})",
    "profile": "wx.getUserProfile({desc: 'x', fail() {}})",
    "detects": "if (wx.someNewCall) wx.someNewCall(); wx.getUpdateManager().onUpdateReady(() => {})",
}
WIDGETS = """<input value="三体"/><input placeholder="书名"/><rich-text nodes="<b>粗体</b><script>坏</script>"/>
<swiper current="1"><swiper-item>第一张</swiper-item><swiper-item>第二张</swiper-item></swiper>
<view hidden="{{1}}">藏</view><view hidden="{{0}}">露</view><view><text>¥</text><text>28</text></view>
<view>{{['a'].indexOf('a')}}方法</view>"""
FILES = project(
    *(on_load(name, code) for name, (code, _, _) in PROMPTS.items()),
    *(on_load(name, code) for name, code in HARMLESS.items()),
    page("clear", f'<view class="veil" style="{MASK}"/>'),
    page("through", f'<view style="{MASK} pointer-events: none"/>'),
    page(
        "fading",
        f'<view wx:if="{{{{!gone}}}}" class="splash" style="{MASK}" bindanimationend="end"/>',
        "end() { this.setData({gone: true}) }",
        wxss=".splash { background: #000; animation: out 1s forwards } @keyframes out { to { opacity: 0 } }",
    ),
    on_load(
        "slides",
        """const down = wx.worklet.shared(0)
        this.applyAnimatedStyle('.sheet', () => ({transform: `translateY(${down.value}%)`}))
        down.value = wx.worklet.timing(100)""",
        f'<view class="sheet" style="{MASK}"/>',
    ),
    page("widgets", WIDGETS),
    page(
        "red", '<view style="width: 375rpx; height: 100vh; background: #f00"/>', json={"navigationBarTitleText": "书架"}
    ),
    page(
        "drawn",
        '<canvas canvas-id="chart" style="width: 100vw; height: 300px"/>',
        """onReady() { const pen = wx.createCanvasContext('chart')
        pen.setFillStyle('#00f'); pen.fillRect(0, 0, 400, 300); pen.draw() }""",
    ),
    on_load("measures", "wx.createSelectorQuery().select('.row').boundingClientRect((box) => say(box.width)).exec()"),
    on_load("redirects", "wx.redirectTo({url: 'widgets?from=1'})"),
    on_load("circles", "wx.redirectTo({url: 'circles'})"),
    on_load("tab", "this.getTabBar().setData({name: '我的书架'})"),
    {"custom-tab-bar/index.wxml": "<view>{{name}}</view>", "custom-tab-bar/index.js": "Component({})"},
    page("map", "<map/>"),
    page("map-below", '<view style="height: 2000px">顶部</view><map/>'),
    page("plugin", "<chat/>", json={"usingComponents": {"chat": "plugin://service/chat"}}),
    on_load("scans", "wx.scanCode({fail: () => wx.showModal({title: '失败'})})"),
    on_load("newer", "wx.someNewCall()"),
    tabBar={"custom": True, "list": [{"pagePath": "pages/tab", "text": "我"}]},
)


@pytest.fixture(scope="module")
def app(simulate):
    return simulate(FILES)


def pixel(sighting, x, y):
    return Image.open(BytesIO(sighting.picture)).convert("RGB").getpixel((x, y))


@pytest.mark.parametrize("name", PROMPTS)
def test_what_wechat_puts_over_a_page_is_drawn_and_is_evidence(app, name):
    sighting = app.open(name)
    (dialog,) = sighting.evidence["dialogs"]
    assert dialog["type"] == PROMPTS[name][1]
    assert PROMPTS[name][2] in dialog["message"]
    assert sighting.evidence["location"] == {"file": f"pages/{name}.js", "line": 3}
    place = (300, 760) if name == "loading" else (4, 500)
    assert max(pixel(sighting, *place)) < 160


@pytest.mark.parametrize("name", [*HARMLESS, "through", "fading", "slides"])
def test_a_page_that_is_free_by_the_end_of_the_wait_has_nothing_against_it(app, name):
    assert not trouble(app.open(name))


@pytest.fixture(scope="module")
def planned(simulate):
    return simulate(FILES, granted=["scope.userLocation", "privacy"], ignore=["wx.someNewCall", "wx.scanCode", "<map>"])


def test_a_plan_may_ignore_a_call_that_we_lack_but_no_component(app, planned):
    assert app.open("newer").evidence["paste"] == ['ignore: ["wx.someNewCall"]']
    assert not planned.open("newer").excluded
    assert planned.open("map").excluded


def test_a_plan_may_not_ignore_a_call_that_would_cover_the_page(app, planned):
    assert "paste" not in app.open("scans").evidence
    assert planned.open("scans").excluded


def test_a_user_who_has_agreed_is_not_asked_again(planned):
    for name, said in (("location", "located"), ("privacy", "agreed")):
        sighting = planned.open(name)
        assert said in words(sighting)
        assert not trouble(sighting)


def test_a_dialog_does_not_stay_for_the_next_turn(app):
    async def steps(session):
        return [await session.open(f"/pages/{name}") for name in ("modal", "toast")]

    assert not trouble(app.case(steps)[1])


def test_a_clear_mask_is_found_by_the_hit_test(app):
    mask = app.open("clear").evidence["mask"]
    assert (mask["element"], mask["region"]) == ("wx-view.veil", [0, 182, 786, 1522])


def test_the_text_is_what_the_built_in_components_show(app):
    shown = words(app.open("widgets"))
    assert {"三体", "书名", "粗体", "第二张", "露", "¥28", "方法"} <= set(shown)
    assert not {"坏", "第一张", "藏"} & set(shown)


def test_the_page_lies_under_the_navigation_bar_and_750_rpx_are_its_width(app):
    sighting = app.open("red")
    assert words(sighting)[0] == "书架"
    assert pixel(sighting, 388, 184) == pixel(sighting, 4, 1700) == (255, 0, 0)
    assert (255, 0, 0) not in (pixel(sighting, 396, 184), pixel(sighting, 4, 178))


def test_another_device_has_its_own_screen(app):
    sighting = app.case(lambda session: session.open("/pages/red"), device="iphone se")
    assert (sighting.device, Image.open(BytesIO(sighting.picture)).width) == ("iPhone SE", 640)


def test_a_canvas_is_painted(app):
    assert pixel(app.open("drawn"), 400, 400) == (0, 0, 255)


def test_a_page_can_measure_its_nodes(app):
    assert "373" in words(app.open("measures"))


def test_a_custom_tab_bar_is_drawn_at_the_bottom(app):
    (bar,) = [each for each in app.open("tab").evidence["text"] if each["text"] == "我的书架"]
    assert bar["region"][1] > 1600


def test_a_redirect_is_followed_and_a_loop_of_them_fails(app):
    sighting = app.open("redirects")
    assert (sighting.card, sighting.page) == ("/pages/redirects", "/pages/widgets?from=1")
    assert app.open("circles").evidence["fault"] == "load-failed"


@pytest.mark.parametrize(
    ("name", "missing"),
    [("map", "<map>"), ("plugin", "plugin://service/chat"), ("scans", "wx.scanCode"), ("newer", "wx.someNewCall")],
)
def test_a_page_that_needs_what_we_lack_is_excluded_with_its_picture(app, name, missing):
    sighting = app.open(name)
    assert (sighting.excluded, sighting.evidence["fault"], sighting.evidence["missing"]) == (
        True,
        "unsupported",
        [missing],
    )
    assert sighting.picture


def test_what_we_lack_does_not_matter_below_the_first_screen(app):
    assert not app.open("map-below").excluded


def test_the_same_page_gives_the_same_picture(app):
    assert app.open("widgets").picture == app.open("widgets").picture
