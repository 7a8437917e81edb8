"""Prints the model card's figures: `python -m models.training.measure`. Nothing here feeds back into the models."""

import argparse
import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from fluency.checks import judge
from fluency.metrics.accuracy import rate
from fluency.values.boxes import Box
from fluency.values.options import Options
from fluency.values.verdict import Verdict
from fluency.vision.classifier import shipped_classifier
from models.combination.fitting import band
from models.notices.readings import already_read
from models.training import overlays
from models.training.mixing import Mixer
from models.training.views import VIEWS, as_saved, observed

Row = Mapping[str, str]
Judged = Sequence[tuple[Row, Verdict]]
BINS = 10
# A flawless app has this many pages. Each threshold of the gate allows so many of them to fail.
PAGES, ALLOWED = 50, {80: 10, 95: 2, 100: 0}
# Whatever the threshold, a run is incomplete with more undecided pages than this.
MOST_UNDECIDED = 5


def dev_rows(screens: Path) -> list[Row]:
    with (screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        return [row for row in csv.DictReader(manifest) if row["file"].startswith("dev/")]


def outcomes(judged: Judged, *, good: bool) -> list[str]:
    return [verdict.fluency.outcome for row, verdict in judged if (row["label"] == "ok") == good]


def share(count: int, total: int) -> str:
    measured = rate(count, total)
    return f"{count}/{total}, {measured.percent}% {measured.interval}"


def print_errors(name: str, judged: Judged) -> None:
    good, faulty = outcomes(judged, good=True), outcomes(judged, good=False)
    missed, alarms = share(faulty.count("good"), len(faulty)), share(good.count("fault"), len(good))
    undecided = share((good + faulty).count("unjudged"), len(judged))
    print(f"{name}: faults passed {missed}; good pages failed {alarms}; undecided {undecided}", flush=True)


def print_curve(judged: Judged) -> None:
    """Each row moves both thresholds, to leave a share undecided. What the histogram decides is certain."""
    faulty = np.array([row["label"] != "ok" for row, _ in judged])
    given = [verdict.fluency.fault_probability for _, verdict in judged]
    probabilities = np.array([1 if probability is None else probability for probability in given])
    for wanted in (0, 0.01, 0.025, 0.05, 0.1):
        pass_below, fail_from = band(probabilities.tolist(), wanted) if wanted else (0.5, 0.5)
        passed, failed = probabilities < pass_below, probabilities >= fail_from
        errors = f"{(passed & faulty).sum()} faults pass, {(failed & ~faulty).sum()} good pages fail"
        print(f"  {(~passed & ~failed).mean():.1%} undecided, from {pass_below} to {fail_from}: {errors}")
    bins = np.minimum(probabilities * BINS, BINS - 1).astype(int)
    print(f"  expected calibration error {np.abs(np.bincount(bins, faulty - probabilities)).sum() / len(judged):.3f}")
    found = [(row["kind"], verdict.cause) for row, verdict in judged if row["label"] == verdict.label == "blocked"]
    named = [kind == cause for kind, cause in found if cause != "overlay"]
    print(f"  blocker's kind named {len(named)}/{len(found)}, right {sum(named)}")


def print_wrong_pages(judged: Judged) -> None:
    """Print too how a flawless app fares, if each of its pages is drawn from the good ones."""
    wrong = [verdict for row, verdict in judged if row["failure"] in ("error-page", "login-wall")]
    good = [verdict for row, verdict in judged if row["label"] == "ok" and not row["failure"]]
    for name, verdicts in (("error pages and login walls", wrong), ("good pages", good)):
        print(f"  {name} listed {share(sum(verdict.wrong_page is not None for verdict in verdicts), len(verdicts))}")
    kinds = np.array(
        [(each.fluency.outcome == "fault", each.fluency.outcome == "unjudged", bool(each.wrong_page)) for each in good]
    )
    failed, undecided, listed = np.random.default_rng(0).choice(kinds, (100_000, PAGES)).sum(axis=1).T
    for threshold, allowed in ALLOWED.items():
        red = (100 * failed > (100 - threshold) * (PAGES - undecided)) | (listed > allowed)
        incomplete = ~red & ((failed + undecided > allowed) | (undecided > MOST_UNDECIDED))
        print(f"  a flawless app, held to {threshold}: red {red.mean():.1%}, incomplete {incomplete.mean():.1%}")


def measure_real(screens: Path, every: int) -> None:
    for view in VIEWS:
        thorough, quick = [], []
        for row in dev_rows(screens)[:: 1 if view is as_saved else every]:
            seen = already_read(view(screens / row["file"]))
            thorough.append((row, judge(seen)))
            quick.append((row, judge(seen.again(seen.shot, seen.turn, Options(depth="quick")))))
        print_errors(view.__name__, thorough)
        if view is as_saved:
            print_curve(thorough)
            print_wrong_pages(thorough)
        print_errors(f"{view.__name__}, quick", quick)


def measure_regions(generated: Path) -> None:
    """Each unseen design, on a generated page. A page that is not found blocked counts as no overlap."""
    rng, overlaps = Random("regions"), []
    for landscape in (False, True):
        mixer = Mixer(generated, (), landscape=landscape)
        for layer in mixer.layers["unseen"]:
            example = overlays.block(rng, *mixer.page(rng), layer)
            assert example.masks is not None
            region = judge(observed(example.pixels, shipped_classifier(), "quick")).fluency.region
            truth = Box(*cv2.boundingRect(np.ascontiguousarray(example.masks[..., 0])))
            overlaps.append(region.overlap(truth) if region else 0)
    low, median = np.quantile(overlaps, (0.1, 0.5))
    print(f"regions: median IoU {median:.2f}, tenth percentile {low:.2f}, on {len(overlaps)} pages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and dev/")
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="where training left its pictures")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="alter only every Nth screenshot")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    measure_real(arguments.screens, arguments.every)
    if renders := sorted(arguments.work.glob("render-*/index.json"), key=lambda index: index.stat().st_mtime):
        measure_regions(renders[-1].parent)
