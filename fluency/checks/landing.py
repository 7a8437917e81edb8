"""Whether the turn landed where its card led, or where its `expect` says that it must."""

import re
from collections.abc import Iterator

from fluency.checks.logging_in import is_about_logging_in, is_login_route
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.values.routes import route_of
from fluency.vision.observation import Observation

SENT_HOME = Cause(
    "sent-home",
    "wrong-page",
    name=Text("Sent to the home page", "跳回首页"),
    reason=Text(
        "The card led to {named}, and the user landed on the home page, {landed}.",
        "卡片指向 {named}，用户却落在了首页 {landed}。",
    ),
    advice=Text(
        "Look for a reLaunch, switchTab or redirect that runs at launch, or when the page lacks a query value.",
        "请排查启动时或页面缺少参数时执行的 reLaunch、switchTab 或重定向。",
    ),
)
SENT_TO_LOGIN = Cause(
    "sent-to-login",
    "wrong-page",
    name=Text("Sent to log in", "跳到登录页"),
    reason=Text(
        "The card led to {named}, and the user landed on a login page, {landed}.",
        "卡片指向 {named}，用户却落在了登录页 {landed}。",
    ),
    advice=Text(
        "Sign in silently with wx.login and stay on the page. "
        "If only the test account's login has expired, log it in and capture again.",
        "请用 wx.login 静默登录并留在当前页面。若只是测试账号的登录过期，请重新登录后再采集。",
    ),
)
UNEXPECTED_PAGE = Cause(
    "unexpected-page",
    "wrong-page",
    name=Text("Not the expected page", "不是预期页面"),
    reason=Text("The turn expects {named}, and its page is {landed}.", "该轮预期的页面是 {named}，实际是 {landed}。"),
    advice=Text(
        "Correct the API's pagePath or the redirect. If the page has moved, change the turn's expect.",
        "请修正原子接口的 pagePath 或重定向。若页面已迁移，请修改该轮的 expect。",
    ),
)
REDIRECTED = Cause(
    "redirected",
    "warning",
    name=Text("Redirected", "发生了跳转"),
    reason=Text("The card led to {named}, and the user landed on {landed}.", "卡片指向 {named}，用户落在了 {landed}。"),
)
UNCHECKED = Cause(
    "unchecked-page",
    "unchecked-page",
    name=Text("Expected page not checked", "未检查预期页面"),
    reason=Text(
        "The page in expect was not checked, because the run does not record where the turn landed.",
        "记录中没有该轮实际落地的页面，因此没有检查 expect 中的页面。",
    ),
    advice=Text("Record the route on the screen as the shot's page.", "请把屏幕上的页面路径记录为该截图的 page。"),
)

# These are spelt as `_place` spells them. A web stand-in's home page is no route of app.json.
WEB_HOMES = ("", "/home")
USUAL_HOMES = ("/pages", "/pages/index", "/pages/home", "/pages/home/home")


def landing(seen: Observation) -> Iterator[Finding]:
    turn, landed = seen.turn, seen.shot.page
    named = turn.card.path if turn.card else None
    # After a crash or a failed load, the address is the browser's own.
    if seen.evidence.fault:
        return
    if turn.expect and turn.expect.page:
        if (page := landed or named) and _place(page) != _place(turn.expect.page):
            yield UNEXPECTED_PAGE(witness="route", named=route_of(turn.expect.page), landed=route_of(page))
        elif not landed:
            yield UNCHECKED(witness="expect")
    elif named and landed and _place(named) != _place(landed):
        yield _redirect(named, landed, seen)(witness="route", named=route_of(named), landed=route_of(landed))


def _redirect(named: str, landed: str, seen: Observation) -> Cause:
    if is_login_route(named) or is_about_logging_in(seen.turn):
        return REDIRECTED
    if is_login_route(landed):
        return SENT_TO_LOGIN
    home = seen.options.home_page
    sent_home = _is_home(landed, home) and not _is_home(named, home) and not _left_the_site(named, landed)
    return SENT_HOME if sent_home else REDIRECTED


def _place(address: str) -> str:
    """Return the route, without the endings that web servers add and drop: .html, /index and a slash."""
    return re.sub(r"(/index)?(\.html?)?/?$", "", route_of(address), count=1)


def _is_home(address: str, home_page: str | None) -> bool:
    return _place(address) in (*WEB_HOMES, *((_place(home_page),) if home_page else USUAL_HOMES))


def _left_the_site(named: str, landed: str) -> bool:
    hosts = [match[1] for address in (named, landed) if (match := re.match(r"\w+://([^/?#]*)", address))]
    return len(set(hosts)) > 1
