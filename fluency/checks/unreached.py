"""Turns in which the user never reached the page: the driver saw no card, a dead one, or no such page."""

from fluency.checks.details import aside
from fluency.messages import Text
from fluency.values.causes import Cause, Ruling
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

NO_CARD = Cause(
    "no-card",
    "wrong-page",
    name=Text("No card", "没有账号卡片"),
    reason=Text("The account card never appeared{detail}.", "账号卡片始终没有出现{detail}。"),
    advice=Text(
        "Check that the API returns a handoff for this query, and that the plan's click matches the card.",
        "请确认该请求对应的原子接口返回了 handoff，且计划中的 click 能匹配到卡片。",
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

NO_PAGE_OPENED = {cause.code: cause for cause in (NO_CARD, DEAD_CARD)}
NO_SUCH_PAGE = {cause.code: cause for cause in (HTTP_ERROR, MISSING_PAGE)}


def unreached(seen: Observation, so_far: Verdict) -> Ruling | None:
    cause = (NO_PAGE_OPENED | NO_SUCH_PAGE).get(seen.evidence.fault)
    return cause(detail=aside(seen.evidence.error)) if cause else None
