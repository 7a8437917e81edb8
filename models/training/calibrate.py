"""Chooses the temperature and the thresholds, on owners whose screenshots no weights were trained on.

The thresholds are chosen by the whole verdict, with every later check having its say.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fluency.checks import judge
from fluency.checks.classifier import chances
from fluency.values.causes import Label
from fluency.values.frames import UnfitError
from fluency.vision.card import ModelCard
from fluency.vision.classifier import Classification, Classifier
from fluency.vision.histogram import Histogram
from models.training.example import LABELS
from models.training.real import RealScreen
from models.training.views import View, as_saved, cropped, jpeg_quality_10, observed

# The other views are undone when the screen is found.
VIEWS = (as_saved, cropped, jpeg_quality_10)
# A false alarm against a miss. The targets allow 0.75% of false alarms, 2% of blocked missed and 5% of blank.
FALSE_ALARM_COSTS: dict[Label, float] = {"blocked": 3, "blank": 7}
# Under a half, a page would fail that is more likely good. Over three quarters, one would pass that is clearly not.
FAULT_THRESHOLDS = np.arange(0.5, 0.76, 0.05)
KIND_THRESHOLDS = np.arange(0.5, 0.91, 0.05)
KIND_PRECISION = 0.9
# One verdict in ten may be doubtful. This leaves room for a harder set than the held-out one.
MOST_DOUBTFUL = 0.075


@dataclass(frozen=True)
class Look:
    """The first look at one view of one screenshot."""

    screen: RealScreen
    view: View
    histogram: Histogram
    answer: Classification

    @property
    def truth(self) -> int:
        return LABELS.index(self.screen.label.replace("black", "blank"))

    def chances(self, temperature: float) -> list[float]:
        labels = {label: chance ** (1 / temperature) for label, chance in self.answer.labels.items()}
        return chances(self.histogram, replace(self.answer, labels=labels))


def calibrate(folder: Path, held_out: Sequence[RealScreen]) -> ModelCard:
    """The models in `folder` have a temperature of 1."""
    classifier = Classifier(folder)
    looks = [look for screen in held_out for view in VIEWS if (look := _look(screen, view, classifier))]

    def surprise(temperature: float) -> float:
        return -sum(np.log(look.chances(temperature)[look.truth] + 1e-9) for look in looks)

    temperature = round(min(np.arange(0.5, 2.5, 0.05).tolist(), key=surprise), 2)
    card = replace(classifier.card, temperature=temperature, kind_threshold=_kind_threshold(looks))
    thresholds = {label: _fault_threshold(label, looks, classifier, card) for label in FALSE_ALARM_COSTS}
    classifier.card = replace(card, fault_thresholds=thresholds)
    return replace(classifier.card, doubtful_below=_doubtful_below(held_out, classifier))


def _look(screen: RealScreen, view: View, classifier: Classifier) -> Look | None:
    seen = observed(view(screen.path), classifier)
    try:
        return Look(screen, view, seen.histogram, seen.classification)
    except UnfitError:
        return None


def _fault_threshold(label: Label, looks: Sequence[Look], classifier: Classifier, card: ModelCard) -> float:
    """The cheapest, with each error counted softly: a hard count of so few would follow single pictures."""
    index = LABELS.index(label)
    odds, costs = [], []
    for look, weight in zip(looks, _weights(looks), strict=True):
        ok, *faults = look.chances(card.temperature)
        # Far from every threshold, the choice changes nothing.
        if look.truth in (0, index) and np.argmax(faults) + 1 == index and 0.02 < ok < 0.75:
            passed, failed = (_fails(look, classifier, card, threshold) for threshold in (2, 0))
            odds.append((1 - ok) / ok)
            costs.append((failed - passed) * (FALSE_ALARM_COSTS[label] if look.truth == 0 else -1) * weight)

    def cost(threshold: float) -> float:
        leaning: NDArray[np.float64] = (np.array(odds) * (1 - threshold) / threshold) ** 2
        return float(leaning / (1 + leaning) @ np.array(costs))

    return round(float(min(FAULT_THRESHOLDS.tolist(), key=cost)), 2)


def _weights(looks: Sequence[Look]) -> list[float]:
    """Each label's add up to 1. One owner's pages are alike, so many of them count for little more than a few."""
    alike = Counter((look.screen.owner, look.truth) for look in looks)
    weights = np.array([alike[look.screen.owner, look.truth] ** -0.5 for look in looks])
    truth = [look.truth for look in looks]
    return list(weights / np.bincount(truth, weights)[truth])


def _fails(look: Look, classifier: Classifier, card: ModelCard, threshold: float) -> bool:
    classifier.card = replace(card, fault_thresholds=dict.fromkeys(FALSE_ALARM_COSTS, threshold))
    return judge(observed(look.view(look.screen.path), classifier)).label != "ok"


def _kind_threshold(looks: Sequence[Look]) -> float:
    """The lowest at which the kinds that get named are right often enough."""
    kinds = [(look.answer.kinds["blocked"], look.screen.kind) for look in looks if look.screen.label == "blocked"]
    for threshold in KIND_THRESHOLDS.tolist():
        right = [each[kind] >= threshold for each, kind in kinds if max(each.values()) >= threshold]
        if right and np.mean(right) >= KIND_PRECISION:
            return round(float(threshold), 2)
    return 0.95


def _doubtful_below(held_out: Sequence[RealScreen], classifier: Classifier) -> float:
    """The highest that marks few enough. Doubts that the words raise count too."""
    verdicts = [judge(observed(as_saved(screen.path), classifier)) for screen in held_out]
    confidences = [
        verdict.ruling.confidence
        if verdict.ruling.confidence == verdict.steps[0].ruling.confidence
        else float(not verdict.ruling.doubtful)
        for verdict in verdicts
    ]
    return max(0.5, float(np.floor(100 * np.quantile(confidences, MOST_DOUBTFUL)) / 100))
