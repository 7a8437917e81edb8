"""Judging a recording, against only decoding it: `python -m benchmarks.recordings [FOLDER] [--stagesepx PYTHON]`."""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

import cv2

import fluency
from benchmarks.checking import ROOT, Row, check, run

REPEATS = 3
RATE, SIZE = 10, (750, 1624)
# Two seconds each, in a round.
PAGES = ("blank/white", "ok/menu", "blocked/loading", "ok/orders", "ok/toast")
SHORT_S, LONG_S = 20, 200

# The first stage of `stagesepx`, which only cuts a recording into its stable parts. It judges none of them.
STAGESEPX = """
import sys, time
from stagesepx.cutter import VideoCutter
from stagesepx.video import VideoObject
started = time.process_time()
video = VideoObject(sys.argv[1])
video.load_frames()
VideoCutter().cut(video).get_range()
print(time.process_time() - started)
"""


def rows(folder: Path, stagesepx: Path | None = None) -> Iterator[Row]:
    """`folder` holds real recordings, if it exists."""
    short, long = _made(SHORT_S), _made(LONG_S)
    for file in sorted(folder.glob("*.mp4")) or [short]:
        yield from _speed(file, stagesepx)
    few, many = (check(file) for file in (short, long))
    assert json.loads(many.output)["items"][0]["timeline"][-1]["end_ms"] == 1000 * LONG_S
    yield f"Peak memory, a recording of {SHORT_S} s", f"{few.megabytes:.0f} MB", ""
    growth = many.megabytes / few.megabytes - 1
    yield f"Peak memory, a recording of {LONG_S} s", f"{many.megabytes:.0f} MB, {growth:+.0%}", "no growth"


def _speed(file: Path, stagesepx: Path | None) -> Iterator[Row]:
    """In CPU time and with the models loaded, since start-up is measured by itself."""
    decoding = _cpu_seconds(lambda: _decode(file))
    yield f"`{file.name}`: OpenCV, decoding only", f"{decoding:.2f} s", ""
    quick = _cpu_seconds(lambda: fluency.check_image(file, quick=True))
    yield f"`{file.name}`: **fluency** `--quick`", f"{quick:.2f} s, {quick / decoding:.1f}×", "2× or less"
    ours = _cpu_seconds(lambda: fluency.check_image(file))
    yield f"`{file.name}`: **fluency**", f"{ours:.2f} s, {ours / decoding:.1f}×", "2× or less"
    # It needs two frames to compare.
    if stagesepx and _decode(file) > 1:
        peer = run(stagesepx, "-c", STAGESEPX, file.resolve())
        seconds = float(peer.output.split()[-1])
        yield f"`{file.name}`: stagesepx", f"{seconds:.2f} s, {seconds / decoding:.1f}×, {peer.megabytes:.0f} MB", ""


def _decode(file: Path) -> int:
    capture, frames = cv2.VideoCapture(str(file)), 0
    while capture.read()[0]:
        frames += 1
    return frames


def _cpu_seconds(work: Callable[[], object]) -> float:
    """The median leaves out the first run's loading of the models."""
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return statistics.median(times)


def _made(seconds: int) -> Path:
    file = ROOT / "build" / "bench" / f"samples-{seconds}s.mp4"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"mp4v"), RATE, SIZE)
        for name in islice(cycle(PAGES), seconds // 2):
            page = cv2.resize(cv2.imread(str(ROOT / "samples" / "screens" / f"{name}.png")), SIZE)
            for _ in range(2 * RATE):
                writer.write(page)
        writer.release()
    return file


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "build", help="real recordings")
    parser.add_argument("--stagesepx", type=Path, help="the Python of another environment, which has stagesepx")
    arguments = parser.parse_args()
    print("| Measure | Result | Target |\n|---|---|---|")
    for row in rows(arguments.folder, arguments.stagesepx):
        print("|", " | ".join(row), "|", flush=True)
