"""交互体验: one item a screenshot."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from fluency.messages import Lang, Message
from fluency.metrics.evidence import Fault, explain_exclusion, find_fault
from fluency.values.items import CheckItem
from fluency.values.routes import route_of
from fluency.values.run import Run, Shot, Turn
from fluency.values.verdict import Unreadable, Verdict

_NO_SCREENSHOT = Unreadable(
    "missing-file", Message("evidence.reason-no-screenshot"), Message("evidence.advice-no-screenshot")
)


def interaction_items(run: Run, results: Mapping[str, Verdict | Unreadable], lang: Lang) -> list[CheckItem]:
    """`results` holds the pixels' answer for each shot's file."""
    items = []
    ids: Counter[str] = Counter()
    for case, number, turn, shot in _shots(run):
        name = f"fluency:{shot.key or f'{case}:{number}'}:{shot.device or ''}:{shot.trial}"
        ids[name] += 1
        page = shot.page or (turn.card and turn.card.path)
        item = CheckItem(
            id=name if ids[name] == 1 else f"{name}~{ids[name]}",
            metric="interaction",
            indicator="fluency",
            case=case,
            turn=number,
            device=shot.device,
            trial=shot.trial,
            step=shot.step,
            page=route_of(page) if page else None,
            status="excluded",
            screenshot=shot.file or None,
            query=turn.query,
            reply=turn.reply,
            trace=shot.trace,
            evidence=shot.evidence,
        )
        result = results[shot.file] if shot.file else _NO_SCREENSHOT
        items.append(_judged(item, result, shot.excluded or turn.excluded, lang))
    return items


def _shots(run: Run) -> Iterator[tuple[str, int, Turn, Shot]]:
    for case in run.cases:
        for number, turn in enumerate(case.turns, 1):
            # A card without its screenshot, and a turn that was excluded, stay in the report.
            unseen = [Shot("")] if turn.card or turn.excluded else []
            for shot in turn.shots or unseen:
                yield case.id, number, turn, shot


def _judged(item: CheckItem, result: Verdict | Unreadable, excluded: str | None, lang: Lang) -> CheckItem:
    pixels = result if isinstance(result, Verdict) else None
    item = replace(item, sha256=result.sha256, size=pixels.size if pixels else None)
    if excluded:
        return _worded(item, excluded, *explain_exclusion(excluded, item.evidence), lang)
    if fault := find_fault(item.evidence, pixels):
        return _overruled(item, fault, pixels, lang)
    if pixels:
        item = replace(
            item,
            status="passed" if pixels.label == "ok" else "failed",
            verdict=pixels.label,
            confidence=pixels.confidence,
            doubtful=pixels.doubtful,
            region=pixels.region,
            measurements=pixels.measurements,
        )
    return _worded(item, result.cause, result.reason, result.advice, lang)


def _overruled(item: CheckItem, fault: Fault, pixels: Verdict | None, lang: Lang) -> CheckItem:
    item = replace(item, status="failed", verdict=fault.label, confidence=1.0, region=fault.region)
    reason = fault.reason
    if pixels:
        answer = {"verdict": pixels.label, "cause": pixels.cause, "confidence": pixels.confidence}
        item = replace(item, measurements=pixels.measurements, evidence={**item.evidence, "pixels": answer})
        if fault.label and pixels.label != fault.label:
            reason = Message(
                "evidence.despite", {"reason": reason, "verdict": Message(f"common.verdict-{pixels.label}")}
            )
    return _worded(item, fault.cause, reason, fault.advice, lang)


def _worded(item: CheckItem, cause: str | None, reason: Message, advice: Message | None, lang: Lang) -> CheckItem:
    return replace(item, cause=cause, reason=reason.text(lang), advice=advice.text(lang) if advice else None)
