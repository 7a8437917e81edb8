"""The recipe's identity: a version, its settings and its data. Work is reused only where all three are the same."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from models.training.real import RealScreen

VERSION = "3"
"""Raise this with any change to the code that is meant to change the weights."""


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    scenes: float = 1.0
    """This scales the numbers of scenes in `render`."""
    first_look_steps: int = 6400
    close_look_steps: int = 800
    rounds: tuple[int, ...] = (600, 600, 200)
    """Each refining round has this many steps."""
    simulated_pages: int = 50
    """These pages from the simulator join the real screenshots in the last round."""


TINY = Settings(scenes=0.002, first_look_steps=3, close_look_steps=2, rounds=(2, 1), simulated_pages=2)


def data_hash(screens: Sequence[RealScreen]) -> str:
    """Covers each picture's bytes and labels, and whether it is held out."""
    return _hash(
        *((hashlib.sha256(s.path.read_bytes()).hexdigest(), s.label, s.kind, s.owner, s.held_out) for s in screens)
    )


def identity(settings: Settings, data: str, first_models: str | None) -> str:
    return _hash(VERSION, settings, data, first_models)


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
