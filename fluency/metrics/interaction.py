"""交互体验: one item for each screenshot or recording."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fluency.metrics.items import Ids, ruled
from fluency.metrics.wrong_pages import opened_no_page
from fluency.values.items import CheckItem, Overruled
from fluency.values.judged import JudgedTurn
from fluency.values.routes import route_of
from fluency.values.run import Shot, Turn
from fluency.values.verdict import Verdict


def owed_shots(turn: Turn, *, page_judged: bool = False) -> tuple[Shot, ...]:
    """A turn that should have a screenshot and has none gets an empty one, so that it counts as not evaluated."""
    should = turn.card or turn.excluded or turn.expect or turn.person_verdict or turn.page_valid or page_judged
    return turn.shots or ((Shot(""),) if should and not turn.no_card else ())


def interaction_items(turns: Iterable[JudgedTurn]) -> Iterator[CheckItem]:
    ids = Ids()
    for each in turns:
        for shot, verdict in each.shots:
            id = ids.unique(f"fluency:{shot.key or f'{each.case.id}:{each.number}'}:{shot.device or ''}:{shot.trial}")
            if not opened_no_page(each.turn, verdict):
                yield _with_verdict(_item(id, each, shot), verdict)


def _item(id: str, each: JudgedTurn, shot: Shot) -> CheckItem:
    card = each.turn.card
    named = route_of(card.path) if card and card.path else None
    page = route_of(shot.page) if shot.page else named
    return CheckItem(
        id=id,
        metric="interaction",
        indicator="fluency",
        case=each.case.id,
        turn=each.number,
        device=shot.device,
        trial=shot.trial,
        step=shot.step,
        page=page,
        card_page=named if named != page else None,
        status="excluded",
        screenshot=shot.file or None,
        query=each.turn.query,
        reply=each.turn.reply,
        trace=shot.trace,
        evidence=shot.evidence,
    )


def _with_verdict(item: CheckItem, verdict: Verdict) -> CheckItem:
    item = replace(ruled(item, verdict.ruling), sha256=verdict.sha256, size=verdict.size)
    if not verdict.evaluated:
        return item
    if playback := verdict.playback:
        item = replace(
            item, timeline=playback.timeline, longest_wait_ms=playback.longest_wait_ms, moment_ms=playback.moment_ms
        )
    return replace(
        item,
        verdict=verdict.label,
        confidence=verdict.ruling.confidence,
        measurements=verdict.measurements,
        text=verdict.text,
        overruled=_overruled(verdict),
        evidence={**item.evidence, **_picture_alone(verdict)},
    )


def _overruled(verdict: Verdict) -> Overruled | None:
    first = verdict.steps[0].ruling
    # A person overrules whatever stood before, which a check after the classifier may have said.
    if verdict.ruling.person and len(verdict.steps) > 1:
        first = verdict.steps[-2].ruling
    if first.label is None or first.label == verdict.label:
        return None
    # Later checks may agree with the one that made the change.
    check, ruling = next(step for step in verdict.steps if step.ruling.label == verdict.label)
    if verdict.steps[-1].check == "driver" or verdict.ruling.person:
        check, ruling = verdict.steps[-1]
    cause = None if first.label == "ok" else first.cause.code
    return Overruled(verdict=first.label, cause=cause, by=check, person=ruling.person)


def _picture_alone(verdict: Verdict) -> dict[str, object]:
    """Where the driver had the last word, `evidence.pixels` keeps what the picture showed."""
    before = replace(verdict, steps=verdict.steps[:-1])
    if verdict.steps[-1].check != "driver" or before.label is None:
        return {}
    return {"pixels": {"verdict": before.label, "cause": before.cause, "confidence": before.ruling.confidence}}
