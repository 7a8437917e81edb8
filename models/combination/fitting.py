"""Fits the combination's weights and its two thresholds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from fluency.values.causes import Label
from fluency.vision.combination import Combination

# These are the clues to each fault, each with the mean and the standard deviation of its weight's Gaussian prior.
# The held-out owners show some clues only a handful of times, and a free fit then gives them the wrong sign.
Priors = dict[Label, dict[str, tuple[float, float]]]
PICTURE_CLUES: Priors = {
    "blocked": {"constant": (0, 0.5), "looks-blocked": (1, 0.3), "spinner-in-box": (2.5, 0.3)},
    "blank": {"constant": (0, 0.5), "looks-blank": (1, 0.3), "flat": (2.3, 0.3)},
}
WORD_CLUES: Priors = {
    "blocked": {
        "blockers-words": (1, 0.3),
        "skip-button": (2, 2),
        "adverts-skip-button": (4, 2),
        "countdown-and-slogan": (5, 0.5),
        "bare-poster": (-1, 0.5),
    },
    "blank": {"only-waits": (4, 3), "says-why": (-4, 3), "lone-toast": (4, 3), "has-content": (-2.5, 1)},
}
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
    priors = {
        fault: clues | (WORD_CLUES[fault] if depth == "thorough" else {}) for fault, clues in PICTURE_CLUES.items()
    }
    weights = _likeliest_weights(cases, priors)
    unbanded = Combination(weights, 0.5, 0.5)
    probabilities = [sum(unbanded(case.clues).values()) for case in cases if case.source == "as_saved"]
    return Combination(weights, *band(probabilities, UNDECIDED))


def band(probabilities: Sequence[float], share: float) -> tuple[float, float]:
    """Return the thresholds that leave undecided this share of the pages: those whose verdicts risk the most."""
    risks = [min(probability, ALARM_COST * (1 - probability)) for probability in probabilities]
    pass_below = round(min(float(np.quantile(risks, 1 - share)), 0.5), 3)
    return pass_below, round(1 - pass_below / ALARM_COST, 3)


def minimise(cost: Callable[[torch.Tensor], torch.Tensor], count: int) -> list[float]:
    """Return the weights, of which there are `count`, that cost the least."""
    weights = torch.zeros(count, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=500, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        total = cost(weights)
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return weights.tolist()


def _likeliest_weights(cases: Sequence[Case], priors: Priors) -> dict[Label, dict[str, float]]:
    clues = [torch.tensor([[float(case.clues[name]) for name in names] for case in cases]) for names in priors.values()]
    means, spreads = torch.tensor([prior for names in priors.values() for prior in names.values()]).T
    order: list[str] = ["ok", *priors]
    labels = torch.tensor([order.index(case.label) for case in cases])
    counts = torch.tensor([float(case.weight) for case in cases])

    def cost(weights: torch.Tensor) -> torch.Tensor:
        each = torch.split(weights, [len(names) for names in priors.values()])
        logits = torch.stack([torch.zeros(len(cases)), *map(torch.matmul, clues, each)], dim=1)
        surprise = counts @ torch.nn.functional.cross_entropy(logits, labels, reduction="none")
        return surprise.add(((weights - means) / spreads).square().sum() / 2)

    fitted = iter(minimise(cost, len(means)))
    return {fault: {name: round(next(fitted), 2) for name in names} for fault, names in priors.items()}
