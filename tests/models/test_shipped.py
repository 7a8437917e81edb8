"""After `make model`, `python -m tests.models.test_shipped` writes the reference answers anew."""

import json
import re
from pathlib import Path

import pytest

from fluency.vision.card import MODELS, model_card
from fluency.vision.classifier import shipped_classifier
from models.training.measure import counts, dev_rows, judged
from models.training.real import real_screens
from models.training.stages import data_hash
from models.training.views import as_saved, observed

REFERENCE = Path(__file__).with_name("reference-answers.json")
SAMPLES = Path(__file__).parents[2] / "samples" / "screens"
BOXES = ("ok/toast", "blocked/loading")


def answers(name):
    seen = observed((SAMPLES / f"{name}.png").read_bytes(), shipped_classifier())
    chances = seen.classification.labels | (seen.signs if name in BOXES else {})
    return {key: round(chance, 3) for key, chance in chances.items()}


def test_the_models_give_their_reference_answers():
    for name, expected in json.loads(REFERENCE.read_bytes()).items():
        assert answers(name) == pytest.approx(expected, abs=0.01), name


def test_the_shipped_models_were_trained_on_the_reference_screenshots(shared):
    assert model_card().provenance["data"] == data_hash(real_screens(shared / "screens"))


def test_the_model_cards_figures_are_what_the_models_get(shared):
    line = next(line for line in (MODELS / "README.md").read_text("utf-8").splitlines() if "| As saved |" in line)
    published = [int(number) for number in re.findall(r"\| (\d+),", line)]
    rows = dev_rows(shared / "screens")
    verdicts = judged([shared / "screens" / row["file"] for row in rows], as_saved, "default", shipped_classifier())
    # Another processor rounds differently, which may move a picture that lies on a threshold.
    assert [found for found, _ in counts(rows, verdicts)] == pytest.approx(published, abs=1)


if __name__ == "__main__":
    names = sorted(f"{file.parent.name}/{file.stem}" for file in SAMPLES.glob("*/*.png"))
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(answers(name))}" for name in names)
    REFERENCE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
