"""Chooses the temperature and the thresholds, on owners whose screenshots the network has not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fluency.vision.card import ModelCard
from fluency.vision.classifier import CLOSE, Classifier
from fluency.vision.decoding import decode
from models.training.real import RealScreen
from models.training.views import VIEWS

# The targets allow 1% of false alarms and 3% of misses.
FALSE_ALARM_COST = 3
KIND_PRECISION = 0.9


def calibrate(classifier: Classifier, held_out: Sequence[RealScreen]) -> ModelCard:
    card = classifier.card
    screens = [screen for screen in held_out for _ in VIEWS]
    answers = [classifier(decode(view(screen.path), CLOSE)) for screen in held_out for view in VIEWS]
    logits = np.log([[answer.labels[label] for label in card.labels] for answer in answers]) * card.temperature
    truth = np.array([card.labels.index(screen.label.replace("black", "blank")) for screen in screens])

    def chances(temperature: float) -> np.ndarray:
        odds = np.exp(logits / temperature)
        return odds / odds.sum(1, keepdims=True)

    temperature = min(np.arange(0.5, 2.5, 0.05), key=lambda t: -np.log(chances(t)[np.arange(len(truth)), truth]).mean())
    ok = card.labels.index("ok")
    kinds = [
        (max(answer.kinds["blocked"].values()), answer.kinds["blocked"][screen.kind])
        for answer, screen in zip(answers, screens, strict=True)
        if screen.label == "blocked"
    ]
    return replace(
        card,
        temperature=round(float(temperature), 2),
        fault_threshold=_fault_threshold(1 - chances(temperature)[:, ok], truth != ok),
        kind_threshold=_kind_threshold(*np.array(kinds).T),
    )


def _fault_threshold(fault: np.ndarray, faulty: np.ndarray) -> float:
    """The cheapest, with each error counted softly: a hard count of so few would follow single pictures."""

    def cost(threshold: float) -> float:
        odds = (fault / (1 - fault + 1e-9) * (1 - threshold) / threshold) ** 2
        flagged = odds / (1 + odds)
        return (1 - flagged[faulty]).mean() + FALSE_ALARM_COST * flagged[~faulty].mean()

    return round(float(min(np.arange(0.3, 0.91, 0.05), key=cost)), 2)


def _kind_threshold(likeliest: np.ndarray, true_kind: np.ndarray) -> float:
    """The lowest at which the kinds that get named are right often enough."""
    for threshold in np.arange(0.5, 0.95, 0.05):
        named = likeliest >= threshold
        if named.any() and (likeliest == true_kind)[named].mean() >= KIND_PRECISION:
            return round(float(threshold), 2)
    return 0.95
