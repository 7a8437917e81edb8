import os
from pathlib import Path

import pytest

from fluency.errors import UsageError
from fluency.files import read_text, write_atomic

posix = pytest.mark.skipif(os.name != "posix", reason="Needs pipes and devices that have paths.")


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


def refuse_replacing(monkeypatch, times):
    """As Windows does while a virus scanner holds the file."""
    replace, refusals = os.replace, iter(range(times))

    def held(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr("fluency.files.time.sleep", lambda seconds: None)


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refuse_replacing(monkeypatch, times=3)
    write_atomic(tmp_path / "run.json", "later")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"run.json": "later"}


def test_a_file_that_stays_held_is_a_plain_error(tmp_path, monkeypatch):
    refuse_replacing(monkeypatch, times=100)
    with pytest.raises(UsageError, match="Access is denied"):
        write_atomic(tmp_path / "run.json", "later")
    assert not list(tmp_path.iterdir())


@posix
def test_a_pipe_or_a_link_to_a_device_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "run.json")
    (tmp_path / "log.txt").symlink_to("/dev/zero")
    for name in ("run.json", "log.txt"):
        with pytest.raises(UsageError, match="pipe or a device"):
            read_text(tmp_path / name)


@posix
def test_what_a_shell_hands_over_is_read_up_to_the_limit():
    reading, writing = os.pipe()
    os.write(writing, b"[gate]\r\n")
    os.close(writing)
    assert read_text(Path(f"/dev/fd/{reading}")) == "[gate]\n"
    os.close(reading)
    assert read_text(Path(os.devnull)) == ""
    with pytest.raises(UsageError, match="over the limit"):
        read_text(Path("/dev/zero"), limit_mb=1)
