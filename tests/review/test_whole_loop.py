"""From a first check to the trend, through the installed command and a real browser."""

import json
import re
import shutil
import subprocess

from playwright.sync_api import expect


def test_a_regression_is_caught_waived_corrected_and_remembered(cli, command, browser, screens, tmp_path):
    def check(folder, out, *options):
        result = cli("check", folder, "--out", f"reports/{out}", "--format", "json", *options)
        return result.returncode, json.loads(result.stdout)

    (tmp_path / "shots").mkdir()
    for name in ("menu", "orders"):
        shutil.copy(screens / "ok" / f"{name}.png", tmp_path / "shots")
    assert check("shots", 1)[0] == 0

    moved = (tmp_path / "shots").rename(tmp_path / "moved")
    shutil.copy(screens / "blocked" / "dialog.png", moved / "orders.png")
    on_changes = ("--baseline", "reports/1/report.json", "--min-score", "0")
    code, report = check("moved", 2, *on_changes)
    assert (code, report["gate"]["reasons"]) == (1, ["new failures since the baseline (1): orders"])

    page = browser.new_page()
    page.goto((tmp_path / "reports/2/report.html").as_uri())
    page.get_by_text("Waive this failure").click()
    (tmp_path / "fluency.toml").write_text(page.locator("pre").inner_text(), encoding="utf-8")
    code, report = check("moved", 3, *on_changes)
    assert (code, report["metrics"]["interaction"]["score"]) == (0, 50)

    serve = [command, "review", "reports/3/report.json", "--reviewer", "first", "--lang", "en"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(re.search(r"http://\S+", server.stdout.readline())[0])
            expect(page.locator("#title")).to_have_text("orders.png")
            page.locator("#shot").wait_for()
            page.keyboard.press("1")
            expect(page.locator("#status")).to_have_text("Saved in mistakes/ok")
        finally:
            server.kill()
    page.close()
    (mistake,) = (tmp_path / "fluency-sets/mistakes/ok").iterdir()
    assert mistake.read_bytes() == (moved / "orders.png").read_bytes()
    summary = json.loads(cli("review", "reports/3", "--reviewer", "first", "--summary", "--format", "json").stdout)
    assert (summary["answered"], summary["faults"]["checker"]) == (1, 1)

    result = cli("eval", "fluency-sets/mistakes", "--max-mistakes", "0", "--format", "json")
    assert result.returncode == 1
    assert [(each["label"], each["verdict"]) for each in json.loads(result.stdout)["mistakes"]] == [("ok", "blocked")]

    trend = json.loads(cli("trend", "reports", "--format", "json").stdout)
    assert [run["scores"]["interaction"] for run in trend["runs"]] == [100, 50, 50]
    assert [(failure["case"], failure["began"]) for failure in trend["failures"]] == [("orders", 2)]
