"""A box with a spinner blocks the page, and the same box with a tick is a toast. Only a close look tells which."""

from fluency.checks.kinds import LOADING_MASK
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.observation import Observation
from fluency.vision.region import blocker_box, region_of

TOAST = Cause(
    "ok",
    "ok",
    name=Text("Usable", "页面可用"),
    reason=Text(
        "The box on the page is a passing toast: seen closely, it holds no spinner.",
        "页面上的小框是会自动消失的轻提示：放大后未见加载图标。",
    ),
)

# The first look must have marked a box this surely, and no larger than these shares of the screen's width and height.
MARKED, WIDEST, TALLEST = 0.5, 0.75, 0.3
# Its chance of a toast or a loading box, from which the box is worth a close look.
WORTH_A_LOOK = 0.3
# The close look overrules the first from this chance on. Both numbers were chosen on the held-out owners.
SURE = 0.8


def close_look(seen: Observation, so_far: Finding) -> Finding | None:
    if so_far.label not in ("ok", "blocked") or not _shows_a_box(seen):
        return None
    sign, cause = ("toast", TOAST) if so_far.label == "blocked" else ("loading", LOADING_MASK)
    chance = seen.signs[sign]
    if chance < SURE:
        return None
    region = region_of(blocker_box(seen.classification.blocker), seen.screen) if cause is LOADING_MASK else None
    return cause(confidence=round(chance, 3), doubtful=chance < seen.classifier.card.doubtful_below, region=region)


def _shows_a_box(seen: Observation) -> bool:
    answer = seen.classification
    toast = answer.labels["ok"] * answer.kinds["ok"]["toast"]
    loading = answer.labels["blocked"] * answer.kinds["blocked"][LOADING_MASK.code]
    if toast + loading < WORTH_A_LOOK or answer.blocker.max() < MARKED:
        return False
    box = blocker_box(answer.blocker)
    return box.width <= WIDEST and box.height <= TALLEST
