"""Rebuilds models/classifier.onnx and classifier.json. Run it again to resume."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random

import cv2
import torch

from fluency.vision.card import ModelCard
from fluency.vision.classifier import CLOSE, GLANCE, Classifier
from models.training.calibrate import calibrate
from models.training.example import KINDS, LABELS
from models.training.export import export
from models.training.network import Network
from models.training.real import RealScreen, real_screens
from models.training.render import render
from models.training.train import Batches, Stage, train

VERSION = "1"
WITHOUT_HELD_OUT = Stage("without-held-out", steps=4200, rate=8e-4, glance_steps=3200, easy_steps=1800)
WITH_ALL = Stage("with-all", steps=2200, rate=2e-4)
WITH_ODDITIES = Stage("with-oddities", steps=950, rate=2e-4, level=2)
RANGE_PICTURES = 200


def rebuild(screens: Sequence[RealScreen], work: Path, out: Path, seed: int) -> None:
    generated = work / "generated"
    if not (generated / "index.json").exists():
        render(generated, screens, seed)
    torch.manual_seed(seed)
    network = Network()
    network.backbone.load_pretrained()

    batches = Batches(generated, [screen for screen in screens if not screen.held_out], WITHOUT_HELD_OUT, seed)
    train(network, batches, work / f"{WITHOUT_HELD_OUT.name}.pt")
    trial = work / WITHOUT_HELD_OUT.name
    _save(network, batches, ModelCard(VERSION, LABELS, KINDS, 1, {}, 0.5), trial)
    card = calibrate(Classifier(trial), [screen for screen in screens if screen.held_out])
    print(card, flush=True)

    # Real screenshots are too few to leave a quarter of them unused, so gentler stages see them all.
    for stage in (WITH_ALL, WITH_ODDITIES):
        batches = Batches(generated, screens, stage, seed)
        train(network, batches, work / f"{stage.name}.pt")
    _save(network, batches, card, out)


def _save(network: Network, batches: Batches, card: ModelCard, folder: Path) -> None:
    rng = Random(batches.seed)
    sizes = [(GLANCE, 2 * GLANCE), (CLOSE, 2 * CLOSE)] * (RANGE_PICTURES // 2)
    pictures = (cv2.resize(batches.upright.draw(rng).pixels, size, interpolation=cv2.INTER_AREA) for size in sizes)
    folder.mkdir(parents=True, exist_ok=True)
    export(network, pictures, folder / "classifier.onnx")
    (folder / "classifier.json").write_text(json.dumps(asdict(card), indent=2) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and train/")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for rendered pictures and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("models"))
    arguments = parser.parse_args()
    if not (arguments.screens / "manifest.csv").is_file():
        parser.error(f"{arguments.screens} has no manifest.csv. models/README.md describes the folder.")
    # The loader's process is forked, and OpenCV's own threads do not survive that.
    cv2.setNumThreads(0)
    rebuild(real_screens(arguments.screens), arguments.work, arguments.out, arguments.seed)
