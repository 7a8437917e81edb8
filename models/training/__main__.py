"""Rebuilds the picture models and classifier.json. Run it again to resume."""

import argparse
import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import accumulate, pairwise
from pathlib import Path

import cv2
import torch

from fluency.vision.card import model_card
from models.training.backbone import PRETRAINED, REVISION
from models.training.calibrate import calibrate
from models.training.close import train_close
from models.training.crops import SIGNS, Crops
from models.training.example import KINDS, LABELS, TURNS
from models.training.export import export_close_look, export_first_look
from models.training.hard_cases import HardMixer
from models.training.mixing import Mixer
from models.training.real import RealScreen, real_screens
from models.training.recipe import TINY, VERSION, Settings, data_hash, identity
from models.training.refine import imported, refined
from models.training.render import COUNTS, HARD_COUNTS, Counts, render, scaled
from models.training.simulated import simulated_screens
from models.training.train import Batches, train

FIRST_LOOK, CLOSE_LOOK, CARD = "classifier.onnx", "close-look.onnx", "classifier.json"


def rebuild(screens: Sequence[RealScreen], work: Path, out: Path, settings: Settings, first: Path | None) -> None:
    """`first` is a folder with the first stage's two models. Without one, that stage is trained too."""
    data = data_hash(screens)
    given = hashlib.sha256((first / FIRST_LOOK).read_bytes()).hexdigest()[:16] if first else None
    work = work / identity(settings, data, given)
    draft, training = work / "draft", [screen for screen in screens if not screen.held_out]
    draft.mkdir(parents=True, exist_ok=True)
    first = first or _first_stage(screens, work, settings)

    network = refined(imported(first / FIRST_LOOK), _rounds(screens, work, settings), work)
    export_first_look(network, draft / FIRST_LOOK)
    shutil.copy(first / CLOSE_LOOK, draft)

    provenance: dict[str, object] = {
        "settings": asdict(settings),
        "pretrained": f"{PRETRAINED}@{REVISION}",
        "first_stage": given,
        "data": data,
        "trained_on": len(training),
        "calibrated_on": len(screens) - len(training),
    }
    names = {"labels": LABELS, "kinds": KINDS, "turns": TURNS, "signs": SIGNS}
    _write(draft, asdict(model_card()) | names | {"version": VERSION, "temperature": 1, "provenance": provenance})
    _write(draft, asdict(calibrate(draft, [screen for screen in screens if screen.held_out])))
    shutil.copytree(draft, out, dirs_exist_ok=True)


def _first_stage(screens: Sequence[RealScreen], work: Path, settings: Settings) -> Path:
    folder, seed = work / "first-stage", settings.seed
    folder.mkdir(exist_ok=True)
    if not (folder / CLOSE_LOOK).exists():
        scenes = _rendered(work / "scenes", screens, seed, scaled(COUNTS, settings.scenes))
        training = [screen for screen in screens if not screen.held_out]
        batches = Batches(Mixer(scenes, training), Mixer(scenes, (), landscape=True), seed)
        export_first_look(train(batches, settings.first_look_steps, folder / "checkpoint.pt"), folder / FIRST_LOOK)
        export_close_look(train_close(Crops(scenes, training), settings.close_look_steps, seed), folder / CLOSE_LOOK)
    return folder


def _rounds(screens: Sequence[RealScreen], work: Path, settings: Settings) -> list[tuple[Batches, range]]:
    # The second stage has a seed of its own, so that it meets new scenes.
    seed, training = settings.seed + 1, [screen for screen in screens if not screen.held_out]
    counts = scaled({**scaled(COUNTS, 0.5), **HARD_COUNTS}, settings.scenes)
    scenes = _rendered(work / "hard-scenes", screens, seed, counts)
    simulated = simulated_screens(work / "simulated", seed, settings.simulated_pages)
    landscape = Mixer(scenes, (), landscape=True)
    early, late = (Batches(HardMixer(scenes, each), landscape, seed) for each in (training, training + simulated))
    *first, last = (range(*ends) for ends in pairwise(accumulate(settings.rounds, initial=0)))
    return [*((early, steps) for steps in first), (late, last)]


def _rendered(folder: Path, screens: Sequence[RealScreen], seed: int, counts: Counts) -> Path:
    if not (folder / "index.json").exists():
        render(folder, screens, seed, counts)
    return folder


def _write(folder: Path, card: dict[str, object]) -> None:
    (folder / CARD).write_text(json.dumps(card, indent=2) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and train/")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first-stage", type=Path, help="a folder with that stage's two models, to skip training them")
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for rendered pictures and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("models"))
    parser.add_argument("--tiny", action="store_true", help="only a few steps of each stage, to test the recipe")
    arguments = parser.parse_args()
    if not (arguments.screens / "manifest.csv").is_file():
        parser.error(f"{arguments.screens} has no manifest.csv. models/README.md describes the folder.")
    # On one thread the weights do not depend on the number of cores, and other work does not stall the run.
    cv2.setNumThreads(0)
    torch.set_num_threads(1)
    chosen = replace(TINY if arguments.tiny else Settings(), seed=arguments.seed)
    rebuild(real_screens(arguments.screens), arguments.work, arguments.out, chosen, arguments.first_stage)
