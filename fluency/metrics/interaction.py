"""交互体验: one item a screenshot."""

from collections.abc import Mapping
from dataclasses import replace

from fluency.messages import Lang
from fluency.values.items import CheckItem
from fluency.values.run import Run
from fluency.values.verdict import Unreadable, Verdict


def interaction_items(run: Run, results: Mapping[str, Verdict | Unreadable], lang: Lang) -> list[CheckItem]:
    """`results` holds the pixels' answer for each shot's file."""
    items = []
    for case in run.cases:
        for number, turn in enumerate(case.turns, 1):
            for shot in turn.shots:
                result = results[shot.file]
                item = CheckItem(
                    id=f"fluency:{case.id}:{number}:{shot.device or ''}:{shot.trial}",
                    metric="interaction",
                    indicator="fluency",
                    case=case.id,
                    turn=number,
                    device=shot.device,
                    trial=shot.trial,
                    status="excluded",
                    cause=result.cause,
                    screenshot=shot.file,
                    sha256=result.sha256,
                    reason=result.reason.text(lang),
                    advice=result.advice.text(lang) if result.advice else None,
                )
                if isinstance(result, Verdict):
                    item = replace(
                        item,
                        status="passed" if result.label == "ok" else "failed",
                        verdict=result.label,
                        confidence=result.confidence,
                        doubtful=result.doubtful,
                        region=result.region,
                        size=result.size,
                        measurements=result.measurements,
                    )
                items.append(item)
    return items
