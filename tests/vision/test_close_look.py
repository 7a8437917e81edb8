import numpy as np

from fluency.checks import judge
from fluency.vision.classifier import Classification, shipped_classifier
from models.training.views import observed


def in_doubt(screens, name):
    """The first look finds the box, and cannot tell it from its twin."""
    seen = observed((screens / f"{name}.png").read_bytes(), shipped_classifier(), "thorough")
    kinds = seen.classification.kinds
    kinds = {label: {kind: float(kind in ("toast", "loading-mask")) for kind in kinds[label]} for label in kinds}
    labels = {"ok": 0.4, "blocked": 0.6, "blank": 0}
    seen.known["studied"] = Classification(labels, kinds, seen.classification.blocker)
    return judge(seen)


def test_a_box_with_a_tick_is_a_toast(screens):
    assert in_doubt(screens, "ok/toast").label == "ok"


def test_a_box_with_a_spinner_blocks_the_page(screens):
    verdict = in_doubt(screens, "blocked/loading")
    assert verdict.cause == "loading-mask"
    assert np.abs(np.subtract(verdict.fluency.region, (247, 622, 256, 250))).max() < 60
