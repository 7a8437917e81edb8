import csv
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from PIL import Image

from fluency.vision.card import MODELS, model_card
from models.training.real import real_screens
from models.training.stages import HERE, RECIPES, data_hash, recipe_hash

PICTURES = {
    "ok/menu": "page",
    "ok/toast": "toast",
    "blocked/dialog": "dialog",
    "blocked/loading": "loading-mask",
    "blank/white": "white",
}


def write_manifest(folder, rows):
    with (folder / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("file", "label", "kind", "repo"), *rows])


def owner_that_is(held_out, folder):
    for number in count():
        write_manifest(folder, [("train/a.jpg", "ok", "page", f"owner{number}/app")])
        if real_screens(folder)[0].held_out == held_out:
            return f"owner{number}"


@pytest.fixture
def tiny_set(tmp_path, screens):
    """Five samples, once for training and once held out, and a photograph for the generator to cut up."""
    (tmp_path / "train").mkdir()
    trained, held_out = (owner_that_is(each, tmp_path) for each in (False, True))
    rows = [("train/photo.png", "ok", "media", f"{trained}/app")]
    noise = np.random.default_rng(0).integers(40, 200, (100, 47, 3), np.uint8)
    Image.fromarray(noise).resize((375, 812), Image.Resampling.BICUBIC).save(tmp_path / "train" / "photo.png")
    for name, kind in PICTURES.items():
        file = f"train/{kind}.png"
        Image.open(screens / f"{name}.png").reduce(2).save(tmp_path / file)
        rows += [(file, name.split("/")[0], kind, f"{owner}/app") for owner in (trained, held_out)]
    write_manifest(tmp_path, rows)
    return tmp_path


def test_the_whole_recipe_makes_models_that_the_product_can_use(tiny_set, repo):
    pytest.importorskip("onnx", reason="training needs the train extra, which `make test` installs")
    if not (HERE / "generator" / "node_modules").is_dir():
        pytest.skip("the generator needs its npm packages, which `make test` installs")
    work, out = tiny_set / "work", tiny_set / "out"
    command = [sys.executable, "-m", "models.training", tiny_set, "--tiny", "--seed", "7", "--work", work, "--out", out]
    done = subprocess.run(command, cwd=repo, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert sorted(file.name for file in out.iterdir()) == ["classifier.json", "classifier.onnx", "close-look.onnx"]
    made = model_card(out).provenance
    assert (made["seed"], made["data"]) == (7, data_hash(real_screens(tiny_set)))
    assert (made["trained_on"], made["calibrated_on"]) == (6, 5)
    assert len(made["pretrained"].split("@")[1]) == 40
    scenes = json.loads(next(work.glob("render-*/index.json")).read_bytes())
    assert all(scene["box"] for scene in scenes if scene["group"] == "blocker")


def changed_stages(tmp_path, file, old, new):
    copy = shutil.copytree(HERE, tmp_path / "training", ignore=shutil.ignore_patterns("node_modules", "__pycache__"))
    text = (copy / file).read_text(encoding="utf-8")
    assert old in text
    (copy / file).write_text(text.replace(old, new), encoding="utf-8")
    return {stage for stage in RECIPES if recipe_hash(stage, copy) != recipe_hash(stage)}


@pytest.mark.parametrize(
    ("file", "old", "new", "stages"),
    [
        ("generator/boxes.js", "#4c4c4c", "#4d4d4d", {"render"}),
        ("mixing.py", "self.real_ok: ", "self.real_ok: 2 * ", {"first-look"}),
        ("backbone.py", 'REVISION = "', 'REVISION = "0', {"first-look", "close-look"}),
        ("crops.py", "CROP = ", "CROP = 2 * ", {"close-look"}),
        ("mixing.py", '"""Draws', '"""Carefully draws', set()),
    ],
)
def test_a_change_to_the_recipe_redoes_just_the_stages_that_it_touches(tmp_path, file, old, new, stages):
    assert changed_stages(tmp_path, file, old, new) == stages


def test_every_file_that_shapes_the_weights_is_in_a_recipe():
    hashed = {file for files in RECIPES.values() for file in files}
    others = {"__init__.py", "__main__.py", "stages.py", "export.py", "measure.py"}
    assert {file.name for file in HERE.glob("*.py")} - hashed == others


def test_a_changed_picture_or_label_changes_the_datas_hash(tiny_set):
    first, *rest = real_screens(tiny_set)
    hashes = {data_hash([first, *rest]), data_hash([replace(first, label="blocked"), *rest])}
    first.path.write_bytes(rest[0].path.read_bytes())
    assert len(hashes | {data_hash([first, *rest])}) == 3


@pytest.mark.parametrize("stage", ["render", "first-look", "close-look"])
def test_the_shipped_weights_come_from_this_recipe(stage):
    assert model_card().provenance["recipe"][stage] == recipe_hash(stage), "run `make model`"


def test_the_models_together_are_15_mb_or_less():
    assert sum(file.stat().st_size for file in MODELS.glob("*.onnx")) <= 15_000_000
