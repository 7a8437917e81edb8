import shutil

import pytest

from fluency.pipeline.reviewing import open_review
from fluency.report.writing import write_report
from tests.report.making import HOSTILE, pictured, reply, report_of, shot


@pytest.fixture
def review_as(screens, tmp_path):
    """Open one report as someone. Its queue: dialog, white, dark (doubtful), a pending reply, menu."""
    root = tmp_path / "shots"
    root.mkdir()
    items = {
        "blocked/dialog": shot("dialog", "failed", query=HOSTILE),
        "blank/white": shot("white", "failed", verdict="blank", cause="white"),
        "ok/dark": shot("dark", doubtful=True),
        "ok/menu": shot("menu"),
    }
    copies = [pictured(item, root / shutil.copy(screens / f"{name}.png", root), root) for name, item in items.items()]
    write_report(report_of([*copies, reply("order", "pending")], root=root), tmp_path / "out")

    def open_as(reviewer, moved_to=None):
        options = {"sets": tmp_path / "sets", "sample": 20, "seed": 0, "need_pictures": True}
        return open_review(tmp_path / "out", moved_to=moved_to, reviewer=reviewer, **options)[0]

    return open_as


@pytest.fixture
def filed(tmp_path):
    """Each reviewed picture's case, to its set and label."""

    def look():
        found = [
            (path.name.rpartition("-")[0], f"{path.parts[-3]}/{path.parts[-2]}") for path in tmp_path.glob("sets/*/*/*")
        ]
        assert len(found) == len(dict(found)), "a picture lies in two places"
        return dict(found)

    return look
