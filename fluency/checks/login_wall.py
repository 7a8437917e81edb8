"""A page that only asks the user to log in."""

from dataclasses import replace

from fluency.checks.logging_in import is_about_logging_in
from fluency.checks.page import Page, is_expected, sparse_page
from fluency.checks.vocabulary import login, says
from fluency.checks.vocabulary.states import ADVICE, RECORDS
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.lines import Line
from fluency.vision.observation import Observation

LOGIN_WALL = Cause(
    "login-wall",
    "wrong-page",
    name=Text("Login wall", "登录墙"),
    reason=Text("The page only asks to log in: “{words}”.", "页面只要求登录：「{words}」。"),
    advice=Text(
        "Sign in silently with wx.login, renew an expired session, and show the content. "
        "If only the test account's login has expired, log it in and capture again.",
        "请用 wx.login 静默登录、自动续期并直接展示内容。若只是测试账号的登录过期，请重新登录后再采集。",
    ),
)
LOGIN_FORM = replace(
    LOGIN_WALL,
    reason=Text(
        "The page is a login form (“{words}”), and the turn is not about logging in.",
        "页面是登录表单（「{words}」），而该轮对话与登录无关。",
    ),
)

# A profile page has its menu below the login button.
MOST_BELOW = 1


def login_wall(seen: Observation) -> Finding | None:
    wanted = is_about_logging_in(seen.turn)
    page = None if wanted else sparse_page(seen)
    if not page or not page.saying(login.DEMANDS + login.BUTTONS):
        return None
    if any(says(line.text, login.PROFILE_ENTRIES) and line.left < 0.4 for line in page.body[1:]):
        return None
    is_form = any(says(line.text, login.FORM_FIELDS) and not says(line.text, login.BUTTONS) for line in page.body)
    cause, line = LOGIN_WALL, None if is_form else _demand(page)
    # A loose picture of a login form may be a test of that very form.
    if not line and wanted is False:
        cause, line = LOGIN_FORM, _button(page, is_form)
    if not line or any(is_expected(each.text, seen.turn) for each in page.saying(login.DEMANDS + login.BUTTONS)):
        return None
    return cause(words=line.text, region=line.region)


def _demand(page: Page) -> Line | None:
    lines = [line for line in page.saying(login.DEMANDS) if not says(line.text, ADVICE)]
    return next((line for line in lines if page.is_all_about(line, login.DEMANDS + login.BUTTONS, MOST_BELOW)), None)


def _button(page: Page, is_form: bool) -> Line | None:
    buttons = [line for line in page.saying(login.BUTTONS) if line in page.body]
    if not buttons or any(says(line.text, RECORDS) for line in page.body):
        return None
    # Without fields, it is a logo over a one-tap button, and at most the terms stand off its centre.
    off_centre = [line for line in page.words if line not in page.prominent]
    return buttons[-1] if is_form or len(off_centre) <= 2 else None
