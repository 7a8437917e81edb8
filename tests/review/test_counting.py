"""Following the review's advice makes its answers count, through the installed command."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from fluency.pipeline.reviewing import open_review
from tests.review.answering import answer


@pytest.fixture
def project(screens, cli, tmp_path):
    """A project whose one page has failed a check."""
    (tmp_path / "project/shots").mkdir(parents=True)
    shutil.copy(screens / "blocked/dialog.png", tmp_path / "project/shots")
    assert cli("check", "shots", "--out", tmp_path / "out", cwd=tmp_path / "project").returncode == 1
    return tmp_path / "project"


@pytest.fixture
def correct(cli, tmp_path, monkeypatch):
    """Call the page good from some folder, and give what the command then advises, and its lines to paste."""

    def run(folder, config=None):
        monkeypatch.chdir(folder)
        options = {"moved_to": None, "sets": Path("fluency-sets"), "sample": 0, "seed": 0, "need_pictures": True}
        answer(open_review(tmp_path / "out", reviewer="first", config=None, **options)[0], dialog="ok")
        flags = ("--summary", "--reviewer", "first", *(("--config", config) if config else ()))
        said = cli("review", tmp_path / "out", *flags, cwd=folder).stdout
        lines = [line.strip() for line in said.splitlines() if line.strip().startswith(("[review]", "sets ="))]
        return " ".join(said.split()), "\n".join(lines) + "\n"

    return run


def paste(lines, file):
    with file.open("a", encoding="utf-8") as settings:
        settings.write(lines)


@pytest.mark.parametrize("settings", ["[gate]\n", "[review]\n"])
def test_the_lines_work_in_settings_that_lie_in_a_sub_folder(project, correct, cli, settings):
    (project / "ci").mkdir()
    paste(settings, project / "ci/fluency.toml")
    advice, lines = correct(project, "ci/fluency.toml")
    assert str(project / "ci/fluency.toml") in advice
    paste(lines, project / "ci/fluency.toml")
    assert cli("check", "shots", "--config", "ci/fluency.toml", cwd=project).returncode == 0


def test_the_advice_is_for_the_settings_that_the_check_read(project, correct, cli, tmp_path):
    (project / "ci").mkdir()
    paste("[gate]\n", project / "ci/checks.toml")
    cli("check", "shots", "--config", "ci/checks.toml", "--out", tmp_path / "out", cwd=project)
    assert str(project / "ci/checks.toml") in correct(project)[0]


def test_a_review_from_a_sub_folder_advises_lines_for_the_settings_above_it(project, correct, cli):
    paste("[review]\n", project / "fluency.toml")
    paste(correct(project / "shots")[1], project / "fluency.toml")
    assert cli("check", ".", cwd=project / "shots").returncode == 0


def test_a_fresh_checkout_names_the_missing_folder_until_it_is_committed(project, correct, cli, tmp_path):
    def check_a_checkout_with(*files):
        who = ("-c", "user.name=tester", "-c", "user.email=tester@example.test")
        checkout = tmp_path / f"with-{files[0]}"
        for step in (("init",), ("add", *files), ("commit", "-m", "Add"), ("clone", ".", checkout)):
            subprocess.run(["git", *who, *step], cwd=project, check=True, capture_output=True)
        return cli("check", "shots", cwd=checkout)

    advice, lines = correct(project)
    assert "Commit fluency-sets" in advice
    paste(lines, project / "fluency.toml")
    result = check_a_checkout_with("shots", "fluency.toml")
    assert result.returncode == 1
    assert "name fluency-sets for people's answers" in " ".join((result.stdout + result.stderr).split())
    assert check_a_checkout_with("fluency-sets").returncode == 0


@pytest.mark.parametrize(("flags", "code"), [(("--sets", "fluency-sets"), 0), ((), 1)])
def test_the_stored_copies_in_a_checked_folder_are_no_screenshots(project, correct, cli, flags, code):
    correct(project)
    result = cli("check", ".", *flags, "--format", "json", cwd=project)
    assert [item["screenshot"] for item in json.loads(result.stdout)["items"]] == ["shots/dialog.png"]
    assert result.returncode == code
