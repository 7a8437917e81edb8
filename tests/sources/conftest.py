import pytest

from fluency.metrics.interaction import interaction_items
from fluency.pipeline.loading import select_run
from fluency.pipeline.verdicts import Judging, judge_run
from fluency.values.options import Options
from tests.sources.rigs import as_bytes


@pytest.fixture
def put(tmp_path):
    """Write files under the test's folder. A name alone is a small file of its own; else bytes, text or JSON."""

    def write(*names):
        for entry in names:
            for name, content in entry.items() if isinstance(entry, dict) else [(entry, entry)]:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_bytes(as_bytes(content))

    return write


class Found:
    """What the sources make of some paths, as check items."""

    def __init__(self, run):
        self.run = run
        self.items = list(interaction_items(judge_run(run, Judging(Options(depth="quick"), workers=1))))
        self.left_out = {skipped.cause: skipped.count for skipped in run.left_out}
        self.unread = [row.file for row in run.ledger if row.fate == "unread"]
        self.warnings = "\n".join(warning.text("en") for warning in run.warnings)
        assert len({item.id for item in self.items}) == len(self.items)
        assert all(skipped.reason.text("zh") for skipped in run.left_out)

    def each(self, *fields):
        rows = [tuple(getattr(item, field) for field in fields) for item in self.items]
        return [row[0] for row in rows] if len(fields) == 1 else rows


@pytest.fixture
def find(tmp_path):
    return lambda *paths, **selection: Found(select_run([tmp_path / path for path in paths or ["."]], **selection))
