"""A skip button in a corner gives away a splash advert that the classifier took for a page."""

from fluency.checks.kinds import FULLSCREEN_AD
from fluency.checks.page import STATUS_BAR, sparse_page
from fluency.checks.quoting import quoting
from fluency.checks.vocabulary import adverts, says
from fluency.values.causes import Finding
from fluency.vision.lines import CORNERS, Line
from fluency.vision.observation import Observation

# The classifier's chances of an advert, chosen on `screens/train`. From the first, the corners are searched closely.
# From the second, a plain 跳过 is enough, though a welcome tour has one too.
POSSIBLE, PLAUSIBLE = 0.005, 0.1
# In its own heights.
LONGEST_BUTTON = 8
# A plain splash advert has a slogan and little else.
SLOGAN_LINES = 4


def skip_button(seen: Observation, so_far: Finding) -> Finding | None:
    if so_far.label != "ok":
        return None
    answer = seen.classification
    chance = answer.labels["blocked"] * answer.kinds["blocked"][FULLSCREEN_AD.code]
    if chance >= POSSIBLE:
        lines = list(seen.corner_lines)
    elif (page := sparse_page(seen)) and len(page.body) <= SLOGAN_LINES:
        lines = [line for line in seen.lines if line.y > STATUS_BAR and _in_a_corner(line) and line.x > 0.5]
    else:
        return None
    for line in lines:
        if line.length < LONGEST_BUTTON and says(
            line.text, adverts.SKIP if chance >= PLAUSIBLE else adverts.TIMED_SKIP
        ):
            certain = says(line.text, adverts.TIMED_SKIP)
            found = FULLSCREEN_AD(confidence=0.9 if certain else 0.7, doubtful=not certain, region=line.region)
            return quoting(found, line.text)
    return None


def _in_a_corner(line: Line) -> bool:
    return any(left < line.x < right and top < line.y < bottom for left, top, right, bottom in CORNERS)
