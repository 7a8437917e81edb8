"""Whether the page is usable, as the combination judges its picture and its words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fluency.checks.clues import picture_clues, skip_button, word_clues
from fluency.checks.flatness import FLAT_CAUSES
from fluency.checks.kinds import FULLSCREEN_AD, KINDS, OK, OVERLAY, SPINNER, UNSURE, undecided
from fluency.checks.page import Page
from fluency.messages import Text
from fluency.values.boxes import Box
from fluency.values.causes import Cause, Finding
from fluency.values.verdict import TextLine
from fluency.vision.combination import shipped_combination
from fluency.vision.observation import Observation
from fluency.vision.region import blocker_box, region_of

IT_SAYS = Text("{reason} It says “{words}”.", "{reason}其中的文字为「{words}」。")

# A verdict that is less likely than this is marked doubtful, and comes early in review.
DOUBTFUL_BELOW = 0.92
# A line this much taller than a blocker's first is its headline.
HEADLINE = 1.4
# Every dialog has such words, so a search of the source for them finds nothing of use.
STOCK_LABEL = re.compile(
    r"([温溫]馨|系统)?提示|确[定认]|取消|关闭|完成|.*申请(使用)?|ok|cancel|close|done|tips?|notice|alert"
)


def appearance(seen: Observation) -> Iterator[Finding]:
    page = Page(seen) if seen.options.depth == "thorough" else None
    clues = picture_clues(seen) | (word_clues(seen, page) if page else {})
    combination = shipped_combination(seen.options.depth)
    faults = combination(clues)
    probability = sum(faults.values())
    confidence = round(max(probability, 1 - probability), 3)
    if faults["blocked"] > faults["blank"]:
        suspect, region, quoted = _blocker(seen, page)
    else:
        suspect, region, quoted = _blankness(seen, page, clues)

    if probability < combination.pass_below:
        finding = OK() if confidence >= DOUBTFUL_BELOW else UNSURE(suspect=suspect.name(), probability=probability)
    elif probability < combination.fail_from:
        yield undecided(suspect, probability, region)
        return
    else:
        finding = suspect(region=region)
        if quoted:
            finding = replace(finding, reason=IT_SAYS(reason=finding.reason, words=quoted.text))
    yield replace(
        finding,
        witness="model",
        confidence=confidence,
        doubtful=confidence < DOUBTFUL_BELOW,
        fault_probability=round(probability, 3),
    )


def _blocker(seen: Observation, page: Page | None) -> tuple[Cause, Box | None, TextLine | None]:
    """Return the likeliest blocker, its region, and words of its own that a developer can search the source for."""
    if page and seen.classification.labels["ok"] > 0.5 and (skip := skip_button(seen, page)):
        return FULLSCREEN_AD, skip.region, skip
    kinds = seen.classification.kinds["blocked"]
    kind = max(kinds, key=kinds.__getitem__)
    cause = KINDS[kind] if kinds[kind] >= seen.classifier.card.kind_threshold else OVERLAY
    region = region_of(blocker_box(seen.classification.blocker), seen.screen)
    inside = [line for line in page.words if region.holds_middle_of(line.region)] if page else []
    lines = [line for line in inside if not STOCK_LABEL.fullmatch(line.text.lower())]
    if not lines:
        return cause, region, None
    tallest = max(lines, key=lambda line: line.region.height)
    return cause, region, tallest if tallest.region.height > HEADLINE * lines[0].region.height else lines[0]


def _blankness(
    seen: Observation, page: Page | None, clues: dict[str, float]
) -> tuple[Cause, Box | None, TextLine | None]:
    """Return the likeliest kind of blank page, with the region and the words of a wait or a toast on it."""
    flat = FLAT_CAUSES[seen.histogram.colour]
    if page and page.headline and clues["only-waits"] + clues["lone-toast"] > 0.5:
        return SPINNER if clues["only-waits"] > clues["lone-toast"] else flat, page.headline.region, page.headline
    kinds = seen.classification.kinds["blank"]
    return KINDS.get(max(kinds, key=kinds.__getitem__), flat), None, None
