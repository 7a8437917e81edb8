"""What we are timed against, each as a whole command: `python -m benchmarks.peers NAME FOLDER`.

Each imports only what it needs, since start-up counts. The detectors print the files that they flag.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def pillow(files: list[Path]) -> list[Path]:
    from PIL import Image

    for file in files:
        Image.open(file).load()
    return []


def imagecodecs(files: list[Path]) -> list[Path]:
    from imagecodecs import png_decode

    return _flagged(files, lambda file: png_decode(file.read_bytes()) is None)


def superset(files: list[Path]) -> list[Path]:
    """Apache Superset's published rule for a blank screenshot, on rows 12% to 90%."""
    import numpy as np
    from PIL import Image, ImageFilter

    def blank_at(content: Image.Image, side: int) -> bool:
        small = content.copy()
        small.thumbnail((side, side))
        grey = small.convert("L")
        levels, edges = np.asarray(grey), np.asarray(grey.filter(ImageFilter.FIND_EDGES))[1:-1, 1:-1]
        if levels.std() > 8 or grey.entropy() > 1.5 or (edges > 8).mean() > 0.02:
            return False
        commonest = max(count for count, _ in small.getcolors(levels.size))
        return bool(levels.mean() >= 250 or commonest >= 0.995 * levels.size)

    def blank(file: Path) -> bool:
        image = Image.open(file).convert("RGB")
        content = image.crop((0, round(0.12 * image.height), image.width, round(0.9 * image.height)))
        return blank_at(content, 256) and blank_at(content, 1024)

    return _flagged(files, blank)


def meituan(files: list[Path]) -> list[Path]:
    """The first gate of Meituan's vision-ml: over half of the pixels at grey 160 or darker."""
    import cv2

    return _flagged(files, lambda file: (cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) <= 160).mean() > 0.5)


def cleanvision(files: list[Path]) -> list[Path]:
    from cleanvision import Imagelab

    kinds = ("dark", "light", "low_information")
    lab = Imagelab(filepaths=[str(file) for file in files], verbose=False)
    lab.find_issues({kind: {} for kind in kinds}, n_jobs=cores(), verbose=False)
    flagged = lab.issues[[f"is_{kind}_issue" for kind in kinds]].any(axis=1)
    return [Path(name) for name in flagged.index[flagged]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _flagged(files: list[Path], flags: Callable[[Path], bool]) -> list[Path]:
    with ThreadPoolExecutor(cores()) as pool:
        return [file for file, flagged in zip(files, pool.map(flags, files), strict=True) if flagged]


PEERS = {peer.__name__: peer for peer in (pillow, imagecodecs, superset, meituan, cleanvision)}

if __name__ == "__main__":
    name, folder = sys.argv[1:]
    print(*PEERS[name](sorted(path for path in Path(folder).rglob("*") if path.is_file())), sep="\n")
