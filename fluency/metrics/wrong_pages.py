"""Whether a turn's page is plainly not the one wanted."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from fluency.messages import Text
from fluency.values.causes import Cause, Ruling
from fluency.values.items import NO_PAGE_CAUSES
from fluency.values.judged import JudgedShot, JudgedTurn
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
MISSING_PAGE = Cause(
    "missing-page",
    "wrong-page",
    name=Text("No such page", "页面不存在"),
    reason=Text("The card opens {page}, which app.json does not list.", "账号卡片指向 {page}，app.json 中没有该页面。"),
    advice=Text(
        "Correct the card's path, or add the page to app.json.", "修正账号卡片的路径，或把该页面加入 app.json。"
    ),
)


class WrongPage(NamedTuple):
    ruling: Ruling
    shot: JudgedShot | None = None

    @property
    def is_fact(self) -> bool:
        """There was no page to judge, so no person's judgement of it can stand."""
        return self.ruling.cause.code in (*NO_PAGE_CAUSES, MISSING_PAGE.code)


def find_wrong_page(each: JudgedTurn, project: "Project | None") -> WrongPage | None:
    """One device or trial with a wrong page is enough."""
    turn = each.turn
    if turn.excluded:
        return None
    if turn.no_card and not turn.knowledge_only:
        return WrongPage(NO_CARD(), each.shots[0] if each.shots else None)
    if project and (route := _missing_route(turn, project)):
        return WrongPage(MISSING_PAGE(page=route))
    found = [WrongPage(shot.verdict.wrong_page, shot) for shot in each.shots if shot.verdict.wrong_page]
    if turn.knowledge_only:
        found = [wrong for wrong in found if wrong.ruling.cause.code != NO_CARD.code]
    return max(found, key=lambda wrong: wrong.is_fact, default=None)


def opened_no_page(turn: Turn, verdict: Verdict) -> bool:
    """Such a shot shows the chat, and is no part of interaction experience."""
    if turn.no_card and not turn.knowledge_only and not turn.excluded:
        return True
    return verdict.wrong_page is not None and verdict.wrong_page.cause.code in NO_PAGE_CAUSES


def _missing_route(turn: Turn, project: "Project") -> str | None:
    route = route_of(turn.card.path) if turn.card and turn.card.path else "/"
    # A web stand-in's own address, such as /menu.html, is no route of app.json.
    is_route = route != "/" and ":" not in route and not PurePosixPath(route).suffix
    return route if is_route and not project.has_page(route.rstrip("/")) else None
