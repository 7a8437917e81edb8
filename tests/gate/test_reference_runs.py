"""Each row of the reference tables of runs on which a gate was once wrong."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest


def rows(folder):
    """Yield each run's name, and its commands, each with the exit codes that are right."""
    table = (folder / "README.md").read_text(encoding="utf-8")
    for name, commands in re.findall(r"(?m)^\| `([\w-]+)` \| (.*?) \|", table):
        steps = re.findall(r"`([^`]+)`: (\d(?: or \d)*)", commands)
        yield name, [(line, [int(code) for code in codes.split(" or ")]) for line, codes in steps]


@pytest.mark.measurement
@pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")
@pytest.mark.parametrize("table", ["wrong-gates", "false-passes"])
def test_every_reference_run_gets_its_exit_code(command, shared, tmp_path, table):
    environment = {**os.environ, "PATH": f"{Path(command).parent}{os.pathsep}{os.environ['PATH']}"}
    runs, wrong = dict(rows(shared / table)), []
    for name, steps in runs.items():
        copy = shutil.copytree(shared / table / name, tmp_path / name, copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(copy):
            Path(folder).chmod(0o755)
        for line, right in steps:
            code = subprocess.run(line, shell=True, cwd=copy, env=environment, capture_output=True).returncode
            if code not in right:
                wrong.append(f"{name}: {line} gave {code}")
    assert len(runs) >= 20
    assert wrong == []
