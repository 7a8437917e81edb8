"""How `fluency check` prints, writes and exits."""

import json
import shutil

import pytest

from fluency.report import writing
from tests.report.making import report_of, shots


@pytest.fixture
def folder(screens, tmp_path):
    (tmp_path / "shots").mkdir()
    shutil.copy(screens / "ok" / "menu.png", tmp_path / "shots")
    shutil.copy(screens / "blank" / "white.png", tmp_path / "shots" / "白屏😀.png")
    return tmp_path / "shots"


def test_json_is_alone_on_standard_output_and_root_is_relative_to_each_reader(cli, folder, tmp_path):
    (tmp_path / "fluency.toml").write_text('[[gate.waivers]]\ncase = "nothing"\nreason = "old"', encoding="utf-8")
    result = cli("check", "shots", "--format", "json", "--out", "out/today")
    printed, written = json.loads(result.stdout), json.loads((tmp_path / "out/today/report.json").read_bytes())
    assert result.returncode == 1
    assert (printed["root"], written["root"]) == ("shots", "../../shots")
    assert {**printed, "root": ""} == {**written, "root": ""}
    assert "is unused" in result.stderr
    names = sorted(path.name for path in (tmp_path / "out/today").iterdir())
    assert names == ["junit.xml", "report.html", "report.json", "summary.md"]


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_a_narrow_console_does_not_crash_it(cli, folder, encoding):
    result = cli("check", "shots", "--lang", "zh", "--min-score", "50", env={"PYTHONIOENCODING": encoding})
    assert (result.returncode, result.stderr) == (0, "")
    assert "50.0" in result.stdout


def test_an_incomplete_run_is_still_printed_and_written(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    result = cli("check", "empty", "--out", "out")
    assert result.returncode == 3
    assert "no screenshots" in result.stdout
    assert "no screenshots" in (tmp_path / "out" / "summary.md").read_text(encoding="utf-8")


def test_a_folder_that_cannot_be_written_is_an_error_that_loses_no_result(cli, folder):
    result = cli("check", "shots", "--out", "shots/menu.png")
    assert result.returncode == 2
    assert "Cannot write" in result.stderr and "50.0" in result.stdout


def test_a_report_inside_the_checked_folder_is_not_judged_and_drops_its_old_pictures(cli, folder):
    arguments = ("check", "shots", "--out", "shots/report", "--separate-assets", "--format", "json")
    cli(*arguments)
    assets = folder / "report" / "report-assets"
    assert len(list(assets.iterdir())) == 4
    (folder / "menu.png").unlink()
    (assets / "notes.txt").write_text("mine", encoding="utf-8")
    assert len(json.loads(cli(*arguments).stdout)["items"]) == 1
    assert sorted(path.suffix for path in assets.iterdir()) == [".css", ".jpe", ".jpe", ".txt"]


def test_an_interruption_leaves_the_earlier_report_whole(tmp_path, monkeypatch):
    def interrupt(report):
        raise KeyboardInterrupt

    writing.write_report(report_of(shots(1)), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(writing, "render_markdown", interrupt)
    with pytest.raises(KeyboardInterrupt):
        writing.write_report(report_of(shots(1, 1)), tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
