import json
import os
import subprocess
from dataclasses import dataclass

import pytest


@dataclass
class Outcome:
    code: int
    stderr: str
    items: dict
    """By case: the report's items."""
    turns: dict
    """By case: the turns of run.json."""
    folder: object
    wrong_pages: dict
    """By case: the cause."""

    def item(self, case):
        (item,) = self.items[case]
        return item

    def result(self, case):
        return self.item(case)["status"], self.item(case)["cause"]


@pytest.fixture(scope="session")
def capture(command, tmp_path_factory):
    """Capture and judge a plan with the installed command. Keywords are [capture] settings."""

    def run(plan, *flags, **settings):
        work = tmp_path_factory.mktemp("capture")
        lines = [f"{name} = {json.dumps(value)}" for name, value in settings.items()]
        (work / "fluency.toml").write_text("\n".join(["[capture]", *lines]), encoding="utf-8")
        if isinstance(plan, dict):
            (work / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
            plan = "plan.json"
        done = subprocess.run(
            [command, "capture", plan, "--out", "run", "--check", "--format", "json", "--lang", "en", *flags],
            cwd=work,
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        assert done.stdout, done.stderr
        report, items = json.loads(done.stdout), {}
        for item in report["items"]:
            items.setdefault(item["case"], []).append(item)
        run = json.loads((work / "run" / "run.json").read_bytes())
        turns = {case["id"]: case["turns"] for case in run["cases"]}
        wrong_pages = {item["case"]: item["cause"] for item in report["wrong_pages"]}
        return Outcome(done.returncode, done.stderr, items, turns, work / "run", wrong_pages)

    return run
