import json
import threading
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from fluency.errors import UsageError
from fluency.review.server import ReviewServer


@pytest.fixture
def review(review_as):
    return review_as("first")


@pytest.fixture
def server(review):
    with ReviewServer(review, 0, "en") as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def page(browser, server):
    opened = browser.new_page()
    opened.goto(server.url)
    expect(opened.locator("#picture")).to_be_visible()
    yield opened
    opened.close()


def ask(server, path, body=None, headers=None):
    connection = HTTPConnection(*server.server_address)
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json", **(headers or {})})
    status = connection.getresponse().status
    connection.close()
    return status


def test_only_the_pages_own_requests_on_loopback_are_served(server, review, filed):
    key = next(iter(review.questions))
    body = json.dumps({"key": key, "label": "ok"})
    assert server.server_address[0] == "127.0.0.1"
    for headers in (
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Host": "localhost.other.test"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert [ask(server, path, None, headers) for path in ("/", "/state", f"/picture/{key}")] == [403] * 3
        assert ask(server, "/answer", body, headers) == 403
    assert ask(server, "/answer", body, {"Content-Type": "text/plain"}) == 403
    assert filed() == {}
    assert ask(server, "/answer", body, {"Origin": server.url.rstrip("/")}) == 200


def test_no_file_but_the_reports_pictures_is_served(server, review, tmp_path):
    key = next(iter(review.questions))
    assert ask(server, f"/picture/{key}") == 200
    for path in ("/report.json", "/picture/dialog.png", "/picture/../out/report.json", "/picture/%2e%2e/", "/picture/"):
        assert ask(server, path) == 404
    (tmp_path / "shots" / "dialog.png").write_text("private notes", encoding="utf-8")
    assert ask(server, f"/picture/{key}") == 404


def test_a_malformed_answer_is_refused(server, review, filed):
    key = next(iter(review.questions))
    wrong = ({"key": key, "label": "../ok"}, {"key": key, "label": "ok", "fault": "luck"}, {"key": "x", "label": "ok"})
    assert [ask(server, "/answer", body) for body in ("{", "[]", *map(json.dumps, wrong))] == [400] * 5
    assert filed() == {}


def test_a_port_in_use_is_a_clear_error(server, review):
    with pytest.raises(UsageError, match="Cannot listen"):
        ReviewServer(review, server.server_address[1], "en")


def test_a_whole_review_is_done_by_keyboard_and_resumes_where_it_stopped(page, review, filed):
    expect(page.locator("#facts")).to_contain_text("<script>alert(1)</script>")
    page.keyboard.type("4u\ncn")
    page.keyboard.type("too early, 1 s\n1\n")
    expect(page.locator("#done")).to_have_text("3 / 5")
    page.wait_for_load_state("networkidle")
    page.reload()
    expect(page.locator("#ask")).to_have_text("Does the reply answer the user's need?")
    page.keyboard.type("\n1\n2")
    expect(page.locator("#status")).to_have_text("Saved in mistakes/blocked")
    expect(page.locator("#finished")).to_be_visible()
    expect(page.locator("#agreement td")).to_have_text(["first and the checker", "3 / 4", "0.64"])
    assert filed() == {
        "dialog": "golden/blocked",
        "white": "golden/blank",
        "dark": "challenge/ok",
        "menu": "mistakes/blocked",
    }
    said = [(answer.label, answer.fault, answer.note) for answer in review.own_answers().values()]
    assert ("blank", "capture", "too early, 1 s") in said and ("valid", None, None) in said


def test_an_answer_that_could_not_be_saved_says_so_and_stays_open(page, tmp_path):
    (tmp_path / "sets").write_text("a file is in the way", encoding="utf-8")
    page.keyboard.type("\n")
    expect(page.locator("#error")).to_contain_text("Not saved: dialog.png")
    expect(page.locator("#done")).to_have_text("0 / 5")
    expect(page.locator("#queue .confirmed")).to_have_count(0)
