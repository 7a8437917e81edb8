"""A blocker's own words, added to its reason so that a developer can search the source for them."""

from fluency.checks.page import SHORTEST_LINE, STATUS_BAR, has_words
from fluency.checks.quoting import quoting
from fluency.checks.vocabulary import says
from fluency.checks.vocabulary.states import STOCK_LABELS
from fluency.values.causes import Finding
from fluency.vision.observation import Observation

MOST_READ = 3
# A line this much taller than the first is a headline, and is read before it.
HEADLINE = 1.4


def blocker_words(seen: Observation, so_far: Finding) -> Finding | None:
    if so_far.label != "blocked" or not (region := so_far.region):
        return None
    lines = [line for line in seen.lines if line.length >= SHORTEST_LINE and line.top > STATUS_BAR]
    lines = [line for line in lines if region.holds_middle_of(line.region)]
    headlines = [line for line in lines if line.height > HEADLINE * lines[0].height]
    for line in [*sorted(headlines, key=lambda line: -line.height)[:1], *lines][:MOST_READ]:
        if has_words(line.text) and not says(line.text, STOCK_LABELS):
            return quoting(so_far, line.text)
    return None
