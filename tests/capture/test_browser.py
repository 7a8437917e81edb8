"""Whose fault it is, and what each context sees, in a real Chromium against a site of the tests' own."""

import json
import os
import shutil
import signal
import socket
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import fluency

HEAD = """<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width">
<link rel=icon href="data:,"><link rel=stylesheet href=style.css><body>"""
MENU = "<header>山雀咖啡</header><script src=order.js></script>"
PAGES = {
    "/members": "<header>山雀咖啡</header><script>if (document.cookie.includes('member=1')) "
    "document.write('<script src=order.js><\\/script>');"
    "console.error(`visit ${localStorage.n = +(localStorage.n ?? 0) + 1}`)</script>",
    "/slow-font": f"{MENU}<style>@font-face {{font-family: f; src: url(/silent); font-display: swap}} "
    "body {font-family: f}</style>",
    "/framed": "<iframe src='order.html?case=transparent-mask' style='position: fixed; inset: 0; width: 100%; "
    "height: 100%; border: 0'></iframe>",
    "/in-place": "<p class=card>旧卡片</p><p class=card onclick=\"document.body.innerHTML = ''; "
    'paint()">新卡片</p><script>alert("in the chat")</script><script src=order.js></script>',
    "/to-moved": "<a class=card href='/moved#/pages/order?id=7'>卡片</a>",
    "/to-bounce": "<p class=card onclick=\"window.open('/bounce?id=7')\">卡片</p>",
    "/bounce?id=7": "<script>location.replace('/order.html')</script>",
    "/routed": "<p class=card onclick=\"history.replaceState(1, '', '?seen'); location.hash = '/pages/order'; "
    "location.replace('#/pages/home'); paint()\">卡片</p><script src=order.js></script>",
    "/to-silent": "<a class=card href=/silent>卡片</a>",
    "/to-nothing": "<a class=card target=_blank href=/gone>卡片</a>",
    "/frozen": f"{MENU}<script>setTimeout(() => {{ const wait = new XMLHttpRequest(); "
    "wait.open('GET', '/silent', false); wait.send() })</script>",
    "/hog": "<script>const all = []; for (;;) all.push(new Array(1e6).fill(1.5))</script>",
}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a shell script or a POSIX signal")


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/silent":
            self.server.asked.set()
            self.server.closing.wait()
        elif self.path.endswith("?kill") and self.server.pid_file:
            pid, self.server.pid_file = int(self.server.pid_file.read_text()), None
            os.kill(pid, signal.SIGKILL)
        elif self.path == "/moved":
            self.send_response(302)
            self.send_header("Location", "/order.html#/pages/home")
            self.end_headers()
        elif self.path in PAGES:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((HEAD + PAGES[self.path]).encode())
        elif self.path != "/hang-up":
            super().do_GET()

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def site(repo):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=repo / "samples/chat/site")) as server:
        server.asked, server.closing = threading.Event(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(scope="module")
def refusing():
    """An address of our own on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/"


def plan_of(site, turns, **fields):
    cases = [{"id": name, "turns": turn if isinstance(turn, list) else [turn]} for name, turn in turns.items()]
    return {"base_url": site.url, "cases": cases, **fields}


@pytest.fixture(scope="module")
def mixed(capture, site, refusing):
    turns = {
        "frozen": {"open": "/frozen"},
        "silent": {"open": "/to-silent", "click": ".card"},
        "refused": [{"open": refusing}, {"open": "/slow-font"}],
        "hang-up": {"open": "/hang-up"},
        "new-tab-404": {"open": "/to-nothing", "click": ".card"},
        "selector": {"open": "/order.html", "click": "a[["},
        "unfilled": {"open": "/order.html?id=FILL_ME"},
        "../in place?": {"open": "/in-place", "click": ".card"},
        "framed": {"open": "/framed"},
        "opened, then moved": {"open": "./moved"},
        "tapped, then moved": {"open": "/to-moved", "click": ".card"},
        "new tab, then a script": {"open": "/to-bounce", "click": ".card"},
        "routed twice": {"open": "/routed", "click": ".card"},
    }
    return capture(plan_of(site, turns, devices="iphone se"), blank_timeout_s=10, settle_s=0.3, request_timeout_s=12)


def test_a_refused_connection_is_the_rigs_fault_and_the_next_turn_goes_on(mixed):
    refused, after = mixed.items["refused"]
    assert (refused["status"], refused["cause"]) == ("excluded", "system")
    assert "ERR_CONNECTION_REFUSED" in refused["reason"]
    assert mixed.turns["refused"][0]["excluded"] == "system"
    assert after["status"] == "passed", "a web font that never comes does not hold the picture up"


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("frozen", "unresponsive"),
        ("silent", "load-failed"),
        ("hang-up", "load-failed"),
        ("new-tab-404", "http-error"),
        ("framed", "transparent-mask"),
    ],
)
def test_the_apps_fault_fails_and_is_never_excluded(mixed, case, cause):
    assert mixed.result(case) == ("failed", cause)


@pytest.mark.parametrize(("case", "words"), [("selector", "no valid selector"), ("unfilled", "to fill in")])
def test_a_fault_in_the_plan_is_excluded_with_its_cause(mixed, case, words):
    assert mixed.result(case) == ("excluded", "system")
    assert words in mixed.item(case)["reason"]


def test_the_newest_card_is_tapped_and_may_replace_the_chat_in_place(mixed):
    item = mixed.item("../in place?")
    assert (item["status"], item["screenshot"], item["device"]) == ("passed", "in-place/1.png", "iPhone SE")


@pytest.mark.parametrize(
    ("case", "named", "landed"),
    [
        ("opened, then moved", "/moved", "/pages/home"),
        ("tapped, then moved", "/pages/order?id=7", "/pages/home"),
        ("new tab, then a script", "/bounce?id=7", "/order.html"),
        ("routed twice", "/pages/order", "/pages/home"),
        ("new-tab-404", "/gone", "/gone"),
    ],
)
def test_a_turn_keeps_the_route_that_its_card_named_beside_the_one_it_landed_on(mixed, case, named, landed):
    (turn,) = mixed.turns[case]
    assert (turn["card"]["path"], turn["shots"][0]["page"]) == (named, landed)


def test_a_served_site_sees_the_login_that_was_saved_on_another_port_and_no_other_hosts(capture, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text(
        f"{HEAD}<script>console.error(JSON.stringify([{{...localStorage}}, document.cookie]))</script>"
    )
    origins = [
        {"origin": "http://localhost:8000", "localStorage": [{"name": "login", "value": "ours"}]},
        {"origin": "https://shop.example", "localStorage": [{"name": "other", "value": "theirs"}]},
    ]
    cookies = [{"name": "member", "value": "1", "domain": "localhost", "path": "/"}]
    (tmp_path / "login.json").write_text(json.dumps({"cookies": cookies, "origins": origins}))
    files = {"serve": str(tmp_path / "site"), "storage_state": str(tmp_path / "login.json")}
    (tmp_path / "site" / "style.css").write_text("body::after { content: '山雀'; font-size: 40vw }", encoding="utf-8")
    outcome = capture({**files, "cases": [{"id": "a", "turns": [{"open": "/"}]}]}, settle_s=0, blank_timeout_s=5)
    assert outcome.turns["a"][0]["shots"][0]["evidence"]["console_errors"] == ['[{"login":"ours"},"member=1"]']


def test_each_device_and_trial_starts_logged_in_and_shares_storage_only_between_its_turns(capture, site, tmp_path):
    cookie = {"name": "member", "value": "1", "url": site.url}
    (tmp_path / "login.json").write_text(json.dumps({"cookies": [cookie]}))
    turns = {"member": [{"open": "/members"}] * 2}
    plan = plan_of(site, turns, devices=["iPhone SE", "Galaxy S III"], storage_state=str(tmp_path / "login.json"))
    items = capture(plan, settle_s=0, blank_timeout_s=30).items["member"]
    assert [item["status"] for item in items] == ["passed"] * 4
    assert [item["size"][0] for item in items[:2]] == [640, 720]
    visits = [item["evidence"].get("console_errors") for item in items]
    assert visits == [["visit 1"]] * 2 + [["visit 2"]] * 2


@posix_only
def test_a_tabs_crash_is_the_apps_fault_and_the_browsers_death_costs_nothing(capture, site, tmp_path):
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("no Chromium on PATH to give a small heap")
    small = tmp_path / "small-heap"
    site.pid_file = tmp_path / "pid"
    small.write_text(
        f'#!/bin/sh\necho $$ > "{site.pid_file}"\nprintf "%s\\n" "$@" > "{tmp_path}/arguments"\n'
        f'exec "{chromium}" --js-flags=--max-old-space-size=32 "$@"\n'
    )
    small.chmod(0o755)
    plan = plan_of(site, {"hog": [{"open": "/hog"}, {"open": "/order.html?kill"}]})
    crashed, after = capture(plan, browser=str(small), settle_s=0, blank_timeout_s=30).items["hog"]
    assert (crashed["status"], crashed["cause"], after["status"]) == ("failed", "crash", "passed")
    assert site.pid_file is None, "the browser from the setting was killed once"
    lines = (tmp_path / "arguments").read_text().splitlines()
    playwrights, ours = (
        {*line.partition("=")[2].split(",")} for line in lines if line.startswith("--disable-features")
    )
    assert playwrights < ours, "Chromium heeds only the last list of disabled features"


def test_without_a_browser_every_trial_is_excluded_and_the_exit_code_says_so(cli, site, tmp_path):
    (tmp_path / "plan.json").write_text(json.dumps(plan_of(site, {"a": {"open": "/"}}, trials=2)))
    (tmp_path / "fluency.toml").write_text('[capture]\nbrowser = "no-such-browser"')
    done = cli("capture", "plan.json", "--out", "run", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["excluded"]) == (3, 2)
    assert "capture.browser" in done.stderr
    assert [(item.trial, item.status) for item in fluency.check(tmp_path / "run").items] == [
        (1, "excluded"),
        (2, "excluded"),
    ]
    assert sorted(file.name for file in (tmp_path / "run").iterdir()) == ["run.json"]


def test_an_unknown_device_is_refused_before_anything_is_written(cli, site, tmp_path):
    (tmp_path / "plan.json").write_text(json.dumps(plan_of(site, {"a": {"open": "/"}}, devices=["iPhnoe 15"])))
    done = cli("capture", "plan.json", "--out", "run")
    assert done.returncode == 2
    assert "iPhone 15" in done.stderr
    assert not (tmp_path / "run").exists()


@posix_only
def test_an_interrupted_capture_leaves_a_valid_run(command, site, tmp_path):
    plan = plan_of(site, {"a": [{"open": "/order.html"}, {"open": "/silent"}, {"open": "/order.html"}]})
    (tmp_path / "plan.json").write_text(json.dumps(plan))
    (tmp_path / "fluency.toml").write_text("[capture]\nsettle_s = 0\nblank_timeout_s = 120")
    site.asked.clear()
    with subprocess.Popen(
        [command, "capture", "plan.json", "--out", "run"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background inherits SIGINT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert site.asked.wait(120)
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert [item.status for item in fluency.check(tmp_path / "run").items] == ["passed", "excluded", "excluded"]
