"""Prints the picture models' own figures on the held-out owners, by which two sets of weights are compared."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from fluency.values.boxes import Box
from fluency.vision.card import MODELS
from fluency.vision.classifier import Classifier
from fluency.vision.region import blocker_box, region_of
from models.training import overlays
from models.training.calibrate import VIEWS, cross_entropy, looks
from models.training.mixing import Mixer
from models.training.real import RealScreen, real_screens
from models.training.views import observed


def measure_labels(classifier: Classifier, screens: Sequence[RealScreen]) -> None:
    """A page counts as failed where a fault is likelier than not."""
    print("| View | Faults missed | False alarms | Cross-entropy |")
    for view in VIEWS:
        seen = list(looks(screens, view, classifier))
        missed = [answer.labels["ok"] > 0.5 for screen, answer in seen if screen.label != "ok"]
        alarms = [answer.labels["ok"] <= 0.5 for screen, answer in seen if screen.label == "ok"]
        counts = " | ".join(f"{sum(each)} of {len(each)}" for each in (missed, alarms))
        print(f"| {view.__name__} | {counts} | {cross_entropy(seen):.3f} |", flush=True)


def measure_regions(classifier: Classifier, scenes: Path) -> None:
    """Lays each design that training never sees on a generated page. A missed blocker counts as no overlap."""
    rng, overlaps = Random("regions"), []
    for landscape in (False, True):
        mixer = Mixer(scenes, (), landscape=landscape)
        for layer in mixer.layers["unseen"]:
            example = overlays.block(rng, *mixer.page(rng), layer)
            assert example.masks is not None
            seen, truth = observed(example.pixels, classifier), cv2.boundingRect(example.masks[..., 0].copy())
            region = region_of(blocker_box(seen.classification.blocker), seen.screen)
            overlaps.append(region.overlap(Box(*truth)) if seen.classification.labels["blocked"] > 0.5 else 0)
    low, median = np.quantile(overlaps, (0.1, 0.5))
    print(f"regions: median IoU {median:.2f}, tenth percentile {low:.2f}, on {len(overlaps)} pages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and train/")
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="where training left its pictures")
    parser.add_argument("--model", type=Path, default=MODELS)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    measure_labels(Classifier(arguments.model), [each for each in real_screens(arguments.screens) if each.held_out])
    if renders := sorted(arguments.work.glob("*/hard-scenes/index.json"), key=lambda index: index.stat().st_mtime):
        measure_regions(Classifier(arguments.model), renders[-1].parent)
