"""Speed, memory and repeatability of `fluency check`, as whole commands, beside its peers."""

import json
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import imagecodecs
import psutil

FLUENCY = shutil.which("fluency", path=sysconfig.get_path("scripts"))
ROOT = Path(__file__).parent.parent
IMPORTS = "import numpy, cv2, onnxruntime, PIL, typer"
PEERS = {
    "imagecodecs": "`imagecodecs`, decoding only",
    "meituan": "Meituan's rule",
    "superset": "Superset's rule",
    "cleanvision": "CleanVision",
}

Row = tuple[str, str, str]
"""What was measured, its figure, and its target."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str


def run(*command: object, watch: bool = True) -> Timing:
    """With `watch`, the peak of the resident memory of the command and its children, sampled every 50 ms."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL, cwd=ROOT)
        while watch and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.05)
        code = process.wait() if process.returncode is None else process.returncode
        seconds = time.perf_counter() - started
        # fluency exits with 1 when pages fail.
        if code not in ((0, 1) if command[0] == FLUENCY else (0,)):
            sys.exit(f"{command} exited with {code}, so its time means nothing.")
        output.seek(0)
        return Timing(seconds, peak / 1e6, output.read())


def check(*args: object) -> Timing:
    return run(FLUENCY, "check", *args, "--format", "json")


def peer(name: str, folder: Path) -> Timing:
    return run(sys.executable, "-m", "benchmarks.peers", name, folder)


def distinct_pngs(sources: list[Path], folder: Path, count: int) -> list[Path]:
    """Each has its number written into its first pixel, and is compressed afresh with libpng's defaults."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{number:04}.png" for number in range(count)]
    for number, file in enumerate(files):
        if not file.exists():
            pixels = imagecodecs.png_decode(sources[number % len(sources)].read_bytes())
            pixels[0, 0, :2] = divmod(number, 256)
            file.write_bytes(imagecodecs.png_encode(pixels))
    return files


def speed(folder: Path, count: int) -> Iterator[Row]:
    pillow, ours = peer("pillow", folder), check(folder)
    yield f"{count} PNGs: Pillow, one thread, decoding only", f"{pillow.seconds:.1f} s", ""
    yield f"{count} PNGs: **fluency**", _against(ours, pillow), "0.6× or less"
    for name, title in PEERS.items():
        yield f"{count} PNGs: {title}", _against(peer(name, folder), pillow), ""


def start_up(file: Path) -> Iterator[Row]:
    pairs = [
        (run(sys.executable, "-c", IMPORTS, watch=False).seconds, run(FLUENCY, "check", file, watch=False).seconds)
        for _ in range(11)
    ]
    imports, ours = map(statistics.median, zip(*pairs, strict=True))
    yield "Importing numpy, cv2, onnxruntime, PIL and typer", f"{imports:.2f} s", ""
    yield "One file: **fluency**", f"{ours:.2f} s, {ours / imports:.2f}×", "2× or less"


def memory_and_order(files: list[Path]) -> Iterator[Row]:
    few = check(*files[:200])
    with tempfile.TemporaryDirectory(dir=files[0].parent.parent) as folder:
        for number in range(2000):
            Path(folder, f"{number}.png").hardlink_to(files[number % len(files)])
        many = check(folder)
    yield "Peak memory, 200 files", f"{few.megabytes:.0f} MB", "400 MB or less"
    growth = many.megabytes / few.megabytes - 1
    yield "Peak memory, 2,000 files", f"{many.megabytes:.0f} MB, {growth:+.0%}", "400 MB or less, within 25%"
    other = check(*reversed(files[:200]), "--workers", 1)
    same = json.loads(few.output)["items"] == json.loads(other.output)["items"]
    yield "One worker and reversed order, against the default", "identical" if same else "DIFFERENT", "identical"


def accuracy(labelled: Path) -> Iterator[Row]:
    """How many of each label's pictures a method flags, for whatever fault."""
    items = json.loads(check(labelled).output)["items"]
    flagged = {"**fluency**": [item["screenshot"] for item in items if item["status"] == "failed"]}
    flagged |= {PEERS[name]: peer(name, labelled).output.split("\n") for name in ("meituan", "superset", "cleanvision")}
    total = Counter(Path(item["screenshot"]).parent.name for item in items)
    for title, files in flagged.items():
        count = Counter(Path(file).parent.name for file in files)
        groups = {"blocked": ["blocked"], "blank or black": ["blank", "black"], "ok": ["ok"]}
        parts = [f"{sum(map(count.__getitem__, g))}/{sum(map(total.__getitem__, g))} {n}" for n, g in groups.items()]
        yield f"Flagged by {title}", ", ".join(parts), ""


def _against(timing: Timing, pillow: Timing) -> str:
    return f"{timing.seconds:.1f} s, {timing.seconds / pillow.seconds:.2f}×, {timing.megabytes:.0f} MB"
