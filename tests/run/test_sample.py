"""The sample project, through the installed command."""

import json

FAULTS = {
    "login-modal",
    "location-prompt",
    "clear-mask",
    "crash-in-onload",
    "payload-ignored",
    "hung-api",
    "endless-loop",
}


def outcomes(folder):
    """Gives the cases that failed, and those that were left unjudged."""
    report = json.loads((folder / "report.json").read_bytes())
    items = [item for item in (*report["items"], *report["wrong_pages"]) if item["turn"]]
    return tuple({item["case"] for item in items if item["status"] == status} for status in ("failed", "excluded"))


def test_each_planted_fault_is_found_and_each_healthy_twin_passes(cli, repo, tmp_path):
    sample = repo / "samples/project"
    done = cli("run", sample, "--plan", sample / "plan.yaml", "--out", "out", "--first-review")
    assert (done.returncode, outcomes(tmp_path / "out")) == (1, (FAULTS, set()))
    assert "Scenario coverage       88.0" in done.stdout
    assert "pages/notices/index.js:9" in (tmp_path / "out/junit.xml").read_text(encoding="utf-8")


def test_with_no_plan_every_card_gets_a_case_and_the_same_faults_are_found(cli, repo, tmp_path):
    (tmp_path / "fluency.toml").touch()
    assert cli("run", repo / "samples/project", "--out", "out").returncode == 1
    pages = {f"pages/{name}/index" for name in ("branches", "events", "notices", "reading")}
    assert outcomes(tmp_path / "out") == ({"reserveSeat", "renewLoan", "cancelReservation", *pages}, set())
    cases = {case["id"]: case["turns"] for case in json.loads((tmp_path / "out/run.json").read_bytes())["cases"]}
    calls = [(call["api"], call["arguments"]) for call in cases["getBook"][0]["calls"]]
    assert (len(cases), calls) == (12, [("searchBooks", {"keyword": "天文"}), ("getBook", {"bookId": "B208"})])
    assert "pages/branches/index" in (tmp_path / "out/coverage.toml").read_text(encoding="utf-8")


def test_a_tag_runs_a_part_and_the_saved_plan_keeps_the_whole(cli, repo, tmp_path):
    sample = repo / "samples/project"
    cli("run", sample, "--plan", sample / "plan.yaml", "--tag", "must-pass", "--out", "out")
    cases = json.loads((tmp_path / "out/run.json").read_bytes())["cases"]
    assert [case["id"] for case in cases] == ["login-in-the-page", "payload-shown"]
    assert "endless-loop" in (tmp_path / "out/plan.yaml").read_text(encoding="utf-8")


def test_what_cannot_work_is_refused_before_anything_is_written(cli, repo, tmp_path):
    sample = repo / "samples/project"
    for flags, words in (
        (("--cases", sample / "cases.json"), "[agent]"),
        (("--plan", sample / "plan.yaml", "--tag", "book"), "books, must-pass, seats"),
        (("--record",), "allow"),
    ):
        done = cli("run", sample, *flags, "--out", "out")
        assert (done.returncode, len(done.stderr.splitlines()), (tmp_path / "out").exists()) == (2, 1, False)
        assert words in done.stderr


def test_a_projects_own_settings_reach_no_host_until_the_user_names_them(cli, app, model):
    project = app(hello=("() => ok('你好')", {}))
    (project / "fluency.toml").write_text(model.settings())
    done = cli("run", project)
    assert (done.returncode, "--config" in done.stderr, model.requests) == (2, True, [])
