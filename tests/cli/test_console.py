import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a POSIX shell's redirections")


@posix_only
@pytest.mark.parametrize(("page", "code"), [("ok/menu", 0), ("blank/white", 1)])
def test_a_reader_that_has_gone_leaves_the_gates_own_code(command, screens, tmp_path, page, code):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [command, "check", screens / f"{page}.png", "--quick", "--out", tmp_path]
    assert subprocess.run(arguments, stdout=writer, stderr=writer, check=False).returncode == code
    os.close(writer)
    assert (tmp_path / "report.json").exists()


@posix_only
@pytest.mark.parametrize(("redirection", "said"), [(">&- 2>&-", ""), (">/dev/full", "Cannot print the result")])
def test_closed_or_full_output_leaves_the_gates_own_code(command, screens, redirection, said):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    script = f'"$0" check "$1" --quick --lang en {redirection}'
    done = subprocess.run(["sh", "-c", script, command, screens / "ok" / "menu.png"], capture_output=True, text=True)
    assert done.returncode == 0
    assert said in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("library", ["typer", "fluency.settings", "numpy"])
def test_ctrl_c_while_a_library_loads_shows_no_traceback(screens, library):
    program = f"""
import sys
class Interrupting:
    def find_spec(self, name, *rest):
        if name == {library!r}:
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting())
from fluency.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "check", screens / "ok"], capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)


def english_words(text):
    """Runs of English, which names of files, flags and commands never make."""
    return re.findall(r"(?<![-\w./'])[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}|Usage|Options|Error|default|required", text)


@pytest.mark.parametrize("name", ["", "check", "eval", "init", "capture", "lint", "score", "review", "trend"])
def test_help_is_in_chinese_when_that_is_asked_for(cli, name):
    done = cli(*name.split(), "--help", "--lang", "zh")
    assert (done.returncode, "用法" in done.stdout, english_words(done.stdout)) == (0, True, [])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("check", "缺少参数"),
        ("chekc", "是否想用 'check'"),
        ("check . --quik", "是否想用 --quick"),
        ("check . --format xml", "之一"),
        ("check . --workers 0", "超出范围"),
        ("check . --workers many", "不是整数"),
        ("check . --min-score 101", "0 到 100"),
        ("lint a b", "多余的参数"),
    ],
)
def test_a_usage_error_is_in_the_locales_language(cli, arguments, said):
    done = cli(*arguments.split(), env={"LC_ALL": "zh_CN.UTF-8"})
    assert (done.returncode, said in done.stderr, english_words(done.stderr)) == (2, True, [])
