import csv
import json
import subprocess
import sys
from dataclasses import asdict, replace
from itertools import count

import numpy as np
import pytest
from PIL import Image

from fluency.vision.card import MODELS, model_card
from models.training.real import real_screens
from models.training.recipe import TINY, VERSION, Settings, data_hash, identity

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
    if not (repo / "models" / "training" / "generator" / "node_modules").is_dir():
        pytest.skip("the generator needs its npm packages, which `make test` installs")
    work, out = tiny_set / "work", tiny_set / "out"
    command = [sys.executable, "-m", "models.training", tiny_set, "--tiny", "--seed", "7", "--work", work, "--out", out]
    done = subprocess.run(command, cwd=repo, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert sorted(file.name for file in out.iterdir()) == ["classifier.json", "classifier.onnx", "close-look.onnx"]
    made = model_card(out).provenance
    assert (made["settings"]["seed"], made["data"]) == (7, data_hash(real_screens(tiny_set)))
    assert (made["trained_on"], made["calibrated_on"]) == (6, 5)
    assert len(made["pretrained"].split("@")[1]) == 40
    scenes = json.loads(next(work.glob("*/hard-scenes/index.json")).read_bytes())
    assert all(scene["box"] for scene in scenes if scene["group"] == "blocker")

    # With its rounds at hand, a second run trains nothing and gives the same model.
    weights, rounds = (out / "classifier.onnx").read_bytes(), {f: f.stat().st_mtime_ns for f in work.rglob("*.pt")}
    assert subprocess.run(command, cwd=repo, capture_output=True, check=False).returncode == 0
    assert (out / "classifier.onnx").read_bytes() == weights
    assert {file: file.stat().st_mtime_ns for file in work.rglob("*.pt")} == rounds


def test_a_model_that_is_read_back_for_refining_gives_the_answers_of_its_file():
    torch = pytest.importorskip("torch")
    import onnxruntime

    from models.training.refine import imported

    pixels = np.random.default_rng(0).integers(0, 255, (224, 112, 3), np.uint8)
    expected = onnxruntime.InferenceSession(MODELS / "classifier.onnx").run(None, {"pixels": pixels})
    with torch.no_grad():
        answers = imported(MODELS / "classifier.onnx")(torch.tensor(pixels).permute(2, 0, 1)[None].float())
    for logits, wanted in zip(answers[:3], expected[:3], strict=True):
        assert logits[0].numpy() == pytest.approx(wanted, abs=0.01)


def test_other_settings_data_or_first_models_never_reuse_earlier_work():
    runs = [(TINY, "a", None), (replace(TINY, seed=1), "a", None), (TINY, "b", None), (TINY, "a", "given")]
    assert len({identity(*run) for run in runs}) == len(runs)


def test_a_changed_picture_or_label_changes_the_datas_hash(tiny_set):
    first, *rest = real_screens(tiny_set)
    hashes = {data_hash([first, *rest]), data_hash([replace(first, label="blocked"), *rest])}
    first.path.write_bytes(rest[0].path.read_bytes())
    assert len(hashes | {data_hash([first, *rest])}) == 3


def test_the_shipped_weights_have_this_recipes_version_and_settings():
    settings = json.loads(json.dumps(asdict(Settings())))
    assert (model_card().version, model_card().provenance["settings"]) == (VERSION, settings)


def test_the_models_together_are_15_mb_or_less():
    assert sum(file.stat().st_size for file in (MODELS / "classifier.onnx", MODELS / "close-look.onnx")) <= 15_000_000
