"""How `fluency check` prints, writes and exits."""

import json
import shutil
import subprocess

import pytest

from tests.report.making import rows_on_screen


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


def test_a_file_given_as_the_folder_is_refused_before_any_work(cli, folder):
    result = cli("check", "shots", "--out", "shots/menu.png")
    assert (result.returncode, result.stdout) == (2, "")
    assert "Give --out a folder" in result.stderr


def test_a_failing_run_cannot_become_its_own_baseline(cli, folder, tmp_path):
    cli("check", "shots/menu.png", "--out", "base")
    before = (tmp_path / "base" / "report.json").read_bytes()
    result = cli("check", "shots", "--min-score", "0", "--baseline", "base/report.json", "--out", "base")
    assert (result.returncode, result.stdout) == (2, "")
    assert (tmp_path / "base" / "report.json").read_bytes() == before


def test_a_report_inside_the_checked_folder_is_not_judged_and_drops_its_old_pictures(cli, folder):
    arguments = ("check", "shots", "--out", "shots/report", "--separate-assets", "--format", "json")
    cli(*arguments)
    assets = folder / "report" / "report-assets"
    assert len(list(assets.iterdir())) == 5
    (folder / "menu.png").unlink()
    (assets / "notes.txt").write_text("mine", encoding="utf-8")
    assert len(json.loads(cli(*arguments).stdout)["items"]) == 1
    assert sorted(path.suffix for path in assets.iterdir()) == [".css", ".jpe", ".jpe", ".txt"]


def test_a_write_that_fails_exits_2_prints_the_result_and_leaves_no_passing_report(cli, command, folder, tmp_path):
    resource = pytest.importorskip("resource")
    assert cli("check", "shots/menu.png", "--out", "out").returncode == 0
    result = subprocess.run(
        [command, "check", "shots", "--out", "out", "--lang", "en"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
        check=False,
    )
    assert result.returncode == 2 and "Gate failed" in result.stdout and "Cannot write" in result.stderr
    assert list((tmp_path / "out").iterdir()) == []


def test_a_sheet_of_faulty_turns_fits_one_screen_and_verbose_gives_the_rest(cli, screens, tmp_path):
    files = ["blocked/dialog.png", "blocked/coupon.png", "blank/white.png", "black/black.png", "ok/menu.png"]
    for file in files:
        shutil.copy(screens / file, tmp_path)
    rows = [f"第{number}个问题,第{number}个回复,{file.partition('/')[2]}" for number, file in enumerate(files)]
    (tmp_path / "turns.csv").write_text("\n".join(["query,reply,screenshot", *rows]), encoding="utf-8")
    short, full = cli("score", "turns.csv", "--out", "out"), cli("score", "turns.csv", "--verbose")
    assert (short.returncode, full.returncode) == (1, 1)
    assert rows_on_screen(short.stdout + short.stderr) <= 40 < rows_on_screen(full.stdout)
    assert "wins back 20.0 interaction points" in short.stdout and "out/report.html" in short.stderr.replace("\\", "/")
    assert "Run: fluency review out\n" in short.stdout and "Add --out DIR" in full.stdout
