"""Times the README's scorecard command on the sample project, as a whole command.

Run it as `python -m benchmarks.scorecard`.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

REPO = Path(__file__).parent.parent
ARGUMENTS = "score samples/project/run --project samples/project --config samples/project/fluency.toml --first-review"
RUNS = 5
TARGET_S = 5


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


if __name__ == "__main__":
    times = measure()
    result = "met" if max(times) < TARGET_S else "missed"
    print(
        f"Scorecard of the sample: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s of {RUNS} runs; "
        f"target under {TARGET_S} s: {result}"
    )
