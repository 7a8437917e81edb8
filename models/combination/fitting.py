"""Fits the combination's weights and its two thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from fluency.values.causes import Label
from fluency.vision.combination import Combination

# These are the clues to each fault. The fit starts from these weights, under which the first look decides alone.
PICTURE_CLUES: dict[Label, dict[str, float]] = {
    "blocked": {"constant": 0, "looks-blocked": 1, "spinner-in-box": 0},
    "blank": {"constant": 0, "looks-blank": 1, "flat": 0},
}
WORD_CLUES: dict[Label, tuple[str, ...]] = {
    "blocked": ("skip-button", "adverts-skip-button", "bare-poster"),
    "blank": ("only-waits", "says-why", "lone-toast", "has-content"),
}
# This is the standard deviation of each weight's Gaussian prior.
SPREAD = 5
# The band leaves this share of the held-out screenshots undecided.
UNDECIDED = 0.022
# A false alarm costs this much more than a missed fault, so the band reaches that much nearer to certainty above.
ALARM_COST = 4 / 3


@dataclass(frozen=True)
class Case:
    clues: dict[str, float]
    label: str
    """It is `ok`, `blocked` or `blank`."""
    source: str
    """This names the view of a real screenshot, or is `drawn`."""
    weight: float = 1


def fit(cases: Sequence[Case], depth: str) -> Combination:
    starts = {
        fault: clues | dict.fromkeys(WORD_CLUES[fault] if depth == "thorough" else (), 0.0)
        for fault, clues in PICTURE_CLUES.items()
    }
    weights = _likeliest_weights(cases, starts)
    unbanded = Combination(weights, 0.5, 0.5)
    probabilities = [sum(unbanded(case.clues).values()) for case in cases if case.source == "as_saved"]
    return Combination(weights, *band(probabilities, UNDECIDED))


def band(probabilities: Sequence[float], share: float) -> tuple[float, float]:
    """Return the thresholds that leave undecided this share of the pages: those whose verdicts risk the most."""
    risks = [min(probability, ALARM_COST * (1 - probability)) for probability in probabilities]
    pass_below = round(min(float(np.quantile(risks, 1 - share)), 0.5), 3)
    return pass_below, round(1 - pass_below / ALARM_COST, 3)


def _likeliest_weights(cases: Sequence[Case], starts: dict[Label, dict[str, float]]) -> dict[Label, dict[str, float]]:
    clues = [torch.tensor([[float(case.clues[name]) for name in names] for case in cases]) for names in starts.values()]
    priors = [torch.tensor([float(weight) for weight in names.values()]) for names in starts.values()]
    weights = [prior.clone().requires_grad_() for prior in priors]
    labels = torch.tensor([["ok", *starts].index(case.label) for case in cases])
    counts = torch.tensor([float(case.weight) for case in cases])
    optimiser = torch.optim.LBFGS(weights, max_iter=500, line_search_fn="strong_wolfe")

    def cost() -> torch.Tensor:
        optimiser.zero_grad()
        logits = torch.stack([torch.zeros(len(cases)), *map(torch.matmul, clues, weights)], dim=1)
        total = counts @ torch.nn.functional.cross_entropy(logits, labels, reduction="none")
        total = total + (torch.cat(weights) - torch.cat(priors)).square().sum() / (2 * SPREAD**2)
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(cost)  # type: ignore[no-untyped-call]
    return {
        fault: {name: round(weight, 2) for name, weight in zip(names, fitted.tolist(), strict=True)}
        for (fault, names), fitted in zip(starts.items(), weights, strict=True)
    }
