"""What can be found wrong with a turn's page from the turn and the project alone, without any picture."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.values.items import NO_PAGE_CAUSES
from fluency.values.routes import route_of
from fluency.values.run import Turn
from fluency.values.verdict import Verdict

if TYPE_CHECKING:
    from fluency.project import Project

NO_CARD = Cause(
    "no-card",
    "wrong-page",
    name=Text("No card", "没有账号卡片"),
    reason=Text("The reply came with no account card.", "回复没有附带账号卡片。"),
    advice=Text(
        "Give the API a handoff page (_meta.ui.pagePath). If the knowledge base alone answered, mark the turn so.",
        "为原子接口配置 handoff 页面（_meta.ui.pagePath）。若该轮仅由知识库作答，请如实标记。",
    ),
)
CARDLESS_API = Cause(
    "no-card",
    "wrong-page",
    name=NO_CARD.name,
    reason=Text("The API behind this turn has no account card.", "该轮调用的原子接口没有账号卡片。"),
    advice=Text(
        "Name its handoff page in _meta.ui.pagePath, or return handoff.path from its code.",
        "请在 _meta.ui.pagePath 中配置 handoff 页面，或在代码中返回 handoff.path。",
    ),
)
MISSING_PAGE = Cause(
    "missing-page",
    "wrong-page",
    name=Text("No such page", "页面不存在"),
    reason=Text("The card opens {page}, which app.json does not list.", "账号卡片指向 {page}，app.json 中没有该页面。"),
    advice=Text(
        "Correct the card's path, or add the page to app.json.", "修正账号卡片的路径，或把该页面加入 app.json。"
    ),
)


def turn_findings(turn: Turn, project: "Project | None") -> Iterator[Finding]:
    """These are facts on record, so they have the driver's rank, and no person's judgement outweighs them."""
    if needs_card(turn) and turn.no_card:
        yield NO_CARD(witness="driver")
    elif project and needs_card(turn) and _has_no_card(turn, project):
        yield CARDLESS_API(witness="driver")
    elif project and (route := _missing_route(turn, project)):
        yield MISSING_PAGE(witness="driver", page=route)


def needs_card(turn: Turn) -> bool:
    """The knowledge base answers without one, and so does our own conversation in a turn that calls no API."""
    return bool(turn.calls) or not (turn.knowledge_only or (turn.conversation and not turn.card))


def opened_no_page(turn: Turn, verdict: Verdict) -> bool:
    """Such a shot shows the chat, and is no part of interaction experience."""
    if turn.no_card and needs_card(turn) and not turn.excluded:
        return True
    return verdict.wrong_page is not None and verdict.wrong_page.cause.code in NO_PAGE_CAUSES


def _has_no_card(turn: Turn, project: "Project") -> bool:
    """A card that the run names is believed if the project has any, or if the call's own result was recorded."""
    has_card = {
        api.name: bool(api.page) or any(each.may_name_page for each in skill.code.handoffs.get(api.name, ()))
        for skill in project.skills
        for api in skill.apis
    }
    last = turn.calls[-1] if turn.calls else None
    if turn.card and last and last.result is not None:
        return False
    if not project.pages and not any(has_card.values()):
        return bool(last or turn.reply)
    return last is not None and not turn.card and not has_card.get(last.api, True)


def _missing_route(turn: Turn, project: "Project") -> str | None:
    route = route_of(turn.card.path) if turn.card and turn.card.path else "/"
    # A web stand-in's own address, such as /menu.html, is no route of app.json.
    is_route = route != "/" and ":" not in route and not PurePosixPath(route).suffix
    return route if is_route and not project.has_page(route.rstrip("/")) else None
