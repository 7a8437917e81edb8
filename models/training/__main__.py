"""Rebuilds the models and classifier.json. Run it again to resume."""

import argparse
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import cv2
import torch

from models.training.backbone import PRETRAINED, REVISION
from models.training.calibrate import calibrate
from models.training.close import CloseNetwork, train_close
from models.training.crops import SIGNS, Crops
from models.training.example import KINDS, LABELS, TURNS
from models.training.export import export_close_look, export_first_look
from models.training.real import RealScreen, real_screens
from models.training.render import render
from models.training.stages import RECIPES, data_hash, key, recipe_hash
from models.training.train import Batches, train

UNCALIBRATED: dict[str, object] = {
    "version": "2",
    "labels": LABELS,
    "kinds": KINDS,
    "turns": TURNS,
    "signs": SIGNS,
    "temperature": 1,
    "fault_thresholds": {"blocked": 0.5, "blank": 0.5},
    "kind_threshold": 0.5,
    "doubtful_below": 0.85,
    "provenance": {},
}


@dataclass(frozen=True)
class Size:
    scenes: float
    """As a share of `render.COUNTS`."""
    first_look_steps: int
    close_look_steps: int


FULL = Size(1.0, 6400, 800)
TINY = Size(0.002, 3, 2)


def rebuild(screens: Sequence[RealScreen], work: Path, out: Path, seed: int, size: Size) -> None:
    """Each stage that trains or renders has a folder in `work`, named after all that it depends on."""
    recipes, data = {stage: recipe_hash(stage) for stage in RECIPES}, data_hash(screens)
    render_key = key(recipes["render"], data, seed, size.scenes)
    generated = work / f"render-{render_key}"
    first_look = work / f"first-look-{key(recipes['first-look'], render_key, size.first_look_steps)}"
    close_look = work / f"close-look-{key(recipes['close-look'], render_key, size.close_look_steps)}"
    draft = work / "draft"
    for folder in (first_look, close_look, draft, out):
        folder.mkdir(parents=True, exist_ok=True)

    if not (generated / "index.json").exists():
        render(generated, screens, seed, size.scenes)
    training = [screen for screen in screens if not screen.held_out]
    network = train(Batches(generated, training, seed), size.first_look_steps, first_look / "checkpoint.pt")
    export_first_look(network, draft / "classifier.onnx")
    close = _close_look(Crops(generated, training), size.close_look_steps, seed, close_look / "weights.pt")
    export_close_look(close, draft / "close-look.onnx")

    provenance = {
        "seed": seed,
        "pretrained": f"{PRETRAINED}@{REVISION}",
        "data": data,
        "recipe": recipes,
        "size": asdict(size),
        "trained_on": len(training),
        "calibrated_on": len(screens) - len(training),
    }
    _write(draft, UNCALIBRATED)
    card = calibrate(draft, [screen for screen in screens if screen.held_out])
    _write(draft, asdict(card) | {"provenance": provenance})
    shutil.copytree(draft, out, dirs_exist_ok=True)
    print(f"rendered pictures: {generated}")


def _close_look(crops: Crops, steps: int, seed: int, weights: Path) -> CloseNetwork:
    if not weights.exists():
        torch.save(train_close(crops, steps, seed).state_dict(), weights.with_suffix(".tmp"))
        weights.with_suffix(".tmp").replace(weights)
    network = CloseNetwork()
    network.load_state_dict(torch.load(weights))
    return network


def _write(folder: Path, card: dict[str, object]) -> None:
    (folder / "classifier.json").write_text(json.dumps(card, indent=2) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and train/")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for rendered pictures and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("models"))
    parser.add_argument("--tiny", action="store_true", help="only a few steps of each stage, to test the recipe")
    arguments = parser.parse_args()
    if not (arguments.screens / "manifest.csv").is_file():
        parser.error(f"{arguments.screens} has no manifest.csv. models/README.md describes the folder.")
    # On one thread the weights do not depend on the number of cores, and other work does not stall the run.
    cv2.setNumThreads(0)
    torch.set_num_threads(1)
    size = TINY if arguments.tiny else FULL
    rebuild(real_screens(arguments.screens), arguments.work, arguments.out, arguments.seed, size)
