"""服务交付: a text item and a page item for each turn."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from fluency.messages import Text
from fluency.metrics.items import Ids, ruled
from fluency.metrics.reply_facts import reply_facts
from fluency.metrics.wrong_pages import WrongPage, find_wrong_page
from fluency.values.causes import Cause
from fluency.values.items import CheckItem, Indicator
from fluency.values.judged import JudgedShot, JudgedTurn
from fluency.values.judgements import Key, key_of
from fluency.values.routes import route_of
from fluency.values.run import Judgement

if TYPE_CHECKING:
    from fluency.project import Project

VALID_TEXT = Text("The reply answers the need.", "文字回复有效解答了用户需求。")
VALID_PAGE = Text("The page is closely related to the reply.", "页面与文字回复关联性强。")
EMPTY_REPLY = Cause(
    "empty-reply",
    "failed",
    name=Text("Empty reply", "回复为空"),
    reason=Text("The reply is empty.", "文字回复为空。"),
    advice=Text(
        "Have the API return `content` that the AI can answer from, when it fails too.",
        "让原子接口返回可供 AI 作答的 content，失败时也不例外。",
    ),
)
UNHELPFUL_REPLY = Cause(
    "unhelpful-reply",
    "failed",
    name=Text("Unhelpful reply", "回复无效"),
    reason=Text("The reply does not answer the need.", "文字回复没有有效解答用户需求。"),
    advice=Text(
        "Check that the query reaches the right API, and that its `content` holds what the user asked for.",
        "检查该 Query 是否命中正确的原子接口，以及接口返回的 content 是否包含用户所需的信息。",
    ),
)
UNRELATED_PAGE = Cause(
    "unrelated-page",
    "failed",
    name=Text("Unrelated page", "页面不相关"),
    reason=Text("The page is not closely related to the reply.", "页面与文字回复关联性不够强。"),
    advice=Text(
        "Hand off to the page that shows what the reply speaks of, and pass its id or filter in the query.",
        "让账号卡片直达回复所说内容的页面，并通过 query 传入对应的 ID 或筛选条件。",
    ),
)
AWAITING = Cause(
    "awaiting-judgement",
    "not-evaluated",
    name=Text("Awaits judgement", "等待评判"),
    reason=Text("Awaits a person's or a model's judgement.", "等待人工或模型评判。"),
)
NO_TEXT = Cause(
    "no-text",
    "not-evaluated",
    name=Text("No query or reply", "缺少对话内容"),
    reason=Text(
        "The run lacks this turn's query or reply, so only a person who saw them can judge it.",
        "记录中缺少该轮的 Query 或回复，只能由看过对话的人评判。",
    ),
)
NO_SCREENSHOT = Cause(
    "no-screenshot",
    "not-evaluated",
    name=Text("No screenshot", "没有截图"),
    reason=Text(
        "The run has no screenshot of this turn's page, so only a person who saw it can judge it.",
        "记录中没有该轮页面的截图，只能由看过页面的人评判。",
    ),
)
PLATFORM = Cause(
    "platform",
    "not-evaluated",
    name=Text("Fault inside WeChat", "微信内部原因"),
    reason=Text("Not counted: a fault inside WeChat.", "因微信内部原因，不计入得分。"),
)
SYSTEM = Cause(
    "system",
    "not-evaluated",
    name=Text("System fault", "系统原因"),
    reason=Text("Not evaluated because of a system fault.", "因系统原因未评估。"),
)
EXCLUSIONS = {"platform": PLATFORM, "system": SYSTEM}


class Delivery(NamedTuple):
    item: CheckItem
    turn: JudgedTurn
    shot: JudgedShot | None = None
    """For a page item, the shot that it shows."""
    wrong_page: bool = False


def deliveries(
    turns: Iterable[JudgedTurn], project: "Project | None", reviewed: Mapping[Key, Judgement]
) -> Iterator[Delivery]:
    """Facts decide first. Then a person's word does, and one given in a review stands above the run's own."""
    ids = Ids()
    for each in turns:
        yield _text(_item(ids, "text", each), each, reviewed)
        wrong = find_wrong_page(each, project)
        if wrong or not each.turn.knowledge_only:
            yield _page(_item(ids, "page", each), each, wrong, reviewed)


def judged(item: CheckItem, judgement: Judgement) -> CheckItem:
    """By a person or a model."""
    valid, invalid = (VALID_TEXT, UNHELPFUL_REPLY) if item.indicator == "text" else (VALID_PAGE, UNRELATED_PAGE)
    item = replace(item, status="passed", cause=None, cause_name=None, reason=valid())
    if not judgement.valid:
        item = ruled(item, invalid())
    return replace(item, reason=judgement.reason or item.reason, judged_by=judgement.by or "person")


def _item(ids: Ids, indicator: Indicator, each: JudgedTurn) -> CheckItem:
    return CheckItem(
        id=ids.unique(f"{indicator}:{each.case.id}:{each.number}"),
        metric="delivery",
        indicator=indicator,
        case=each.case.id,
        turn=each.number,
        status="pending",
        query=each.turn.query,
        reply=each.turn.reply,
    )


def _text(item: CheckItem, each: JudgedTurn, reviewed: Mapping[Key, Judgement]) -> Delivery:
    turn = each.turn
    if turn.excluded:
        item = ruled(item, EXCLUSIONS[turn.excluded]())
    elif turn.reply is not None and not turn.reply.strip():
        item = ruled(item, EMPTY_REPLY())
    elif judgement := reviewed.get(key_of(item)) or turn.text_valid:
        item = judged(item, judgement)
    else:
        item = _pending(item, AWAITING)
    return Delivery(item, each)


def _page(item: CheckItem, each: JudgedTurn, wrong: WrongPage | None, reviewed: Mapping[Key, Judgement]) -> Delivery:
    turn = each.turn
    readable = (shot for shot in each.shots if shot.verdict.size)
    named = (shot for shot in each.shots if shot.shot.file)
    shot = (wrong and wrong.shot) or next(readable, None) or next(named, None)
    item = _showing(item, each, shot)
    judgement = reviewed.get(key_of(item)) or turn.page_valid
    if wrong and (wrong.is_fact or not (judgement and judgement.valid)):
        item = ruled(item, wrong.ruling)
        if shot:
            seen = shot.shot
            item = replace(item, wrong_on=tuple(dict.fromkeys(s.shot.device for s in each.shots if s.verdict.wrong_page)))
            item = replace(item, device=seen.device, step=seen.step, evidence=seen.evidence, trace=seen.trace)
            if seen.page and route_of(seen.page) != item.page and not wrong.is_fact:
                item = replace(item, page=route_of(seen.page), card_page=item.page)
        return Delivery(item, each, shot, wrong_page=True)
    if turn.excluded:
        item = ruled(item, EXCLUSIONS[turn.excluded]())
    elif judgement:
        item = judged(item, judgement)
    elif shot and not shot.verdict.evaluated:
        item = ruled(item, shot.verdict.ruling)
    else:
        item = _pending(item, AWAITING if item.size else NO_SCREENSHOT)
        item = replace(item, reply_facts=reply_facts(item.reply, item.text))
    return Delivery(item, each, shot)


def _showing(item: CheckItem, each: JudgedTurn, shown: JudgedShot | None) -> CheckItem:
    card = each.turn.card
    page = (card and card.path) or (shown and shown.shot.page)
    item = replace(item, page=route_of(page) if page else None)
    if shown is None:
        return item
    shot, verdict = shown
    return replace(
        item,
        screenshot=shot.file or None,
        sha256=verdict.sha256,
        size=verdict.size,
        text=verdict.text,
        moment_ms=verdict.playback.timeline[-1].end_ms if verdict.playback else None,
    )


def _pending(item: CheckItem, cause: Cause) -> CheckItem:
    lacks_words = item.query is None or item.reply is None
    return replace(ruled(item, NO_TEXT() if lacks_words else cause()), status="pending")
