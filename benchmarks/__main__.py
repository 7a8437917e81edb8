"""Every benchmark in one run, as the table of docs/performance.md."""

import argparse
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import capture, checking, run, scorecard
from benchmarks.peers import cores

FILES, FEW_FILES = 600, 120


def rows(screens: Path, *, speed_only: bool) -> Iterator[checking.Row]:
    real = (screens / "full-size").is_dir()
    samples = checking.ROOT / "samples" / "screens"
    sources = sorted((screens / "full-size").glob("*.png") if real else samples.glob("*/*.png"))
    kind = "real screenshots" if real else "samples, which are smaller than real ones"
    yield "Pictures", f"{len(sources)} {kind}", ""
    with tempfile.TemporaryDirectory() as scratch:
        folder, few = (checking.copies(sources, Path(scratch, str(count)), count) for count in (FILES, FEW_FILES))
        yield from checking.speed(folder, few)
        if speed_only:
            return
        yield from checking.peers_speed(few)
    yield from checking.peers_accuracy(screens.resolve() / "dev" if real else samples)
    ran = run.measure()
    target = f"{run.TARGET_S} s or less, {run.TARGET_MB} MB"
    yield f"`fluency run`, {run.TURNS} turns", f"{ran.seconds:.0f} s, {ran.megabytes:.0f} MB", target
    yield f"`fluency capture`, {capture.TURNS} turns", f"{capture.measure():.0f} s", f"under {capture.TARGET_S} s"
    yield "`fluency score`, the sample project", f"{max(scorecard.measure()):.1f} s", f"under {scorecard.TARGET_S} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "screens", type=Path, help="real screenshots, in full-size/ and dev/; else the samples are used"
    )
    parser.add_argument("--speed", action="store_true", help="only the speed and memory of `fluency check`")
    arguments = parser.parse_args()
    print(f"{cores()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}\n")
    print("| Measure | Result | Target |\n|---|---|---|")
    for row in rows(arguments.screens, speed_only=arguments.speed):
        print("|", " | ".join(row), "|", flush=True)
