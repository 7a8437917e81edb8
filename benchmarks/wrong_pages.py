"""How many real error pages and login walls are listed, and how many good pages are listed wrongly.

Run it as `python -m benchmarks.wrong_pages SCREENS`. It prints rows of the table in docs/wrong-pages.md.
"""

import argparse
import csv
from pathlib import Path

from fluency.checks.batch import judge_shots
from fluency.sources.frames import frame_at
from fluency.values.options import Depth, Options
from fluency.values.run import Shot, Turn

WRONG = ("error-page", "login-wall")


def listed(screens: Path, files: list[str], depth: Depth) -> int:
    shots = [(Shot(file, frame=frame_at(screens, file)), Turn()) for file in files]
    return sum(verdict.wrong_page is not None for verdict in judge_shots(shots, Options(depth=depth)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="real screenshots, with their manifest.csv")
    parser.add_argument("--set", default="dev", choices=("dev", "train"))
    parser.add_argument("--thorough", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth good page")
    arguments = parser.parse_args()
    with (arguments.screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        rows = [row for row in csv.DictReader(manifest) if row["file"].startswith(f"{arguments.set}/")]
    good = [row["file"] for row in rows if row["label"] == "ok" and not row["failure"]]
    groups = {
        "Error pages and login walls": [row["file"] for row in rows if row["failure"] in WRONG],
        "Good pages": good[:: arguments.every],
    }
    depth: Depth = "thorough" if arguments.thorough else "default"
    for title, files in groups.items():
        count = listed(arguments.screens, files, depth)
        print(
            f"| {title} listed, {arguments.set}, {depth} | {count}/{len(files)}, {count / len(files):.1%} |", flush=True
        )
