"""A full-screen advert can be skipped or closed. A poster or a photograph that cannot is the page itself."""

from fluency.checks.kinds import FULLSCREEN_AD, OVERLAY
from fluency.checks.vocabulary import adverts, says
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.crosses import cross_likeness
from fluency.vision.lines import READING_SIDE
from fluency.vision.observation import Observation

POSTER = Cause(
    "ok",
    "ok",
    name=Text("Usable", "页面可用"),
    reason=Text(
        "The page looks like a full-screen advert, but no skip or close control was found, so it is taken as content.",
        "页面看起来像全屏广告，但没有找到跳过或关闭按钮，因此视为页面内容。",
    ),
)

# Chosen on `screens/train`, low on purpose: a cross that is imagined only leaves the classifier's answer as it was.
CROSS = 0.72
# Where the classifier names no kind, its chance of an advert among the blockers must still be this high.
MOSTLY_ADVERT = 0.6
# In its own heights, the longest that a button's words are.
LONGEST_CONTROL = 12


def poster(seen: Observation, so_far: Finding) -> Finding | None:
    if so_far.cause.code not in (FULLSCREEN_AD.code, OVERLAY.code):
        return None
    if so_far.cause.code == OVERLAY.code and seen.classification.kinds["blocked"][FULLSCREEN_AD.code] < MOSTLY_ADVERT:
        return None
    if has_advert_controls(seen):
        return None
    # A control may have been missed, so a person should look.
    return POSTER(confidence=0.6, doubtful=True)


def has_advert_controls(seen: Observation) -> bool:
    """The cheapest signs are looked for first."""
    signs = adverts.SKIP + adverts.CLOSE + adverts.MARKS
    return (
        any(says(line.text, signs) for line in seen.corner_lines if line.length < LONGEST_CONTROL)
        or cross_likeness(seen.pixels(READING_SIDE)) >= CROSS
        or any(says(line.text, signs) for line in reversed(seen.lines))
    )
