"""The examples in the pages on the gate and CI work as written."""

import re
import shutil

import yaml

from fluency.settings import load_settings


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_gates_example_settings_load(repo, tmp_path):
    (tmp_path / "fluency.toml").write_text(blocks(repo / "docs" / "gate.md", "toml")[0], encoding="utf-8")
    gate = load_settings(tmp_path / "fluency.toml").gate
    assert (gate.min_score.interaction, gate.veto.verdicts, gate.waivers[0].cause) == (95, ("black",), "consent")


def test_the_gitlab_job_leaves_the_files_that_it_publishes(cli, repo, screens, tmp_path):
    (job,) = [
        each["fluency"] for each in map(yaml.safe_load, blocks(repo / "docs" / "ci.md", "yaml")) if "fluency" in each
    ]
    (tmp_path / "shots").mkdir()
    shutil.copy(screens / "ok" / "menu.png", tmp_path / "shots")
    assert cli(*job["script"][0].split()[1:]).returncode == 0
    assert (tmp_path / job["artifacts"]["reports"]["junit"]).is_file()
