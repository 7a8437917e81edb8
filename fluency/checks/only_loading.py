"""A page that only says it is loading is blank, though its few words look like an empty state's."""

from fluency.checks.kinds import SPINNER
from fluency.checks.page import is_centred, sparse_page
from fluency.checks.quoting import quoting
from fluency.checks.vocabulary import says
from fluency.checks.vocabulary.errors import ERRORS
from fluency.checks.vocabulary.states import EMPTY, LOADING, RECORDS
from fluency.values.causes import Finding
from fluency.vision.observation import Observation

# Tabs and a search box end above this share of the height, and their labels are no longer than this many heights.
TABS_END, LONGEST_TAB = 0.24, 7
# Twice the edges of the busiest loading page in `screens/train`. More is a picture, and so content.
BUSIEST = 0.04


def only_loading(seen: Observation, so_far: Finding) -> Finding | None:
    if so_far.label != "ok" or seen.busyness >= BUSIEST:
        return None
    page = sparse_page(seen)
    if not page or not (waits := [line for line in page.saying(LOADING) if line in page.body]):
        return None
    if any(says(line.text, EMPTY + ERRORS + RECORDS) for line in page.body):
        return None
    rest = [line for line in page.words if not says(line.text, LOADING)]
    tabs = [line for line in rest if line.y < min(TABS_END, waits[0].y) and line.length < LONGEST_TAB]
    content = [line for line in rest if line not in tabs]
    # One centred line may be the app's name under its logo.
    if len(content) > 1 or not all(map(is_centred, content)):
        return None
    return quoting(SPINNER(confidence=0.9, doubtful=bool(rest), region=waits[0].region), waits[0].text)
