"""The sample chat, in a real Chromium."""

import json
import zipfile

import jsonschema
import pytest

# The planted fault, its verdict, its cause where the driver names it, and its healthy twin.
PAIRS = [
    ("white-screen", "blank", None, "slow-paint"),
    ("black-screen", "black", None, "dark-theme"),
    ("late-popup", "blocked", None, "late-banner"),
    ("transparent-mask", "blocked", "transparent-mask", "click-through-layer"),
    ("native-alert", "blocked", "native-dialog", "inline-notice"),
    ("script-error", "blank", "script-error", "harmless-error"),
    ("broken-link", "blank", "http-error", "same-tab"),
]
# The wrong page, its cause, and its healthy twin.
WRONG_PAIRS = [
    ("dead-card", "dead-card", "new-tab"),
    ("no-card", "no-card", "slow-card"),
    ("error-page", "error-page", "empty-state"),
    ("login-wall", "login-wall", "login-offer"),
    ("broken-data", "broken-data", "whole-data"),
    ("sent-home", "sent-home", "same-page"),
    ("missing-words", "missing-text", "expected-words"),
]


@pytest.fixture(scope="module")
def sample(capture, repo):
    # Longer than the default, so that a loaded machine cannot make a healthy page late.
    return capture(repo / "samples" / "chat" / "plan.yaml", blank_timeout_s=10)


@pytest.mark.parametrize(("fault", "verdict", "cause", "twin"), PAIRS)
def test_each_planted_fault_is_found_and_its_twin_passes(sample, fault, verdict, cause, twin):
    found = sample.item(fault)
    assert (found["status"], found["verdict"]) == ("failed", verdict)
    assert cause in (None, found["cause"])
    assert (sample.item(twin)["status"], sample.item(twin)["verdict"]) == ("passed", "ok")


@pytest.mark.parametrize(("wrong", "cause", "twin"), WRONG_PAIRS)
def test_each_wrong_page_is_listed_and_its_twin_is_not(sample, wrong, cause, twin):
    assert sample.wrong_pages[wrong] == cause
    assert twin not in sample.wrong_pages
    assert sample.item(twin)["status"] == "passed"


def test_the_sample_holds_nothing_but_those_pairs_and_fails_the_gate(sample):
    assert set(sample.turns) == {name for pair in PAIRS + WRONG_PAIRS for name in (pair[0], pair[-1])}
    assert sample.code == 1
    assert (sample.folder / "report.html").is_file()


def test_the_run_follows_the_published_schema(sample, repo):
    schema = json.loads((repo / "docs" / "schemas" / "run.schema.json").read_bytes())
    jsonschema.validate(json.loads((sample.folder / "run.json").read_bytes()), schema)


def test_the_time_to_first_content_is_recorded(sample):
    assert sample.item("slow-paint")["evidence"]["first_content_ms"] is not None
    assert sample.item("white-screen")["evidence"]["first_content_ms"] is None


def test_a_new_tab_is_followed_and_pictured_in_the_phones_own_pixels(sample):
    item = sample.item("new-tab")
    assert item["evidence"]["url"].endswith("/order.html?case=new-tab")
    assert (item["page"], item["device"], item["size"][0]) == ("/order.html", "iPhone 15", 1179)
    assert sample.turns["new-tab"][0]["card"] == {"path": "/order.html?case=new-tab"}


def test_a_transparent_mask_is_located_and_the_pictures_own_answer_is_kept(sample):
    item = sample.item("transparent-mask")
    assert item["region"] == [0, 0, *item["size"]]
    assert "leftover-mask" in item["reason"]
    assert item["evidence"]["pixels"]["verdict"] == "ok"


def test_errors_and_failed_requests_are_kept(sample):
    evidence = sample.item("white-screen")["evidence"]
    assert [request.split("/")[-1] for request in evidence["failed_requests"]] == ["menu.json"]
    assert "404" in evidence["console_errors"][0]
    assert "TypeError" in sample.item("harmless-error")["evidence"]["page_errors"][0]


def test_only_a_turn_that_looks_wrong_keeps_its_trace_and_not_in_the_run(sample):
    for fault, _, _, twin in PAIRS:
        with zipfile.ZipFile(sample.item(fault)["evidence"]["trace_file"]) as trace:
            assert "trace.trace" in trace.namelist()
        assert "trace_file" not in sample.item(twin)["evidence"]
    assert list(sample.folder.rglob("*.zip")) == []


def test_a_card_that_never_came_is_recorded_as_no_card(sample):
    assert sample.turns["no-card"][0]["card"] is None
    assert "excluded" not in sample.turns["no-card"][0]
