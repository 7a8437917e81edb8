"""交互体验: one item for each screenshot or recording."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fluency.messages import Text, common
from fluency.metrics.items import Ids, own_evidence, ruled
from fluency.metrics.wrong_pages import opened_no_page
from fluency.values.items import CheckItem, Overruled
from fluency.values.judged import JudgedTurn
from fluency.values.routes import route_of
from fluency.values.run import Shot, Turn
from fluency.values.verdict import Verdict

DESPITE = Text("{reason} The picture alone reads as {verdict}.", "{reason}仅看截图的结果为“{verdict}”。")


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
        evidence=own_evidence(shot),
    )


def _with_verdict(item: CheckItem, verdict: Verdict) -> CheckItem:
    weighed = (each for each in verdict.findings if each.question == "fluency")
    item = replace(ruled(item, verdict.fluency, weighed), sha256=verdict.sha256, size=verdict.size)
    if not verdict.evaluated:
        return item
    if playback := verdict.playback:
        item = replace(
            item, timeline=playback.timeline, longest_wait_ms=playback.longest_wait_ms, moment_ms=playback.moment_ms
        )
    item = replace(
        item,
        verdict=verdict.label,
        confidence=verdict.fluency.confidence,
        measurements=verdict.measurements,
        text=verdict.text,
    )
    return _with_overruled(item, verdict)


def _with_overruled(item: CheckItem, verdict: Verdict) -> CheckItem:
    before, after = verdict.overruled, verdict.fluency
    # A timeline contradicts nobody: it only knows more frames than the last.
    if before is None or (label := before.likeliest_label) is None or after.witness == "timeline":
        return item
    cause = None if before.label == "ok" else before.cause.code
    if before.label != after.label:
        item = replace(item, overruled=Overruled(verdict=label, cause=cause, by=after.witness, person=after.person))
    if after.witness == "driver":
        pixels = {"verdict": label, "cause": cause, "confidence": before.confidence}
        item = replace(item, evidence={**item.evidence, "pixels": pixels})
        if label != after.label:
            item = replace(item, reason=DESPITE(reason=after.reason, verdict=common.VERDICTS[label]()))
    return item
