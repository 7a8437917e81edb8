"""The real training screenshots, and which of them are held out for calibration."""

import csv
import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

_ONE_OWNER_IN = 4
# So large an owner would outweigh all the others in calibration.
_LARGE_OWNER = 100
# This owner's adverts come from many apps, so each picture counts as an owner. Most are kept for training.
_MANY_APPS, _ONE_PICTURE_IN = "DARPA-4-AUI", 8
# Repositories named like these share one template, or are copied in Data-Camp's collection.
# Their pages would be seen in training under another owner's name, so they are never held out.
_SHARED_NAME = re.compile(r"(We|Turbo|Mini)[A-Z]|(weapp|wxapp|wechat-app)[-_]")
_SHARED_TEMPLATE = {
    "BookStore",
    "CollegeNew",
    "ExDriverWechat",
    "MeetOrdering",
    "MidAnswer",
    "OwnerVote",
    "PlatArt",
    "PowerActivity",
    "RenovationAppt",
    "RentHouse",
    "SZMalasong",
    "SmartSport",
    "WiseParking",
}


@dataclass(frozen=True)
class RealScreen:
    path: Path
    label: str
    kind: str
    owner: str
    held_out: bool
    """No weights are trained on it. Whole owners are held out, since one owner's pages are alike."""

    @property
    def app(self) -> str:
        """Screenshots that differ in this are of different apps."""
        return self.path.name if self.owner == _MANY_APPS else self.owner


def real_screens(screens: Path) -> list[RealScreen]:
    """Reads only `train/`. Nothing in this package opens `dev/`."""
    with (screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        rows = [row for row in csv.DictReader(manifest) if row["file"].startswith("train/")]
    repos = [row["repo"].partition("/")[::2] for row in rows]
    sizes = Counter(owner for owner, _ in repos)
    shared = {owner for owner, name in repos if _SHARED_NAME.match(name) or name in _SHARED_TEMPLATE}

    def held_out(owner: str, file: str) -> bool:
        if owner == _MANY_APPS:
            return _drawn(file, _ONE_PICTURE_IN)
        return owner not in shared and sizes[owner] < _LARGE_OWNER and _drawn(owner, _ONE_OWNER_IN)

    return [
        RealScreen(screens / row["file"], row["label"], row["kind"], owner, held_out(owner, row["file"]))
        for row, (owner, _) in zip(rows, repos, strict=True)
    ]


def _drawn(name: str, one_in: int) -> bool:
    return hashlib.sha256(name.encode()).digest()[0] % one_in == 0
