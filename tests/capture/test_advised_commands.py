"""A command that advice prints is run as printed, in a folder whose name a shell would split."""

import json
import re
import shlex
import shutil
import subprocess

import pytest

FOLDER = "my app's $files (1)"


@pytest.fixture
def run(command, tmp_path):
    def run(*words):
        done = subprocess.run(
            [command, *words], cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, check=False
        )
        return done.stdout + done.stderr

    return run


def advised(output, name):
    """The words after `fluency`, as a shell reads them."""
    return shlex.split(re.search(f"fluency ({name} .*)", output)[1])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_check_that_capture_advises_finds_broken_data_on_a_full_page(run, repo, tmp_path, lang):
    shutil.copytree(repo / "samples/chat/site", tmp_path / "site")
    turn = {"query": "来一杯拿铁", "open": "/chat.html?case=broken-data", "click": ".account-card"}
    plan = {"schema_version": 1, "serve": "site", "cases": [{"id": "price", "turns": [turn]}]}
    (tmp_path / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    check = advised(run("capture", "plan.json", "--out", FOLDER, "--lang", lang), "check")
    run(*check, "--out", "report")
    report = json.loads((tmp_path / "report/report.json").read_bytes())
    assert [item["cause"] for item in report["wrong_pages"]] == ["broken-data"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_path_in_inits_advice_is_one_word(run, repo, tmp_path, lang):
    shutil.copytree(repo / "samples/project", tmp_path / FOLDER)
    cases = str(tmp_path / FOLDER / "cases.json")
    assert advised(run("score", cases, "--lang", lang), "init")[2:] == ["--cases", cases]
    output = run("init", FOLDER, "--cases", cases, "--out", f"{FOLDER}/new", "--lang", lang)
    assert advised(output, "capture")[1] == f"{FOLDER}/new/plan.yaml"
    assert advised(output, "score") == ["score", f"{FOLDER}/new/turns.xlsx", "--project", FOLDER]


def test_capture_sends_a_sheet_to_the_command_that_reads_it(run, repo, tmp_path):
    shutil.copytree(repo / "samples/project/run", tmp_path / FOLDER)
    score = advised(run("capture", f"{FOLDER}/turns.csv", "--out", "run"), "score")
    assert len(json.loads(run(*score, "--format", "json").rpartition("}")[0] + "}")["items"]) > 8
