"""Renders the generator's pages and overlays in Chromium, one PNG each, with an index of their kinds and boxes."""

import base64
import json
import random
import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from models.training.real import RealScreen

GENERATOR = Path(__file__).parent / "generator"
SIDE = 320
"""A rendered screen's shorter side has this many pixels."""

_BROWSERS = 2
_PHOTOS = 400

Counts = Mapping[str, Mapping[str, float]]
"""The numbers of scenes to render are given by group and kind."""

COUNTS: Counts = {
    "ok": {"page": 520, "sparse": 320, "empty-state": 200, "media": 220, "poster": 130, "product": 70},
    "blank": {"flat": 230, "spinner": 460, "skeleton": 180},
    "blocker": {
        "dialog": 300,
        "sheet": 340,
        "promo": 130,
        "permission": 70,
        "consent": 70,
        "login": 70,
        "loading-mask": 320,
        "guide": 150,
        "drawer": 60,
        "fullscreen-ad": 70,
    },
    "unseen": {"dialog": 20, "sheet": 20, "promo": 10, "drawer": 10, "loading-mask": 10, "consent": 10},
    "float": {"toast": 110, "boxed": 280, "banner": 30, "clutter": 100},
}
HARD_COUNTS: Counts = {
    "field": {"notification": 60, "touch": 50, "hint": 60, "web-view": 60, "launch-logo": 30},
    "hard": {"game-dialog": 90, "game": 60, "cards": 90, "skip": 40, "error-overlay": 30, "captcha": 20},
    "dark": {"page": 70, "cards": 60, "dialog": 80, "sheet": 60},
}
"""Only the refining rounds use these scenes."""
# Each form has its share of the scenes, and its viewports.
FORMS = {
    "phone": (0.87, [(360, 640), (375, 667), (375, 812), (393, 852), (412, 892), (360, 780)]),
    "tablet": (0.04, [(600, 960), (768, 1024)]),
    "landscape": (0.09, [(812, 375), (667, 375), (1024, 768)]),
}


@dataclass(frozen=True)
class Scene:
    seed: int
    group: str
    kind: str
    form: str
    viewport: tuple[int, int]


def scaled(counts: Counts, share: float) -> Counts:
    return {group: {kind: count * share for kind, count in kinds.items()} for group, kinds in counts.items()}


def render(out: Path, screens: Sequence[RealScreen], seed: int, counts: Counts) -> None:
    photos = [path.resolve().as_uri() for path in _cut_photos(out / "photos", screens, seed)]
    scenes = sorted(_scenes(seed, counts), key=lambda scene: scene.viewport)
    with ThreadPoolExecutor(_BROWSERS) as pool:
        parts = pool.map(lambda first: _render_part(scenes[first::_BROWSERS], photos, out), range(_BROWSERS))
        (out / "index.json").write_text(json.dumps([entry for part in parts for entry in part]))


def _render_part(scenes: Sequence[Scene], photos: list[str], out: Path) -> list[dict[str, object]]:
    index = []
    with sync_playwright() as playwright:
        # Without the second flag, a page opened from a file cannot import modules.
        flags = ["--disable-gpu", "--allow-file-access-from-files"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(offline=True)
        page.goto((GENERATOR / "stage.html").resolve().as_uri())
        page.evaluate("urls => loadPhotos(urls)", photos)
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setDefaultBackgroundColorOverride", {"color": {"r": 0, "g": 0, "b": 0, "a": 0}})
        for (width, height), alike in groupby(scenes, lambda scene: scene.viewport):
            page.set_viewport_size({"width": width, "height": height})
            for scene in alike:
                facts = page.evaluate("scene => draw(scene)", asdict(scene))
                shot = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
                file = f"{scene.group}-{scene.kind}-{scene.seed}.png"
                _save(base64.b64decode(shot["data"]), out / file, (2 * SIDE, SIDE) if width > height else None)
                index.append({**asdict(scene), **facts, "file": file})
            print(f"rendered {len(index)}/{len(scenes)}", flush=True)
    return index


def _scenes(seed: int, counts: Counts) -> Iterator[Scene]:
    for group, kinds in counts.items():
        for kind, count in kinds.items():
            rng = random.Random(f"{seed} {group} {kind}")
            for form, (form_share, viewports) in FORMS.items():
                for _ in range(round(count * form_share) or int(form == "phone")):
                    yield Scene(rng.getrandbits(31), group, kind, form, rng.choice(viewports))


def _save(png: bytes, path: Path, size: tuple[int, int] | None) -> None:
    image = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    assert image is not None
    if image.shape[2] == 4:
        # It is premultiplied, so that edges do not darken when resized.
        image = cv2.cvtColor(image, cv2.COLOR_RGBA2mRGBA)
    cv2.imwrite(str(path), cv2.resize(image, size or (SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA))


def _cut_photos(folder: Path, screens: Sequence[RealScreen], seed: int) -> list[Path]:
    """Saves the most photograph-like square of each real page that has one."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(seed)
    paths: list[Path] = []
    for screen in rng.sample(screens, len(screens)):
        if screen.label != "ok" or screen.held_out:
            continue
        if len(paths) == _PHOTOS:
            break
        image = cv2.imread(str(screen.path))
        assert image is not None, screen.path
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
