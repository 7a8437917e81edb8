"""Chooses the temperature and the threshold for naming a kind, on owners that no weights were trained on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from fluency.values.frames import UnfitError
from fluency.vision.card import ModelCard
from fluency.vision.classifier import Classification, Classifier
from models.training.example import LABELS
from models.training.real import RealScreen
from models.training.views import View, as_saved, cropped, jpeg_quality_10, observed

# The other views are undone when the screen is found.
VIEWS = (as_saved, cropped, jpeg_quality_10)
TEMPERATURES = np.arange(0.5, 2.5, 0.05).round(2)
KIND_THRESHOLDS = np.arange(0.5, 0.91, 0.05).round(2)
KIND_PRECISION = 0.9

Look = tuple[RealScreen, Classification]


def calibrate(folder: Path, held_out: Sequence[RealScreen]) -> ModelCard:
    """The models in `folder` have a temperature of 1."""
    classifier = Classifier(folder)
    seen = [look for view in VIEWS for look in looks(held_out, view, classifier)]
    temperature = min(TEMPERATURES.tolist(), key=lambda each: cross_entropy(seen, each))
    return replace(classifier.card, temperature=temperature, kind_threshold=_kind_threshold(seen))


def looks(screens: Sequence[RealScreen], view: View, classifier: Classifier) -> Iterator[Look]:
    for screen in screens:
        # Cropping cuts off the skip button, without which an advert is a poster.
        if view is not cropped or screen.kind != "fullscreen-ad":
            with suppress(UnfitError):
                yield screen, observed(view(screen.path), classifier).classification


def cross_entropy(seen: Sequence[Look], temperature: float = 1) -> float:
    odds = np.array([list(answer.labels.values()) for _, answer in seen]) ** (1 / temperature)
    truth = [LABELS.index(screen.label.replace("black", "blank")) for screen, _ in seen]
    return float(-np.log(odds[range(len(truth)), truth] / odds.sum(1) + 1e-9).mean())


def _kind_threshold(seen: Sequence[Look]) -> float:
    """Returns the lowest at which the kinds that get named are right often enough."""
    kinds = [(answer.kinds["blocked"], screen.kind) for screen, answer in seen if screen.label == "blocked"]
    for threshold in KIND_THRESHOLDS.tolist():
        right = [each[kind] >= threshold for each, kind in kinds if max(each.values()) >= threshold]
        if right and np.mean(right) >= KIND_PRECISION:
            return float(threshold)
    return 0.95
