"""Every `fluency` command in the READMEs and the guide runs as written, in order."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

# These are the exit codes of each page's commands. The samples have faults on purpose.
PAGES = {
    "README.md": [1, 0, 1, 0],
    "README.zh-CN.md": [1],
    "docs/guide.zh-CN.md": [0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, "serves", 1],
}


def serves(command, arguments):
    with subprocess.Popen([command, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        address = next((line for line in server.stdout if "http://127.0.0.1" in line), None)
        server.terminate()
    # A reader's first answer would have made this folder.
    Path(arguments[arguments.index("--sets") + 1]).mkdir()
    return "serves" if address else server.returncode


@pytest.mark.parametrize(("page", "codes"), PAGES.items())
def test_each_command_gives_its_exit_code(page, codes, cli, command, model, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    shutil.copytree(repo / "samples", tmp_path / "samples")
    search = [("searchBooks", {"keyword": "天文"})]
    model.agent = lambda messages: "找到了《夜空的四季》。" if messages[-1]["role"] == "tool" else search
    results = []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", (repo / page).read_text(encoding="utf-8"), re.DOTALL):
        if language == "toml":
            settings = block.replace(":8080", f":{model.server_port}").replace("your-judge", "judge")
            (tmp_path / "fluency.toml").write_text(settings, encoding="utf-8")
        for line in re.findall(r"(?m)^fluency (.*)", block):
            arguments = shlex.split(line)
            results.append(serves(command, arguments) if arguments[0] == "review" else cli(*arguments).returncode)
    assert results == codes


def test_the_gitlab_job_leaves_the_files_that_it_publishes(cli, app, repo):
    recipes = re.findall(r"```yaml\n(.*?)```", (repo / "docs" / "ci.md").read_text(encoding="utf-8"), re.DOTALL)
    (job,) = [each["fluency"] for each in map(yaml.safe_load, recipes) if "fluency" in each]
    project = app(hello=("() => ok('你好')", {}))
    cli(*job["script"][0].split()[1:], cwd=project)
    assert "fluency:hello" in (project / job["artifacts"]["reports"]["junit"]).read_text(encoding="utf-8")
