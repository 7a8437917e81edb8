"""Each row of the reference table of runs on which a gate was once wrong."""

import re
import shlex
import shutil


def rows(shared):
    table = (shared / "wrong-gates" / "README.md").read_text(encoding="utf-8")
    for folder, commands in re.findall(r"(?m)^\| `([\w-]+)` \| (.*?) \|", table):
        yield folder, re.findall(r"`fluency ([^`]+)`: (\d)", commands)


def test_every_reference_run_gets_its_exit_code(cli, shared, tmp_path):
    wanted, got = {}, {}
    for folder, commands in rows(shared):
        copy = shutil.copytree(shared / "wrong-gates" / folder, tmp_path / folder, copy_function=shutil.copyfile)
        copy.chmod(0o755)
        wanted[folder] = [int(code) for _, code in commands]
        got[folder] = [cli(*shlex.split(arguments), cwd=copy).returncode for arguments, _ in commands]
    assert len(wanted) >= 20
    assert got == wanted
