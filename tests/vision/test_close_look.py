import numpy as np
import pytest

from fluency.checks import judge
from fluency.vision.classifier import Classification, shipped_classifier
from models.training.views import observed


def misjudged(screens, name, depth="default"):
    """The first look finds the box, and takes it for its twin."""
    seen = observed((screens / f"{name}.png").read_bytes(), shipped_classifier(), depth)
    toast = 0.05 if name == "ok/toast" else 0.95
    kinds = seen.classification.kinds
    kinds = {label: {kind: float(kind in ("toast", "loading-mask")) for kind in kinds[label]} for label in kinds}
    labels = {"ok": toast, "blocked": 1 - toast, "blank": 0}
    seen.known["classification"] = Classification(labels, kinds, seen.classification.blocker)
    return judge(seen)


def test_a_box_with_a_tick_is_a_toast_and_the_verdict_says_what_overruled(screens):
    steps = [(step.check, step.ruling.label) for step in misjudged(screens, "ok/toast").steps]
    assert steps == [("classifier", "blocked"), ("close-look", "ok")]


def test_a_box_with_a_spinner_blocks_the_page(screens):
    verdict = misjudged(screens, "blocked/loading")
    assert (verdict.steps[1].check, verdict.cause) == ("close-look", "loading-mask")
    assert np.abs(np.subtract(verdict.steps[1].ruling.region, (247, 622, 256, 250))).max() < 60


@pytest.mark.parametrize("name", ["ok/toast", "blocked/loading"])
def test_quick_takes_no_close_look(screens, name):
    assert [step.check for step in misjudged(screens, name, "quick").steps] == ["classifier"]
