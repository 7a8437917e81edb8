"""Times `fluency capture` on 50 turns of the sample chat, as a whole command with the default settings.

Run it as `python -m benchmarks.capture`.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fluency.capture.plan_file import read_plan

SAMPLE = Path(__file__).parent.parent / "samples" / "chat" / "plan.yaml"
TURNS = 50
TARGET_S = 120


def measure() -> float:
    """The sample's cases over and over, so half of the turns have a fault and take their full wait."""
    sample, _ = read_plan(SAMPLE, "browser")
    cases = [
        {**sample.cases[number % len(sample.cases)].model_dump(exclude_defaults=True), "id": f"case-{number}"}
        for number in range(TURNS)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "plan.json").write_text(json.dumps({"serve": sample.serve, "cases": cases}))
        command = [sys.executable, "-m", "fluency", "capture", "plan.json", "--out", "run", "--format", "json"]
        started = time.perf_counter()
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True)
        seconds = time.perf_counter() - started
    if (recorded := json.loads(done.stdout)["recorded"]) != TURNS:
        sys.exit(f"Only {recorded} of {TURNS} turns were recorded, so the time means nothing.")
    return seconds


if __name__ == "__main__":
    seconds = measure()
    result = "met" if seconds < TARGET_S else "missed"
    print(f"Capture of {TURNS} turns: {seconds:.1f} s; target under {TARGET_S} s: {result}")
