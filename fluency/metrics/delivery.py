"""服务交付: a text item and a page item for each turn."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from fluency.messages import Text
from fluency.metrics.delivery_causes import (
    AWAITING,
    EMPTY_REPLY,
    EXCLUSIONS,
    HELPFUL_REPLY,
    MISUSES,
    NO_SCREENSHOT,
    NO_TEXT,
    RELATED_PAGE,
    UNHELPFUL_REPLY,
    UNRELATED_PAGE,
)
from fluency.metrics.items import Ids, own_evidence, ruled
from fluency.metrics.reply_facts import reply_facts
from fluency.metrics.wrong_pages import needs_card, turn_findings
from fluency.resolver import resolve_page
from fluency.values.answers import Answer, answer_key, replay_key
from fluency.values.causes import Cause, Finding
from fluency.values.items import NO_PAGE_CAUSES, CheckItem, Indicator
from fluency.values.judged import JudgedShot, JudgedTurn
from fluency.values.routes import route_of
from fluency.values.verdict import Verdict

if TYPE_CHECKING:
    from fluency.project import Project

VERBATIM = Text("{text}", "{text}")

Found = tuple[Finding, JudgedShot | None]
"""A finding on a turn's page comes with the shot that showed it, if one did."""


class Delivery(NamedTuple):
    item: CheckItem
    turn: JudgedTurn
    shot: JudgedShot | None = None
    """A page item shows this shot."""
    wrong_page: bool = False
    unchecked: bool = False
    """The turn expects something of its page that could not be checked."""


def deliveries(
    turns: Iterable[JudgedTurn], project: "Project | None", reviewed: Mapping[str, Answer]
) -> Iterator[Delivery]:
    """A judgement that was given in a review stands above the run's own."""
    ids = Ids()
    for each in turns:
        yield _text(_item(ids, "text", each), each, reviewed)
        found = list(_page_findings(each, project))
        # A turn that needs no card has a page item all the same if its page is wrong, or might be.
        if needs_card(each.turn) or (found and not each.turn.excluded):
            yield _page(_item(ids, "page", each), each, found, reviewed)


def delivery_id(indicator: Indicator, case: str, turn: int) -> str:
    return f"{indicator}:{case}:{turn}"


def judged(item: CheckItem, judgement: Answer) -> CheckItem:
    """Give a pending item the judgement of a person or a model."""
    return ruled(item, _as_finding(judgement, item.indicator))


def _as_finding(judgement: Answer, indicator: Indicator) -> Finding:
    valid, invalid = (HELPFUL_REPLY, UNHELPFUL_REPLY) if indicator == "text" else (RELATED_PAGE, UNRELATED_PAGE)
    finding = (valid if judgement.valid else invalid)(witness="person")
    reason = VERBATIM(text=judgement.note) if judgement.note else finding.reason
    return replace(finding, reason=reason, person=judgement.reviewer or "person")


def _item(ids: Ids, indicator: Indicator, each: JudgedTurn) -> CheckItem:
    return CheckItem(
        id=ids.unique(delivery_id(indicator, each.case.id, each.number)),
        metric="delivery",
        indicator=indicator,
        case=each.case.id,
        turn=each.number,
        status="pending",
        query=each.turn.query,
        reply=each.turn.reply,
        replay_key=replay_key(each.turn),
    )


def _text(item: CheckItem, each: JudgedTurn, reviewed: Mapping[str, Answer]) -> Delivery:
    turn = each.turn
    if turn.excluded:
        item = ruled(item, EXCLUSIONS[turn.excluded]())
    elif (talk := turn.conversation) and talk.fault:
        item = ruled(item, MISUSES.get(talk.fault, UNHELPFUL_REPLY)(error=talk.error or talk.fault))
    elif turn.reply is not None and not turn.reply.strip():
        item = ruled(item, EMPTY_REPLY())
    elif judgement := reviewed.get(answer_key(item)) or turn.text_valid:
        item = judged(item, judgement)
    else:
        item = _pending(item, AWAITING)
    return Delivery(item, each)


def _page_findings(each: JudgedTurn, project: "Project | None") -> Iterator[Found]:
    """One device or trial with a wrong page is enough, so a page that was cleared says nothing of the others."""
    if each.turn.excluded:
        yield EXCLUSIONS[each.turn.excluded](witness="run"), None
    facts = [(finding, None) for finding in turn_findings(each.turn, project)]
    shown = [
        (page, shot)
        for shot in each.shots
        if (page := shot.verdict.page) and page.outcome != "good"
        if needs_card(each.turn) or page.cause.code != "no-card"
    ]
    # Where the driver saw why no page opened, that says more than that none did.
    yield from shown if any(page.cause.code in NO_PAGE_CAUSES for page, _ in shown) else facts + shown


def _page(item: CheckItem, each: JudgedTurn, found: list[Found], reviewed: Mapping[str, Answer]) -> Delivery:
    findings = [finding for finding, _ in found]
    shot = _shot_to_show(each, resolve_page(findings), found)
    item = _showing(item, each, shot)
    if judgement := reviewed.get(answer_key(item)) or each.turn.page_valid:
        findings.append(_as_finding(judgement, "page"))
    deciding = resolve_page(findings)
    if deciding is None:
        return Delivery(_open_question(item, shot), each, shot)
    item = ruled(item, deciding, [*findings, *(_on_page(shot.verdict) if shot else ())])
    is_wrong = deciding.outcome == "fault" and deciding.witness != "person"
    item = _where_seen(item, each, shot) if is_wrong and shot else item
    return Delivery(item, each, shot, is_wrong, unchecked=deciding.witness == "expect" and not is_wrong)


def _shot_to_show(each: JudgedTurn, deciding: Finding | None, found: list[Found]) -> JudgedShot | None:
    at_fault = (shot for finding, shot in found if shot and finding == deciding)
    readable = (shot for shot in each.shots if shot.verdict.size)
    named = (shot for shot in each.shots if shot.shot.file)
    return next(chain(at_fault, readable, named), None)


def _on_page(verdict: Verdict) -> list[Finding]:
    return [finding for finding in verdict.findings if finding.question == "page"]


def _open_question(item: CheckItem, shot: JudgedShot | None) -> CheckItem:
    """Nothing is plainly wrong, so the page awaits a judgement, if there is a picture to judge."""
    if shot and not shot.verdict.evaluated:
        return ruled(item, shot.verdict.fluency)
    item = _pending(item, AWAITING if item.size else NO_SCREENSHOT)
    return replace(item, reply_facts=reply_facts(item.reply, item.text))


def _where_seen(item: CheckItem, each: JudgedTurn, shown: JudgedShot) -> CheckItem:
    shot = shown.shot
    causes = {other.shot.device: wrong.cause.code for other in each.shots if (wrong := other.verdict.wrong_page)}
    item = replace(
        item,
        wrong_on=tuple(causes),
        other_causes={
            device: cause
            for device, cause in causes.items()
            if device and device != shot.device and cause != item.cause
        },
        device=shot.device,
        step=shot.step,
        evidence=own_evidence(shot),
        trace=shot.trace,
    )
    if shot.page and route_of(shot.page) != item.page and item.cause not in (*NO_PAGE_CAUSES, "missing-page"):
        return replace(item, page=route_of(shot.page), card_page=item.page)
    return item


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
        moment_ms=verdict.playback.last_page_ms if verdict.playback else None,
    )


def _pending(item: CheckItem, cause: Cause) -> CheckItem:
    lacks_words = item.query is None or item.reply is None
    return replace(ruled(item, NO_TEXT() if lacks_words else cause()), status="pending")
