"""A run's turns, with the verdict on each of their shots."""

from dataclasses import dataclass
from typing import NamedTuple

from fluency.values.run import Case, Shot, Turn
from fluency.values.verdict import Verdict


class JudgedShot(NamedTuple):
    shot: Shot
    verdict: Verdict


@dataclass(frozen=True)
class JudgedTurn:
    case: Case
    number: int
    """It counts from 1 within the case."""
    turn: Turn
    shots: tuple[JudgedShot, ...]
