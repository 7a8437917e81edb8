from pathlib import Path

import pytest

from fluency.files import write_atomic


def test_an_interrupted_write_leaves_the_earlier_file_whole_and_no_draft(tmp_path, monkeypatch):
    write_atomic(tmp_path / "report.json", "earlier")
    write_bytes = Path.write_bytes

    def interrupted(path, data):
        write_bytes(path, data[:2])
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_atomic(tmp_path / "report.json", "later")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.json": "earlier"}
