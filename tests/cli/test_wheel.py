import json
import os
import shutil
import subprocess
import sys
import zipfile


def test_the_wheel_holds_all_its_parts_and_runs_outside_the_checkout(repo, screens, tmp_path):
    # The build makes the simulator's bundle anew, so it gets a copy: other tests are using the checkout's.
    unwanted = shutil.ignore_patterns(".git", ".venv*", ".*_cache", "node_modules", "build", "bundle", "tests", "out")
    source = shutil.copytree(repo, tmp_path / "source", ignore=unwanted)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=source, check=True)
    (wheel,) = tmp_path.glob("page_fluency-*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert "glass-easel" in (tmp_path / "site/fluency/simulator/bundle/LICENSES.txt").read_text(encoding="utf-8")

    def run(*args):
        env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run([sys.executable, *args], cwd=tmp_path, env=env, capture_output=True, text=True).stdout

    assert run("-c", "from fluency.vision.card import MODELS; print(MODELS)").startswith(str(tmp_path))
    report = run("-m", "fluency", "check", screens / "blocked" / "dialog.png", "--format", "json", "--out", "out")
    assert json.loads(report)["items"][0]["verdict"] == "blocked"
    assert (tmp_path / "out" / "report.html").is_file()
