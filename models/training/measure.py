"""Prints the model card's figures: `python -m models.training.measure`. Nothing here feeds back into the model."""

import argparse
import csv
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import cv2
import numpy as np

from fluency.checks import judge
from fluency.metrics.accuracy import rate
from fluency.values.causes import Region
from fluency.values.options import Depth
from fluency.values.verdict import Verdict
from fluency.vision.card import MODELS
from fluency.vision.classifier import Classifier
from models.training import overlays
from models.training.mixing import Mixer
from models.training.views import VIEWS, View, as_saved, observed

Row = Mapping[str, str]
BINS = 10
# Each column's pictures, by `group`, and the verdicts that count towards it.
COLUMNS = {
    "Blocked found, adverts aside": ("blocked", ("blocked",)),
    "Adverts found": ("advert", ("blocked",)),
    "Blank or black found": ("blank", ("blank", "black")),
    "False alarms": ("ok", ("blocked", "blank", "black")),
}


def dev_rows(screens: Path) -> list[Row]:
    with (screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        return [row for row in csv.DictReader(manifest) if row["file"].startswith("dev/")]


def group(row: Row) -> str:
    return "advert" if row["kind"] == "fullscreen-ad" else row["label"].replace("black", "blank")


def judged(files: Sequence[Path], view: View, depth: Depth, classifier: Classifier) -> list[Verdict]:
    with ThreadPoolExecutor(cv2.getNumberOfCPUs()) as pool:
        return list(pool.map(lambda file: judge(observed(view(file), classifier, depth)), files))


def counts(rows: Sequence[Row], verdicts: Sequence[Verdict]) -> list[tuple[int, int]]:
    """For each of `COLUMNS`: how many, of how many."""
    pairs = [(group(row), verdict.label) for row, verdict in zip(rows, verdicts, strict=True)]
    chosen = [[label in counted for each, label in pairs if each == name] for name, counted in COLUMNS.values()]
    return [(sum(column), len(column)) for column in chosen]


def measure_real(classifier: Classifier, screens: Path) -> None:
    rows = dev_rows(screens)
    files = [screens / row["file"] for row in rows]
    runs: list[tuple[View, Depth]] = [(as_saved, "quick"), *((view, "default") for view in VIEWS)]
    print("| View |", " | ".join(COLUMNS), "| Excluded |")
    for view, depth in runs:
        verdicts = judged(files, view, depth, classifier)
        rates = [rate(*count) for count in counts(rows, verdicts)]
        cells = " | ".join(f"{each.count}/{each.total}, {each.percent}% {each.interval}" for each in rates)
        print(f"| {view.__name__}, {depth} | {cells} | {sum(not verdict.evaluated for verdict in verdicts)} |")
        if view is as_saved:
            _print_details(rows, verdicts)


def _print_details(rows: Sequence[Row], verdicts: Sequence[Verdict]) -> None:
    pairs = [(row, verdict) for row, verdict in zip(rows, verdicts, strict=True) if verdict.label]
    right = np.array([row["label"] == verdict.label for row, verdict in pairs])
    confidence = np.array([verdict.ruling.confidence for _, verdict in pairs])
    doubtful = np.array([verdict.ruling.doubtful for _, verdict in pairs])
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    print(f"  expected calibration error {np.abs(np.bincount(bins, right - confidence)).sum() / len(pairs):.3f}")
    print(f"  doubtful {doubtful.sum()}/{len(pairs)}, among them {(doubtful & ~right).sum()}/{(~right).sum()} errors")
    found = [(row["kind"], verdict.cause) for row, verdict in pairs if row["label"] == verdict.label == "blocked"]
    named = [kind == cause for kind, cause in found if cause != "overlay"]
    print(f"  kind named {len(named)}/{len(found)}, right {sum(named)}")
    changes: dict[str, list[bool]] = {}
    for row, verdict in pairs:
        if verdict.label != verdict.steps[0].ruling.label:
            check = next(step.check for step in verdict.steps if step.ruling.label == verdict.label)
            changes.setdefault(check, []).append(verdict.label == row["label"])
    print("  rightly overruled:", *(f"{check} {sum(each)}/{len(each)}" for check, each in changes.items()), flush=True)


def measure_regions(classifier: Classifier, generated: Path) -> None:
    """Each unseen design, on a generated page. A page that is not found blocked counts as no overlap."""
    rng, overlaps = Random("regions"), []
    for landscape in (False, True):
        mixer = Mixer(generated, (), landscape=landscape)
        for layer in mixer.layers["unseen"]:
            example = overlays.block(rng, *mixer.page(rng), layer)
            assert example.masks is not None
            region = judge(observed(example.pixels, classifier, "quick")).ruling.region
            x, y, width, height = cv2.boundingRect(np.ascontiguousarray(example.masks[..., 0]))
            overlaps.append(_overlap(region, (x, y, width, height)) if region else 0)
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
    cv2.setNumThreads(1)
    measure_real(Classifier(arguments.model), arguments.screens)
    if renders := sorted(arguments.work.glob("render-*/index.json"), key=lambda index: index.stat().st_mtime):
        measure_regions(Classifier(arguments.model), renders[-1].parent)
