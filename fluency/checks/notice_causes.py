"""The causes for a page whose words say that it is not the one that the user wanted."""

from dataclasses import replace

from fluency.messages import Text
from fluency.values.causes import Cause

NOT_FOUND = Cause(
    "error-page",
    "wrong-page",
    name=Text("Error page", "错误页"),
    reason=Text("The page says that it was not found: “{words}”.", "页面提示内容不存在：「{words}」。"),
    advice=Text(
        "Check the card's path, and that the id in its query is one that the page can look up.",
        "请检查卡片的路径，并确认 query 中的 ID 在页面侧能查到。",
    ),
)
TAKEN_DOWN = replace(
    NOT_FOUND,
    reason=Text("The page says that it was taken down: “{words}”.", "页面提示内容已下架或失效：「{words}」。"),
    advice=Text(
        "Have the API leave out what is withdrawn or expired, so that no card leads to it.",
        "请让原子接口过滤已下架或已过期的内容，不要为其生成卡片。",
    ),
)
NO_NETWORK = replace(
    NOT_FOUND,
    reason=Text("The page says that it has no network: “{words}”.", "页面提示网络异常：「{words}」。"),
    advice=Text(
        "Find the request that failed. Check its domain's listing and certificate, and the test device's network.",
        "请找到失败的请求，检查其域名是否已配置、证书是否有效，以及测试设备的网络。",
    ),
)
SERVER_FAILURE = replace(
    NOT_FOUND,
    reason=Text("The page says that it failed to load: “{words}”.", "页面提示加载或服务出错：「{words}」。"),
    advice=Text(
        "Open the page with the card's own query, and read the failed request's answer and the server's log.",
        "请用卡片携带的参数打开页面，查看失败请求的返回内容和服务器日志。",
    ),
)
REFUSED = replace(
    NOT_FOUND,
    reason=Text("The page was refused: “{words}”.", "页面被拒绝访问：「{words}」。"),
    advice=Text(
        "List a web-view's domain as a business domain, and check that this version is open to the test account.",
        "请把 web-view 的域名配置为业务域名，并确认测试账号有权访问该版本和页面。",
    ),
)
STACK_TRACE = replace(
    NOT_FOUND,
    reason=Text("The page shows a program's error: “{words}”.", "页面显示了程序报错：「{words}」。"),
    advice=Text(
        "Fix the error at the first line of the trace, and show users a message of your own in its place.",
        "请从堆栈的第一行入手修复，并改为向用户展示友好的提示。",
    ),
)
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
HUMAN_CHECK = Cause(
    "human-check",
    "wrong-page",
    name=Text("Human check", "人机验证"),
    reason=Text("A human check stands in for the page: “{words}”.", "页面被人机验证取代：「{words}」。"),
    advice=Text(
        "Show the page first, and ask for the check only at a risky action. Exempt the test devices from it.",
        "请先展示页面，仅在高风险操作时再要求验证，并将测试设备加入白名单。",
    ),
)

CAUSES = {
    "not-found": NOT_FOUND,
    "taken-down": TAKEN_DOWN,
    "no-network": NO_NETWORK,
    "failure": SERVER_FAILURE,
    "refused": REFUSED,
    "stack-trace": STACK_TRACE,
    "login-wall": LOGIN_WALL,
    "login-form": LOGIN_FORM,
    "human-check": HUMAN_CHECK,
}
"""The key is the text model's label."""
