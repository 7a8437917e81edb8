"""Times `fluency score` as a whole command: on the sample project, and on 100 turns whose every page is read.

Run it as `python -m benchmarks.scorecard [FOLDER]`. The turns show the folder's PNGs, or else the samples.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

REPO = Path(__file__).parent.parent
ARGUMENTS = "score samples/project/run --project samples/project --config samples/project/fluency.toml --first-review"
RUNS = 5
TARGET_S = 5
TURNS = 100
TURNS_TARGET_S = 60


def measure() -> list[float]:
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        # Exit 0 needs all four metrics scored and passed, so a run that did less cannot be timed by mistake.
        subprocess.run(
            [sys.executable, "-m", "fluency", *ARGUMENTS.split()], cwd=REPO, stdout=subprocess.PIPE, check=True
        )
        times.append(time.perf_counter() - started)
    return times


def measure_turns(pictures: Sequence[Path]) -> float:
    """Each turn has a file of its own, so each page is read, even where the pictures repeat."""
    with tempfile.TemporaryDirectory() as folder:
        cases = []
        for number in range(TURNS):
            shutil.copyfile(pictures[number % len(pictures)], Path(folder, f"{number}.png"))
            turn = {"query": "查一下我的订单", "reply": "订单 A1024 共 ¥28。", "shots": [{"file": f"{number}.png"}]}
            cases.append({"id": f"order-{number}", "turns": [{**turn, "card": {"path": "/pages/order/detail"}}]})
        Path(folder, "run.json").write_text(json.dumps({"schema_version": 1, "cases": cases}), encoding="utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "fluency", "score", folder, "--format", "json"]
        done = subprocess.run(command, cwd=REPO, stdout=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - started
    pages = [item for item in json.loads(done.stdout)["items"] if item["indicator"] == "fluency"]
    if len(pages) != TURNS or any(page["text"] is None for page in pages):
        sys.exit("Not every page was read, so the time means nothing.")
    return seconds


if __name__ == "__main__":
    times = measure()
    print(f"The sample: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s; target {TARGET_S} s")
    before = os.times()
    seconds = measure_turns(sorted(Path(sys.argv[1] if sys.argv[1:] else REPO / "samples/screens").rglob("*.png")))
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{TURNS} turns: {seconds:.0f} s, with {processor:.0f} s of processor time; target {TURNS_TARGET_S} s")
