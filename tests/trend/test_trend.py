import json
import re
import shutil
import time
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from fluency.errors import UsageError
from fluency.pipeline.trending import read_trend
from fluency.report.lines import in_full
from fluency.report.writing import write_report
from fluency.trend.chart import write_trend
from fluency.trend.history import Drawn, build_trend, digest
from fluency.trend.terminal import trend_details, trend_result
from fluency.values.items import Overruled
from tests.report.making import HOSTILE, report_of, rows_on_screen, scorecard_report, shot, trials, wrong_page

HISTORIES = {"steady": "++++", "broke": "++xx", "wobbly": "+x+x", "old": "xx++", "gap": "+x.x", "lost": "+x  "}
STATUSES = {"+": "passed", "x": "failed", ".": "excluded"}


@pytest.fixture(scope="module")
def patrol(tmp_path_factory):
    """Four daily runs, in folders whose names sort the wrong way round."""
    folder = tmp_path_factory.mktemp("patrol")
    for day in range(4):
        items = [shot(case, STATUSES[marks[day]]) for case, marks in HISTORIES.items() if marks[day] != " "]
        items += trials("retried", "+x" if day == 0 else "++")
        report = report_of(items, model_version="2" if day == 3 else "1")
        write_report(replace(report, created_at=f"2026-03-0{day + 1}T08:00:00Z"), folder / f"run-{9 - day}")
    return folder


@pytest.fixture
def time_zone():
    if not hasattr(time, "tzset"):
        pytest.skip("a process cannot change its time zone on Windows")
    with pytest.MonkeyPatch.context() as patch:
        yield lambda name: (patch.setenv("TZ", name), time.tzset())
    time.tzset()


def trend_lines(trend, lang):
    return [*in_full(trend_details(trend, lang)), *trend_result(trend, lang, verbose=True)]


def trend_of(reports, lang="en"):
    return build_trend([digest(report, "report.json") for report in reports], lang)


def test_runs_are_ordered_by_time_and_each_counts_once(patrol):
    trend = read_trend([patrol, patrol / "run-9" / "report.json"], None, "en")[0].trend
    assert [(run.run, run.scores["interaction"]) for run in trend.runs] == [(1, 78.5), (2, 42.8), (3, 80), (4, 50)]


def test_each_failure_names_the_run_in_which_it_began(patrol):
    failures = read_trend([patrol], None, "en")[0].trend.failures
    assert {(f.name, f.state, f.last_passed, f.began, f.fixed_in) for f in failures} == {
        ("broke", "failing", 2, 3, None),
        ("wobbly", "failing", 3, 4, None),
        ("wobbly", "flaky", 1, 2, None),
        ("old", "fixed", None, 1, 3),
        ("gap", "failing", 1, 2, None),
        ("lost", "unknown", 1, 2, None),
        ("retried", "flaky", None, 1, None),
    }


def test_a_case_is_flaky_if_it_fails_again_or_its_trials_differ(patrol):
    flaky = read_trend([patrol], None, "en")[0].trend.flaky
    assert [(each.name, each.passed, each.total) for each in flaky] == [("retried", 7, 8), ("wobbly", 2, 4)]
    assert flaky[0].history == ("mixed", "passed", "passed", "passed")


@pytest.mark.parametrize(
    ("runs", "state", "is_flaky"),
    [
        ("+ x +", "fixed", False),
        ("+ x x + +", "fixed", False),
        ("+ x + x +", "flaky", True),
        ("x + x", "failing", True),
        ("+ x + x + + + + +", "fixed", False),
        ("x++ +x+ ++x x++", "failing", True),
        ("xx xx ++", "fixed", False),
    ],
)
def test_a_case_is_followed_with_all_its_trials_and_is_fixed_only_once_it_is_steady(runs, state, is_flaky):
    trend = trend_of(report_of(trials("order", marks)) for marks in runs.split())
    states = [each for each in ("failing", "fixed", "flaky", "unknown") for _ in trend.latest_failures(each)]
    assert (states, bool(trend.flaky)) == ([state], is_flaky)


def test_a_wrong_page_is_fixed_once_its_turn_is_seen_without_one():
    wrong = report_of([], wrong_pages=[wrong_page("a")])
    (failure,) = trend_of([wrong, report_of([shot("a", "excluded")]), wrong, report_of([shot("a")])]).failures
    assert (failure.name, failure.cause, failure.began, failure.fixed_in) == ("a / page validity", "dead-card", 1, 4)


def test_a_report_of_the_first_release_is_followed(repo):
    trend = read_trend([repo / "tests" / "formats" / "report-1.json"], None, "zh")[0].trend
    assert trend.failures and not any(re.search("[a-z]", failure.cause_name) for failure in trend.failures)


def test_the_page_links_each_run_to_its_report_and_fits_a_phone(browser, patrol, tmp_path):
    found = read_trend([patrol], None, "zh")[0]
    write_trend(found, tmp_path, separate_assets=False)
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto((tmp_path / "trend.html").as_uri())
    overflowing = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator("html, .panel").evaluate_all(overflowing) == 0
    assert page.locator(".chart svg:visible text").first.bounding_box()["height"] >= 11
    assert "dialog" not in page.inner_text("main").lower()
    page.locator(".runs").get_by_role("link", name="第 2 次运行").click()
    assert page.url == (patrol / "run-8" / "report.html").as_uri()
    page.close()


