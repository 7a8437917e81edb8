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

import psutil

FLUENCY = shutil.which("fluency", path=sysconfig.get_path("scripts"))
ROOT = Path(__file__).parent.parent
IMPORTS = "import numpy, cv2, onnxruntime, PIL, typer"
PEERS = {
    "meituan": "Meituan's rule",
    "superset": "Superset's rule",
    "cleanvision": "CleanVision",
}

Row = tuple[str, str, str]
"""A row has what was measured, its figure, and its target."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str


def run(*command: object, watch: bool = True) -> Timing:
    """With `watch`, the resident memory of the command and its children is sampled every 50 ms for its peak."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL, cwd=ROOT)
        while watch and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.05)
        code = process.wait() if process.returncode is None else process.returncode
        seconds = time.perf_counter() - started
        # fluency exits with 1 when pages fail, and with 3 when some are undecided.
        if code not in ((0, 1, 3) if command[0] == FLUENCY else (0,)):
            sys.exit(f"{command} exited with {code}, so its time means nothing.")
        output.seek(0)
        return Timing(seconds, peak / 1e6, output.read())


def check(*args: object) -> Timing:
    return run(FLUENCY, "check", *args, "--format", "json")


def peer(name: str, folder: Path) -> Timing:
    return run(sys.executable, "-m", "benchmarks.peers", name, folder)


def copies(sources: list[Path], folder: Path, count: int) -> Path:
    """Copy the pictures as they were saved, over and over. fluency keeps no cache, so each copy is judged afresh."""
    folder.mkdir()
    for number in range(count):
        shutil.copyfile(sources[number % len(sources)], folder / f"{number:04}.png")
    return folder


def speed(folder: Path, few: Path) -> Iterator[Row]:
    """`few` holds the first of the files in `folder`."""
    count, fewer = (len(list(each.iterdir())) for each in (folder, few))
    decoder, quick = peer("imagecodecs", folder), check(folder, "--quick")
    yield f"{count} PNGs: `imagecodecs` on every core, decoding only", f"{decoder.seconds:.1f} s", ""
    yield f"{count} PNGs: **fluency check --quick**", _against(quick, decoder), "1.5× or less, 400 MB"
    pillow, default = peer("pillow", folder), check(folder)
    yield f"{count} PNGs: Pillow on one thread, decoding only", f"{pillow.seconds:.1f} s", ""
    yield f"{count} PNGs: **fluency check**", _against(default, pillow), "3× or less, 700 MB"
    small = check(few)
    growth = default.megabytes / small.megabytes - 1
    yield f"Its peak memory, from {fewer} files to {count}", f"{small.megabytes:.0f} MB, then {growth:+.0%}", "flat"
    items = json.loads(small.output)["items"]
    other = json.loads(check(*sorted(few.iterdir(), reverse=True), "--workers", 1).output)["items"]
    yield "One worker and reversed order", "identical" if items == other else "DIFFERENT", "identical"
    yield from start_up(min(few.iterdir()))


def peers_speed(folder: Path) -> Iterator[Row]:
    pillow = peer("pillow", folder)
    for name, title in PEERS.items():
        yield f"{title}, against Pillow on one thread", _against(peer(name, folder), pillow), ""


def start_up(file: Path) -> Iterator[Row]:
    pairs = [
        (
            run(sys.executable, "-c", IMPORTS, watch=False).seconds,
            run(FLUENCY, "check", "--quick", file, watch=False).seconds,
        )
        for _ in range(11)
    ]
    imports, ours = map(statistics.median, zip(*pairs, strict=True))
    yield "Importing numpy, cv2, onnxruntime, PIL and typer", f"{imports:.2f} s", ""
    yield "One page: **fluency check --quick**", f"{ours:.2f} s, {ours / imports:.2f}×", "2× or less"


def peers_accuracy(labelled: Path) -> Iterator[Row]:
    """Count how many of each label's pictures each peer flags, for whatever fault."""
    flagged = {PEERS[name]: peer(name, labelled).output.split("\n") for name in PEERS}
    total = Counter(file.parent.name for file in labelled.glob("*/*"))
    for title, files in flagged.items():
        count = Counter(Path(file).parent.name for file in files)
        groups = {"blocked": ["blocked"], "blank or black": ["blank", "black"], "ok": ["ok"]}
        parts = [f"{sum(map(count.__getitem__, g))}/{sum(map(total.__getitem__, g))} {n}" for n, g in groups.items()]
        yield f"Flagged by {title}", ", ".join(parts), ""


def _against(timing: Timing, other: Timing) -> str:
    return f"{timing.seconds:.1f} s, {timing.seconds / other.seconds:.2f}×, {timing.megabytes:.0f} MB"
