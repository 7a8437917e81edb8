"""The classifier's files, and the settings stored beside its weights."""

import json
from dataclasses import dataclass
from pathlib import Path

from fluency.values.causes import Label

_PACKAGE = Path(__file__).parent.parent
# The wheel carries the model inside the package; a checkout has it at the top level.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


@dataclass(frozen=True)
class ModelCard:
    """`models/training/calibrate.py` chooses the numbers, on held-out repositories."""

    version: str
    labels: list[Label]
    kinds: dict[Label, list[str]]
    turns: list[str]
    signs: list[str]
    temperature: float
    kind_threshold: float
    """A blocker's kind is named when it is at least this likely."""
    provenance: dict[str, object]
    """This names the recipe's settings, the pretrained weights and the data."""


def model_card(folder: Path = MODELS) -> ModelCard:
    return ModelCard(**json.loads((folder / "classifier.json").read_bytes()))