def test_the_terminal_shows_the_start_of_a_failure_and_a_change_of_model(patrol, time_zone):
    time_zone("CST-8")
    text = "\n".join(line.text for line in trend_lines(read_trend([patrol], None, "en")[0].trend, "en"))
    assert "++xx  broke   Dialog  began in run 3 (2026-03-03 16:00:00 UTC+08:00)" in text
    assert "(model changed to 2)" in text


def test_the_scores_of_four_metrics_fit_the_width_of_a_terminal():
    lines = trend_result(trend_of([scorecard_report()]), "en", verbose=False)
    assert rows_on_screen("\n".join(line.text for line in lines)) == len(lines)


def test_the_command_prints_json_and_writes_a_chart(cli, patrol, tmp_path):
    result = cli("trend", patrol, "--format", "json", "--out", "chart")
    assert result.returncode == 0
    assert json.loads(result.stdout) == json.loads((tmp_path / "chart" / "trend.json").read_bytes())
    (line,) = ElementTree.parse(tmp_path / "chart" / "trend.svg").findall(".//{*}polyline")
    heights = [float(point.split(",")[1]) for point in line.get("points").split()]
    assert heights[2] < heights[0] < heights[3] < heights[1]


def test_checks_scorecards_and_empty_runs_share_a_chart_and_text_stays_text(tmp_path):
    for name, report in enumerate((report_of([]), scorecard_report([shot(HOSTILE, "failed")]))):
        write_report(report, tmp_path / str(name))
    found = read_trend([tmp_path], None, "zh")[0]
    write_trend(found, tmp_path, separate_assets=False)
    page = (tmp_path / "trend.html").read_text(encoding="utf-8")
    assert "场景覆盖" in page and "&lt;script&gt;" in page
    assert "<script" not in page and "\x1b" not in page


def test_a_folder_without_reports_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"no report\.json under"):
        read_trend([tmp_path], None, "en")[0]


def test_a_failure_that_a_person_passed_is_not_said_to_be_fixed_in_that_run():
    answered = replace(shot("menu", "passed"), overruled=Overruled(verdict="blocked", by="person", person="qa"))
    trend = trend_of([report_of([shot("menu", "failed")]), report_of([answered])])
    assert "passed by a person in run 2" in "".join(line.text for line in trend_lines(trend, "en"))


def test_a_fault_that_changes_its_kind_is_dated_from_the_change():
    white = {"verdict": "blank", "cause": "white", "cause_name": "White page"}
    trend = trend_of(report_of([shot("a", "failed", **fault)]) for fault in ({}, {}, white, white))
    assert [(f.cause, f.state, f.began, f.fixed_in) for f in trend.failures] == [
        ("white", "failing", 3, None),
        ("dialog", "changed", 1, None),
    ]
    text = "".join(line.text for line in trend_lines(trend, "en"))
    assert re.search(r"White page  began in run 3 .*, in place of “Dialog”", text) and not trend.flaky


def test_a_skills_fall_is_shown_in_the_terminal_and_on_the_page(tmp_path):
    steady = {"seats": {"interaction": 100.0, "delivery": None}}
    runs = [replace(report_of([]), skills={**steady, "books": {"interaction": s}}) for s in (100.0, 90.0, 50.0)]
    trend = trend_of(runs)
    write_trend(Drawn(trend, (), tmp_path, "en"), tmp_path, separate_assets=False)
    for text in ("".join(line.text for line in trend_lines(trend, "en")), (tmp_path / "trend.html").read_text("utf-8")):
        assert "Skill: books" in text and "-40.0" in text and "seats" not in text


def test_a_long_history_fits_one_screen_and_a_strangers_file_is_kept(cli, tmp_path):
    write_report(report_of([shot(f"case-{number}", "failed") for number in range(45)]), tmp_path / "runs" / "0")
    for number in range(1, 42):
        shutil.copytree(tmp_path / "runs" / "0", tmp_path / "runs" / str(number))
    result = cli("trend", "runs", "--out", "chart")
    assert rows_on_screen(result.stdout + result.stderr) <= 40
    assert "case-44" in cli("trend", "runs", "--verbose", "--out", "chart").stdout
    (tmp_path / "chart" / "trend.svg").write_text("<svg/>", encoding="utf-8")
    assert cli("trend", "runs", "--out", "chart").returncode == 2
    assert (tmp_path / "chart" / "trend.svg").read_text(encoding="utf-8") == "<svg/>"


@pytest.mark.parametrize(
    ("later", "state"),
    [({"device": "Pixel", "text": ()}, "fixed"), ({"device": "Pixel"}, "unknown"), ({"text": ()}, "unknown")],
    ids=["the same look", "not read", "another device"],
)
def test_a_wrong_page_is_fixed_only_by_the_look_that_found_it(later, state):
    wrong = report_of([], wrong_pages=[wrong_page("a", text=(), wrong_on=("Pixel",))])
    assert [failure.state for failure in trend_of([wrong, report_of([shot("a", **later)])]).failures] == [state]
