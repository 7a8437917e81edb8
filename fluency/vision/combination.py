"""The small model that weighs all the clues to a page's state. `models/combination` fits it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import exp

from fluency.values.causes import Label
from fluency.vision.card import MODELS

FILE = "combination.json"


@dataclass(frozen=True)
class Combination:
    """It is a logistic regression. Each fault's log odds against a usable page are a weighted sum of clues."""

    weights: dict[Label, dict[str, float]]
    pass_below: float
    """A page passes if a fault is less likely than this, which is never over a half."""
    fail_from: float
    """It fails if a fault is at least this likely. Between the two it is undecided."""

    def __call__(self, clues: Mapping[str, float]) -> dict[Label, float]:
        """Return the probability of each fault."""
        odds = {
            fault: exp(sum(weight * clues[name] for name, weight in weights.items()))
            for fault, weights in self.weights.items()
        }
        return {fault: each / (1 + sum(odds.values())) for fault, each in odds.items()}


@cache
def shipped_combination(depth: str) -> Combination:
    """A quick check has no words to go by, so each depth has its own."""
    return Combination(**json.loads((MODELS / FILE).read_bytes())[depth])
