"""Every benchmark in one run, as the table of docs/performance.md."""

import argparse
import platform
from collections.abc import Iterator
from pathlib import Path

from benchmarks import capture, checking, scorecard
from benchmarks.peers import cores

FILES = 800


def rows(screens: Path) -> Iterator[checking.Row]:
    real = (screens / "full-size").is_dir()
    samples = checking.ROOT / "samples" / "screens"
    sources = sorted((screens / "full-size").glob("*.png") if real else samples.glob("*/*.png"))
    yield (
        "Pictures",
        f"{len(sources)} {'real screenshots' if real else 'samples, which are smaller than real ones'}",
        "",
    )
    folder = checking.ROOT / "build" / "bench" / ("real" if real else "samples")
    files = checking.distinct_pngs(sources, folder, FILES)
    yield from checking.speed(folder, FILES)
    yield from checking.start_up(files[0])
    yield from checking.memory_and_order(files)
    yield from checking.accuracy(screens.resolve() / "dev" if real else samples)
    yield f"`fluency capture`, {capture.TURNS} turns", f"{capture.measure():.0f} s", f"under {capture.TARGET_S} s"
    yield "`fluency score`, the sample project", f"{max(scorecard.measure()):.1f} s", f"under {scorecard.TARGET_S} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "screens", type=Path, help="real screenshots, in full-size/ and dev/; else the samples are used"
    )
    arguments = parser.parse_args()
    print(f"{cores()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}\n")
    print("| Measure | Result | Target |\n|---|---|---|")
    for row in rows(arguments.screens):
        print("|", " | ".join(row), "|", flush=True)
