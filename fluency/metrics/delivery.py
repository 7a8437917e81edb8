"""服务交付: a text item and a page item for each turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from fluency.messages import Lang, Message, say
from fluency.project import Project
from fluency.sources.judgements import Key, key_of
from fluency.values.items import CheckItem, Indicator, Status
from fluency.values.routes import route_of
from fluency.values.run import Case, Judgement, Run, Turn

AWAITING = "awaiting-judgement"
"""The cause of a pending item that has all that a model needs."""


class Delivery(NamedTuple):
    item: CheckItem
    case: Case


def delivery_items(
    run: Run, shots: Iterable[CheckItem], project: Project | None, reviewed: Mapping[Key, Judgement], lang: Lang
) -> Iterator[Delivery]:
    """`shots` are the run's interaction items, which know each screenshot's content and whether it can be read."""
    pictures = {item.screenshot: item for item in shots if item.screenshot}
    ids: Counter[str] = Counter()
    for case in run.cases:
        for number, turn in enumerate(case.turns, 1):
            indicators: tuple[Indicator, ...] = ("text",) if turn.knowledge_only else ("text", "page")
            for indicator in indicators:
                name = f"{indicator}:{case.id}:{number}"
                ids[name] += 1
                item = CheckItem(
                    id=name if ids[name] == 1 else f"{name}~{ids[name]}",
                    metric="delivery",
                    indicator=indicator,
                    case=case.id,
                    turn=number,
                    status="pending",
                    query=turn.query,
                    reply=turn.reply,
                )
                seen = [pictures[shot.file] for shot in turn.shots if shot.file] if indicator == "page" else []
                picture = next((each for each in seen if each.size), seen[0] if seen else None)
                if indicator == "page":
                    item = _with_page(item, turn, picture)
                yield Delivery(_decided(item, turn, picture, project, reviewed, lang), case)


def judged(item: CheckItem, judgement: Judgement, lang: Lang) -> CheckItem:
    if judgement.valid:
        item = replace(item, status="passed", cause=None, reason=say(f"score.passed-{item.indicator}", lang))
    else:
        item = _failed(item, "unhelpful-reply" if item.indicator == "text" else "unrelated-page", lang)
    return replace(item, reason=judgement.reason or item.reason, judged_by=judgement.by or "person")


def left_unjudged(item: CheckItem, fault: Message, lang: Lang) -> CheckItem:
    """A judge's fault is the system's, and leaves the denominator."""
    reason, advice = say("score.judge-fault", lang, fault=fault), say("score.advice-judge-fault", lang)
    return replace(item, status="excluded", cause="system", reason=reason, advice=advice)


def conversation(delivery: Delivery) -> Sequence[Turn]:
    """Up to and including the item's own turn."""
    return delivery.case.turns[: delivery.item.turn]


def _with_page(item: CheckItem, turn: Turn, picture: CheckItem | None) -> CheckItem:
    page = route_of(turn.card.path) if turn.card and turn.card.path else picture.page if picture else None
    if picture is None:
        return replace(item, page=page)
    return replace(item, page=page, screenshot=picture.screenshot, sha256=picture.sha256, size=picture.size)


def _decided(
    item: CheckItem,
    turn: Turn,
    picture: CheckItem | None,
    project: Project | None,
    reviewed: Mapping[Key, Judgement],
    lang: Lang,
) -> CheckItem:
    """Facts first, then a person's word, the latest of which is a review's."""
    is_page = item.indicator == "page"
    if turn.excluded:
        return _caused(item, "excluded", turn.excluded, lang)
    if not is_page and turn.reply is not None and not turn.reply.strip():
        return _failed(item, "empty-reply", lang)
    if is_page and turn.no_card:
        return _failed(item, "no-card", lang)
    if is_page and project and _opens_missing_page(turn, project):
        return _failed(item, "missing-page", lang)
    if judgement := reviewed.get(key_of(item)) or (turn.page_valid if is_page else turn.text_valid):
        return judged(item, judgement, lang)
    if picture and picture.status == "excluded":
        return replace(item, status="excluded", cause=picture.cause, reason=picture.reason, advice=picture.advice)
    if turn.query is None or turn.reply is None:
        return _caused(item, "pending", "no-text", lang)
    return _caused(item, "pending", "no-screenshot" if is_page and not item.size else AWAITING, lang)


def _opens_missing_page(turn: Turn, project: Project) -> bool:
    route = route_of(turn.card.path) if turn.card and turn.card.path else "/"
    # A web stand-in's own address, such as /menu.html, is no route of app.json.
    is_route = route != "/" and ":" not in route and not PurePosixPath(route).suffix
    return is_route and not project.has_page(route.rstrip("/"))


def _caused(item: CheckItem, status: Status, cause: str, lang: Lang) -> CheckItem:
    return replace(item, status=status, cause=cause, reason=say(f"score.{cause}", lang, page=item.page))


def _failed(item: CheckItem, cause: str, lang: Lang) -> CheckItem:
    return replace(_caused(item, "failed", cause, lang), advice=say(f"score.advice-{cause}", lang))
