"""After `make model`, `python -m tests.models.test_shipped` writes the reference answers anew."""

import json
from pathlib import Path

import pytest

from fluency.vision.card import model_card
from fluency.vision.classifier import shipped_classifier
from models.training.real import real_screens
from models.training.recipe import data_hash
from models.training.views import observed

REFERENCE = Path(__file__).with_name("reference-answers.json")
SAMPLES = Path(__file__).parents[2] / "samples" / "screens"
BOXES = ("ok/toast", "blocked/loading")


def answers(name):
    seen = observed((SAMPLES / f"{name}.png").read_bytes(), shipped_classifier())
    probabilities = seen.classification.labels | (seen.signs() if name in BOXES else {})
    return {key: round(probability, 3) for key, probability in probabilities.items()}


def test_the_models_give_their_reference_answers():
    for name, expected in json.loads(REFERENCE.read_bytes()).items():
        assert answers(name) == pytest.approx(expected, abs=0.01), name


def test_the_shipped_models_were_trained_on_the_reference_screenshots(shared):
    assert model_card().provenance["data"] == data_hash(real_screens(shared / "screens"))


if __name__ == "__main__":
    names = sorted(f"{file.parent.name}/{file.stem}" for file in SAMPLES.glob("*/*.png"))
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(answers(name))}" for name in names)
    REFERENCE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
