"""Renders the generator's pages and overlays in Chromium, one PNG each, with an index of their kinds and boxes."""

import base64
import json
import random
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from models.training.real import RealScreen

GENERATOR = Path(__file__).parent / "generator"
SIDE = 320
"""Pixels across a rendered screen's shorter side."""

COUNTS = {
    "ok": {"page": 1000, "sparse": 450, "empty-state": 260, "media": 350},
    "blank": {"flat": 300, "spinner": 560, "skeleton": 260},
    "blocker": {
        "dialog": 480,
        "sheet": 480,
        "promo": 200,
        "permission": 100,
        "consent": 100,
        "login": 100,
        "loading-mask": 240,
        "guide": 140,
        "drawer": 100,
        "fullscreen-ad": 180,
    },
    "unseen": {"dialog": 30, "sheet": 30, "promo": 15, "drawer": 15, "loading-mask": 15, "consent": 15},
    "float": {"toast": 140, "banner": 40, "clutter": 110},
}
# Each form's share of the scenes, and its viewports.
FORMS = {
    "phone": (0.84, [(360, 640), (375, 667), (375, 812), (393, 852), (412, 892), (360, 780)]),
    "tablet": (0.05, [(600, 960), (768, 1024)]),
    "landscape": (0.11, [(812, 375), (667, 375), (1024, 768)]),
}


def render(out: Path, screens: Sequence[RealScreen], seed: int, share: float = 1.0) -> None:
    photos = [path.resolve().as_uri() for path in _cut_photos(out / "photos", screens, seed)]
    by_view: dict[tuple[str, int, int], list[dict[str, object]]] = {}
    for scene, view in _scenes(seed, share):
        by_view.setdefault(view, []).append(scene)
    index = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for (form, width, height), scenes in by_view.items():
            page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
            page.goto((GENERATOR / "stage.html").resolve().as_uri())
            page.evaluate(_LOAD_PHOTOS, photos)
            session = page.context.new_cdp_session(page)
            session.send("Emulation.setDefaultBackgroundColorOverride", {"color": {"r": 0, "g": 0, "b": 0, "a": 0}})
            for scene in scenes:
                facts = page.evaluate("draw", scene)
                shot = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
                file = f"{scene['group']}-{scene['kind']}-{scene['seed']}.png"
                _save(base64.b64decode(shot["data"]), out / file, (2 * SIDE, SIDE) if width > height else None)
                index.append({**scene, **facts, "form": form, "file": file})
            page.close()
            print(f"rendered {len(index)}", flush=True)
    (out / "index.json").write_text(json.dumps(index))


# Decoded once and kept, so that no scene is caught before its pictures.
_LOAD_PHOTOS = """urls => {
  PHOTOS = urls;
  window.kept = urls.map(src => Object.assign(new Image(), {src}));
  return Promise.all(kept.map(image => image.decode()));
}"""


def _scenes(seed: int, share: float) -> Iterator[tuple[dict[str, object], tuple[str, int, int]]]:
    for group, kinds in COUNTS.items():
        for kind, count in kinds.items():
            rng = random.Random(f"{seed} {group} {kind}")
            for _ in range(round(count * share)):
                (form,) = rng.choices(list(FORMS), [weight for weight, _ in FORMS.values()])
                yield {"seed": rng.getrandbits(31), "group": group, "kind": kind}, (form, *rng.choice(FORMS[form][1]))


def _save(png: bytes, path: Path, size: tuple[int, int] | None) -> None:
    image = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    if image.shape[2] == 4:
        # Premultiplied, so that edges do not darken when resized.
        image = cv2.cvtColor(image, cv2.COLOR_RGBA2mRGBA)
    cv2.imwrite(str(path), cv2.resize(image, size or (SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA))


def _cut_photos(folder: Path, screens: Sequence[RealScreen], seed: int) -> list[Path]:
    """The most photograph-like square of each real page that has one."""
    folder.mkdir(parents=True, exist_ok=True)
    rng, paths = random.Random(seed), []
    for screen in screens:
        if screen.label != "ok" or screen.held_out:
            continue
        image = cv2.imread(str(screen.path))
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        # A photograph has gentle variation nearly everywhere; an interface is flat or sharp.
        spread = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        gentle = (spread >= 3) & (spread <= 40) & (grey < 240)
        height, width = grey.shape
        for side in (width * 3 // 4, width // 2, width * 3 // 10):
            spots = [(rng.randint(0, height - side), rng.randint(0, width - side)) for _ in range(30)]
            score, y, x = max((gentle[y : y + side, x : x + side].mean(), y, x) for y, x in spots)
            if score > 0.6:
                paths.append(folder / f"{len(paths)}.jpg")
                cv2.imwrite(str(paths[-1]), image[y : y + side, x : x + side])
                break
    return paths
