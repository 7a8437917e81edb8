"""Prints the model card's figures: `python -m models.training.measure`. Nothing here feeds back into the model."""

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from fluency.metrics.accuracy import confusion, rates
from fluency.values.verdict import Region, Verdict
from fluency.vision.card import MODELS
from fluency.vision.classifier import CLOSE, Classifier
from fluency.vision.decoding import Screen, decode
from fluency.vision.judging import judge_screen
from models.training import overlays
from models.training.mixing import Mixer
from models.training.views import VIEWS, as_saved

BINS = 10


def measure_real(classifier: Classifier, screens: Path) -> None:
    with (screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        rows = [row for row in csv.DictReader(manifest) if row["file"].startswith("dev/")]
    for view in VIEWS:
        verdicts = [judge_screen(decode(view(screens / row["file"]), CLOSE), classifier, "") for row in rows]
        found = rates(confusion((row["label"], verdict.label) for row, verdict in zip(rows, verdicts, strict=True)))
        print(view.__name__, *(f"{name} {rate.count}/{rate.total} {rate.interval}" for name, rate in found.items()))
        if view is as_saved:
            _print_details(rows, verdicts)


def _print_details(rows: Sequence[dict[str, str]], verdicts: Sequence[Verdict]) -> None:
    pairs = list(zip(rows, verdicts, strict=True))
    right = np.array([row["label"] == verdict.label for row, verdict in pairs])
    confidence = np.array([verdict.confidence for verdict in verdicts])
    doubtful = np.array([verdict.doubtful for verdict in verdicts])
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    print(f"  expected calibration error {np.abs(np.bincount(bins, right - confidence)).sum() / len(rows):.3f}")
    print(f"  doubtful {doubtful.sum()}/{len(rows)}, among them {(doubtful & ~right).sum()}/{(~right).sum()} errors")
    found = [(row["kind"], verdict.cause) for row, verdict in pairs if row["label"] == verdict.label == "blocked"]
    named = [kind == cause for kind, cause in found if cause != "overlay"]
    print(f"  kind named {len(named)}/{len(found)}, right {sum(named)}")


def measure_regions(classifier: Classifier, generated: Path) -> None:
    """Each unseen design, on a generated page. A page that is not found blocked counts as no overlap."""
    rng, overlaps = Random("regions"), []
    for landscape in (False, True):
        mixer = Mixer(generated, (), landscape=landscape)
        for layer in mixer.layers["unseen"]:
            example = overlays.block(rng, *mixer.page(rng), layer)
            size = (example.pixels.shape[1], example.pixels.shape[0])
            region = judge_screen(Screen(example.pixels, size, all_zero=False), classifier, "").region
            truth = cv2.boundingRect(np.ascontiguousarray(example.masks[..., 0]))
            overlaps.append(_overlap(region, truth) if region else 0)
    low, median = np.quantile(overlaps, (0.1, 0.5))
    print(f"regions: median IoU {median:.2f}, tenth percentile {low:.2f}, on {len(overlaps)} pages")


def _overlap(a: Region, b: Region) -> float:
    width, height = (max(0, min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i])) for i in (0, 1))
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and dev/")
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="where training left its pictures")
    parser.add_argument("--model", type=Path, default=MODELS)
    arguments = parser.parse_args()
    measure_real(Classifier(arguments.model), arguments.screens)
    measure_regions(Classifier(arguments.model), arguments.work / "generated")
