"""The real training screenshots, and which of them are held out."""

import csv
import hashlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class RealScreen:
    path: Path
    label: str
    kind: str
    owner: str

    @property
    def held_out(self) -> bool:
        """About one owner in five. By owner, since one owner's pages are alike."""
        return hashlib.sha256(self.owner.encode()).digest()[0] % 5 == 4


def real_screens(screens: Path) -> list[RealScreen]:
    """Only `train/`: nothing in this package opens `dev/` but `measure`."""
    with (screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        return [
            RealScreen(screens / row["file"], row["label"], row["kind"], row["repo"].split("/")[0])
            for row in csv.DictReader(manifest)
            if row["file"].startswith("train/")
        ]
