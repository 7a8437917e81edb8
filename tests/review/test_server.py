import json
from http.client import HTTPConnection

import pytest

from fluency.errors import UsageError
from fluency.review.server import ReviewServer


@pytest.fixture
def review(review_as):
    return review_as("first")


@pytest.fixture
def server(review, serving):
    with serving(review) as running:
        yield running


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


def test_an_answer_meant_for_another_reviewers_session_is_refused(server, review, filed):
    body = {"key": next(iter(review.questions)), "label": "ok", "reviewer": "second"}
    assert ask(server, "/answer", json.dumps(body)) == 400
    assert filed() == {}


def test_a_review_whose_usual_port_is_taken_gets_another(review, serving):
    with serving(review, port=None) as first, serving(review, port=None) as second:
        assert first.url != second.url
        assert ask(second, "/state") == 200
