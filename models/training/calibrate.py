"""Chooses the temperature and the thresholds, on owners whose screenshots the network has not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fluency.vision.card import ModelCard
from fluency.vision.classifier import CLOSE, Classifier, fitted
from fluency.vision.content import content_area
from fluency.vision.decoding import decode
from fluency.vision.histogram import measure
from fluency.vision.judging import chances
from models.training.example import LABELS
from models.training.real import RealScreen
from models.training.views import VIEWS

# A false alarm against a miss. The targets allow 1% of false alarms, 3% of blocked missed and 8% of blank.
FALSE_ALARM_COSTS = {"blocked": 3, "blank": 8}
KIND_PRECISION = 0.9


def calibrate(classifier: Classifier, held_out: Sequence[RealScreen]) -> ModelCard:
    """`classifier` has a temperature of 1."""
    answers, histograms = [], []
    for screen in (decode(view(each.path), CLOSE) for each in held_out for view in VIEWS):
        answers.append(classifier(screen))
        histograms.append(measure(content_area(fitted(screen, CLOSE), screen.size)))
    screens = [screen for screen in held_out for _ in VIEWS]
    truth = np.array([LABELS.index(screen.label.replace("black", "blank")) for screen in screens])

    def at(temperature: float) -> np.ndarray:
        tempered = ({label: chance ** (1 / temperature) for label, chance in each.labels.items()} for each in answers)
        rows = zip(histograms, answers, tempered, strict=True)
        return np.array([chances(histogram, replace(answer, labels=labels)) for histogram, answer, labels in rows])

    temperature = min(np.arange(0.5, 2.5, 0.05), key=lambda t: -np.log(at(t)[np.arange(len(truth)), truth]).mean())
    kinds = [
        (max(answer.kinds["blocked"].values()), answer.kinds["blocked"][screen.kind])
        for answer, screen in zip(answers, screens, strict=True)
        if screen.label == "blocked"
    ]
    return replace(
        classifier.card,
        temperature=round(float(temperature), 2),
        fault_thresholds={label: _fault_threshold(label, at(temperature), truth) for label in FALSE_ALARM_COSTS},
        kind_threshold=_kind_threshold(*np.array(kinds).T),
    )


def _fault_threshold(label: str, shares: np.ndarray, truth: np.ndarray) -> float:
    """The cheapest, with each error counted softly: a hard count of so few would follow single pictures."""
    index = LABELS.index(label)
    fault = np.where(shares[:, 1:].argmax(1) + 1 == index, 1 - shares[:, 0], 0)

    def cost(threshold: float) -> float:
        odds = (fault / (1 - fault + 1e-9) * (1 - threshold) / threshold) ** 2
        flagged = odds / (1 + odds)
        return (1 - flagged[truth == index]).mean() + FALSE_ALARM_COSTS[label] * flagged[truth == 0].mean()

    # Under a half, a page would fail that is more likely good.
    return round(float(min(np.arange(0.5, 0.91, 0.05), key=cost)), 2)


def _kind_threshold(likeliest: np.ndarray, true_kind: np.ndarray) -> float:
    """The lowest at which the kinds that get named are right often enough."""
    for threshold in np.arange(0.5, 0.95, 0.05):
        named = likeliest >= threshold
        if named.any() and (likeliest == true_kind)[named].mean() >= KIND_PRECISION:
            return round(float(threshold), 2)
    return 0.95
