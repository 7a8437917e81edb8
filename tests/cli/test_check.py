import json
import shutil
import subprocess
import sys

import pytest
from PIL import Image

import fluency


def test_the_three_line_api_gives_the_reports_fields(screens):
    report = fluency.check(screens)
    interaction = report.metrics["interaction"]
    assert (interaction.passed, interaction.failed, interaction.score) == (8, 13, 38.0)
    assert (interaction.rating, report.gate.status) == ("insufficient", "failed")


@pytest.mark.parametrize("options", [{"lang": "fr"}, {"min_score": 101}, {"min_score": float("nan")}, {"workers": 0}])
def test_the_api_refuses_a_wrong_argument(screens, options):
    with pytest.raises(fluency.UsageError):
        fluency.check(screens, **options)


def test_a_failure_is_shown_with_its_advice_in_the_locales_language(cli, screens):
    done = cli("check", screens / "blocked" / "loading.png", env={"LC_ALL": "zh_CN.UTF-8"})
    assert done.returncode == 1
    assert all(text in done.stdout for text in ("交互体验", "严重不足", "wx.hideLoading"))


def test_an_unreadable_file_is_excluded_and_the_rest_are_judged(cli, screens, tmp_path):
    shutil.copy(screens / "ok" / "menu.png", tmp_path / "订单 页 .PNG")
    (tmp_path / "cut.png").touch()
    done = cli("check", ".", "--format", "json")
    items = {item["case"]: (item["status"], item["verdict"]) for item in json.loads(done.stdout)["items"]}
    assert items == {"订单 页 ": ("passed", "ok"), "cut": ("excluded", None)}
    assert done.returncode == 3


def test_flags_override_settings(cli, screens, tmp_path):
    (tmp_path / "fluency.toml").write_text("[gate.min_score]\ninteraction = 50\n")
    pair = (screens / "ok" / "menu.png", screens / "blank" / "white.png")
    assert cli("check", *pair).returncode == 0
    assert cli("check", *pair, "--min-score", 51).returncode == 1


def test_a_path_that_does_not_exist_is_wrong_usage(cli):
    done = cli("check", "nowhere")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nowhere does not exist" in done.stderr


def test_help_lists_every_command(cli):
    words = cli("--help").stdout.split()
    assert {"check", "eval", "init", "capture", "lint", "score", "review", "trend"} <= set(words)


def test_checking_a_file_imports_no_library_that_only_other_commands_need(screens):
    command = [sys.executable, "-X", "importtime", "-m", "fluency", "check", screens / "ok" / "menu.png"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rsplit("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"jinja2", "yaml", "playwright", "openai", "pi_heif", "rapidocr", "openpyxl", "torch"}


def test_every_report_says_how_many_were_left_out_and_why(cli, screens, tmp_path):
    done = cli("check", screens, "--include", "ok/*", "--out", tmp_path, "--lang", "en")
    assert "not matched by --include: 13" in done.stdout
    for name in ("report.html", "summary.md", "report.json"):
        assert "include: 13" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["check", "score"])
def test_an_empty_path_does_not_stand_for_the_working_folder(cli, name):
    done = cli(name, "")
    assert (done.returncode, "must not be empty" in done.stderr) == (2, True)


def test_an_empty_sets_folder_does_not_stand_for_the_working_folder(cli, screens):
    done = cli("check", screens, "--sets", "")
    assert (done.returncode, "must not be empty" in done.stderr) == (2, True)
    with pytest.raises(fluency.UsageError, match="sets must name a folder"):
        fluency.check(screens, sets="")


@pytest.mark.parametrize("path", ["", ["a.png", "b.png"]])
def test_the_library_refuses_what_is_no_path(path):
    with pytest.raises(fluency.UsageError, match="is no path"):
        fluency.check(path)


@pytest.mark.parametrize("suffix", ["gif", "webp", "tiff"])
def test_an_animation_that_ends_on_a_dialog_fails(screens, tmp_path, suffix):
    first, second = (Image.open(screens / name).reduce(2) for name in ("ok/menu.png", "blocked/dialog.png"))
    first.save(tmp_path / f"still.{suffix}")
    first.save(tmp_path / f"moving.{suffix}", save_all=True, append_images=[second])
    verdicts = {item.case: item.verdict for item in fluency.check(tmp_path, quick=True).items}
    assert verdicts == {"moving": "blocked", "still": "ok"}


def test_a_recordings_bytes_are_not_called_damaged():
    assert fluency.check_image(b"\x00\x00\x00\x20ftypisom" + bytes(100)).reason.startswith("This is a recording")
