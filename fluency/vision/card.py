"""The classifier's files, and the settings stored beside its weights."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# The wheel carries the model inside the package; a checkout has it at the top level.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


@dataclass(frozen=True)
class ModelCard:
    version: str


@cache
def model_card() -> ModelCard:
    return ModelCard(**json.loads((MODELS / "classifier.json").read_bytes()))
