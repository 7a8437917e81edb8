"""The first look: the classifier's answer, weighed with how flat the content area is."""

from fluency.checks.flatness import FLAT_CAUSES
from fluency.checks.kinds import KINDS, OK, OVERLAY, UNSURE
from fluency.values.causes import Cause, Finding
from fluency.vision.classifier import Classification
from fluency.vision.histogram import Histogram
from fluency.vision.observation import Observation
from fluency.vision.region import blocker_box, region_of

# No good page of `screens/train` has a flat content area. Yet the area is cut for the tallest bars, and in a capture
# without any, a first line can lie above it. So flatness multiplies the odds of blank, and does not settle them.
FLAT_ODDS = 10


def first_look(seen: Observation) -> Finding:
    answer, card = seen.classification, seen.classifier.card
    ok, blocked, blank = probabilities(seen.histogram, answer)
    fault, probability = (_blocker(seen), blocked) if blocked > blank else (_blankness(seen), blank)
    if 1 - ok >= card.fault_thresholds["blocked" if blocked > blank else "blank"]:
        region = region_of(blocker_box(answer.blocker), seen.screen) if blocked > blank else None
        return fault(confidence=round(probability, 3), doubtful=probability < card.doubtful_below, region=region)
    if ok < card.doubtful_below:
        return UNSURE(confidence=round(ok, 3), doubtful=True, suspect=fault.name(), probability=probability)
    return OK(confidence=round(ok, 3))


def probabilities(histogram: Histogram, answer: Classification) -> list[float]:
    """Return the probabilities of ok, blocked and blank."""
    labels = answer.labels
    odds = (labels["ok"], labels["blocked"], labels["blank"] * (FLAT_ODDS if histogram.flat else 1))
    return [each / sum(odds) for each in odds]


def _blocker(seen: Observation) -> Cause:
    kinds = seen.classification.kinds["blocked"]
    kind = max(kinds, key=kinds.__getitem__)
    return KINDS[kind] if kinds[kind] >= seen.classifier.card.kind_threshold else OVERLAY


def _blankness(seen: Observation) -> Cause:
    kinds = seen.classification.kinds["blank"]
    kind = max(kinds, key=kinds.__getitem__)
    return FLAT_CAUSES[seen.histogram.colour] if kind == "flat" else KINDS[kind]
