"""Fits a logistic regression that tells covered pages from good ones by their words."""

from collections import Counter
from collections.abc import Mapping, Sequence

import torch
from torch.nn import functional as F

from fluency.values.verdict import TextLine
from fluency.vision.blocker_words import terms
from models.combination.fitting import minimise
from models.training.real import RealScreen

# A term that fewer owners use names an app, and says nothing of pop-ups.
FEWEST_OWNERS = 4
# Each screenshot counts as its owner's number of screenshots to this power, since one owner's pages are alike.
OWNER_POWER = -0.4
# Lighter terms count for next to nothing, and are dropped.
LIGHTEST = 0.03


def fit_words(pages: Mapping[RealScreen, Sequence[TextLine]]) -> dict[str, float]:
    """Each weight has a standard normal prior."""
    found = {screen: terms(lines) for screen, lines in pages.items() if screen.label in ("ok", "blocked")}
    uses = Counter(term for term, _ in {(term, screen.app) for screen, each in found.items() for term in each})
    vocabulary = sorted(term for term, owners in uses.items() if owners >= FEWEST_OWNERS)
    counts = torch.tensor([[each.get(term, 0.0) for term in vocabulary] for each in found.values()])
    blocked = torch.tensor([float(screen.label == "blocked") for screen in found])
    sizes = Counter(screen.owner for screen in found)
    shares = torch.tensor([sizes[screen.owner] ** OWNER_POWER for screen in found])

    def cost(weights: torch.Tensor) -> torch.Tensor:
        surprise = F.binary_cross_entropy_with_logits(counts @ weights, blocked, shares, reduction="sum")
        return surprise + weights.square().sum() / 2

    weights = zip(vocabulary, minimise(cost, len(vocabulary)), strict=True)
    return {term: round(weight, 2) for term, weight in weights if abs(weight) >= LIGHTEST}
