"""Turns in which the user never reached the page: the API failed, or its card led nowhere."""

from collections.abc import Iterator

from fluency.checks.details import aside
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.observation import Observation

NO_CARD = Cause(
    "no-card",
    "wrong-page",
    name=Text("No card", "没有账号卡片"),
    reason=Text("The account card never appeared{detail}.", "账号卡片始终没有出现{detail}。"),
    advice=Text(
        "Check that the API returns a handoff for this query. In a browser, the plan's click must match the card.",
        "请确认该请求对应的原子接口返回了 handoff。使用浏览器采集时，计划中的 click 还须能匹配到卡片。",
    ),
)
DEAD_CARD = Cause(
    "dead-card",
    "wrong-page",
    name=Text("Dead card", "卡片点击无效"),
    reason=Text("Tapping the account card opened nothing{detail}.", "点击账号卡片后没有打开任何页面{detail}。"),
    advice=Text(
        "Check the card's link or tap handler, and that nothing lies over the card.",
        "请检查卡片的链接或点击事件，并确认卡片没有被其他元素遮挡。",
    ),
)
API_THREW = Cause(
    "api-threw",
    "wrong-page",
    name=Text("API threw an error", "原子接口抛出异常"),
    reason=Text("The API threw an error, so no card appeared{detail}.", "原子接口抛出异常，没有生成账号卡片{detail}。"),
    advice=Text(
        "Fix the error. Where a call can fail, return isError with words that say what to do next.",
        "请修复该错误。调用可能失败时，请返回 isError，并说明下一步该怎么做。",
    ),
)
API_HUNG = Cause(
    "api-hung",
    "wrong-page",
    name=Text("API never answered", "原子接口没有返回"),
    reason=Text(
        "The API never answered, so no card appeared{detail}.", "原子接口始终没有返回，没有生成账号卡片{detail}。"
    ),
    advice=Text(
        "Look for an endless loop, or a promise that some path neither resolves nor rejects.",
        "请排查死循环，以及在某个分支中既未 resolve 也未 reject 的 Promise。",
    ),
)
HTTP_ERROR = Cause(
    "http-error",
    "wrong-page",
    name=Text("Server error", "服务器错误"),
    reason=Text("The server answered with an error{detail}.", "服务器返回了错误{detail}。"),
    advice=Text(
        "Check that the card's link names a page that is deployed, and read the server's log.",
        "请确认卡片链接指向已发布的页面，并查看服务器日志。",
    ),
)
MISSING_PAGE = Cause(
    "missing-page",
    "wrong-page",
    name=Text("No such page", "页面不存在"),
    reason=Text("The mini-program has no such page{detail}.", "小程序中没有该页面{detail}。"),
    advice=Text(
        "Add the page to app.json, or correct the pagePath that leads to it.",
        "请把页面加入 app.json，或修正指向它的 pagePath。",
    ),
)

NO_PAGE_OPENED = {cause.code: cause for cause in (NO_CARD, DEAD_CARD, API_THREW, API_HUNG)}
NO_SUCH_PAGE = {cause.code: cause for cause in (HTTP_ERROR, MISSING_PAGE)}


def unreached(seen: Observation) -> Iterator[Finding]:
    evidence = seen.evidence
    if cause := (NO_PAGE_OPENED | NO_SUCH_PAGE).get(evidence.fault):
        yield cause(witness="driver", detail=aside(evidence.error), location=evidence.location)
