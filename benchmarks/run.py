"""Times `fluency run` on 50 turns of the sample project, as a whole command, and watches its memory.

Run it as `python -m benchmarks.run`.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from fluency.running.saving import load_plan

SAMPLE = Path(__file__).parent.parent / "samples" / "project"
TURNS = 50
TARGET_S, TARGET_MB = 45, 1500


class Result(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """This is the peak over fluency, Playwright and Chromium together."""


def measure() -> Result:
    """Takes the sample's cases over and over, so half of the turns have a fault, and three are endless loops."""
    sample = [case for case in load_plan(SAMPLE / "plan.yaml")[0].cases if len(case.turns) == 1]
    cases = [
        {**sample[number % len(sample)].model_dump(exclude_defaults=True), "id": f"case-{number}"}
        for number in range(TURNS)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "plan.json").write_text(json.dumps({"cases": cases}))
        command = [sys.executable, "-m", "fluency", "run", str(SAMPLE), "--plan", "plan.json", "--out", "out"]
        result = _watch(command, folder)
        run = json.loads(Path(folder, "out", "run.json").read_bytes())
    if lost := sum("excluded" in turn for case in run["cases"] for turn in case["turns"]):
        sys.exit(f"{lost} of {TURNS} turns were excluded, so the time means nothing.")
    return result


def _watch(command: list[str], folder: str) -> Result:
    started, peak, cpu_s = time.perf_counter(), 0, {}
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        held = 0
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                cpu_s[each.pid] = sum(each.cpu_times()[:2])
                # Chromium's processes share most of their pages, which the resident size would count many times.
                memory = each.memory_full_info()
                held += getattr(memory, "pss", memory.uss)
        peak = max(peak, held)
        with suppress(psutil.TimeoutExpired):
            process.wait(0.5)
    return Result(time.perf_counter() - started, sum(cpu_s.values()), peak / 1e6)


if __name__ == "__main__":
    seconds, cpu_seconds, megabytes = measure()
    met = "met" if seconds <= TARGET_S and megabytes <= TARGET_MB else "missed"
    print(f"Run of {TURNS} turns: {seconds:.1f} s ({cpu_seconds:.1f} s of CPU), {megabytes:.0f} MB; ", end="")
    print(f"target {TARGET_S} s and {TARGET_MB} MB: {met}")
