"""These figures say how far reviewers agree with each other and with the checker."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Literal

from fluency.answers.votes import standing
from fluency.values.answers import Answer

About = Literal["verdicts", "relevance"]


@dataclass(frozen=True, kw_only=True)
class Agreement:
    about: About
    reviewer: str
    other: str | None
    """None stands for the checker."""
    items: int
    agreed: int
    kappa: float | None


def cohen_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Measure agreement beyond chance. It is undefined where both gave one and the same answer throughout."""
    if not pairs:
        return None
    first, second = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
    observed = Fraction(sum(one == other for one, other in pairs), len(pairs))
    expected = Fraction(sum(count * second[label] for label, count in first.items()), len(pairs) ** 2)
    return None if expected == 1 else float((observed - expected) / (1 - expected))


def agreements(answers: Sequence[Answer]) -> list[Agreement]:
    """Verdicts and relevance have different labels, so each has figures of its own."""
    return [
        *_among("verdicts", [answer for answer in answers if answer.about_verdict]),
        *_among("relevance", [answer for answer in answers if not answer.about_verdict]),
    ]


def _among(about: About, answers: Sequence[Answer]) -> Iterator[Agreement]:
    by_subject = defaultdict(list)
    for answer in answers:
        by_subject[answer.subject].append(answer)
    said: dict[str, dict[str, Answer]] = defaultdict(dict)
    for subject, given in by_subject.items():
        for answer in standing(given):
            said[answer.reviewer][subject] = answer
    pairs: dict[tuple[str, str | None], list[tuple[str, str]]] = {}
    for name in sorted(said):
        pairs[name, None] = [(answer.label, answer.checker) for answer in said[name].values() if answer.checker]
    for name, other in combinations(sorted(said), 2):
        pairs[name, other] = [
            (said[name][key].label, said[other][key].label) for key in said[name] if key in said[other]
        ]
    for (reviewer, second), labels in pairs.items():
        if labels:
            agreed, kappa = sum(one == other for one, other in labels), cohen_kappa(labels)
            yield Agreement(about=about, reviewer=reviewer, other=second, items=len(labels), agreed=agreed, kappa=kappa)
