"""The DevTools driver against a stand-in, and the stand-in against WeChat's own client."""

import base64
import json
import shutil
import socket
import subprocess
import threading
from pathlib import Path

import pytest
from websockets.sync.client import connect
from websockets.sync.server import serve

HERE = Path(__file__).parent
NODE = shutil.which("node")
pytestmark = pytest.mark.skipif(not NODE, reason="the stand-in runs the mini-program's JavaScript in Node.js")


class StandIn:
    """The automator's WebSocket, in front of stand_in.js."""

    def __init__(self, app, pictures):
        self.app, self.pictures, self.requests, self.url = app, pictures, [], None

    def answer(self, client):
        for text in client:
            self.requests.append(json.loads(text))
            print(text, file=self.app.stdin, flush=True)
            while "id" not in (message := json.loads(self.app.stdout.readline())):
                client.send(json.dumps(message))
            name = message.get("result", {}).get("data")
            if name in self.pictures:
                message["result"]["data"] = self.pictures[name]
            if name != "hang":
                client.send(json.dumps(message))

    def evaluate(self, source, *args):
        params = {"functionDeclaration": source, "args": args}
        with connect(self.url, proxy=None) as client:
            client.send(json.dumps({"id": "1", "method": "App.callFunction", "params": params}))
            return json.loads(client.recv())["result"].get("result")


@pytest.fixture(scope="module")
def stand_in(screens):
    files = {"ok": screens / "ok" / "menu.png", "blank": screens / "blank" / "white.png"}
    pictures = {name: base64.b64encode(file.read_bytes()).decode() for name, file in files.items()}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([NODE, HERE / "stand_in.js"], **pipes) as app:
        stand_in = StandIn(app, pictures)
        with serve(stand_in.answer, "127.0.0.1", 0, compression=None) as server:
            stand_in.url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield stand_in


EXPECTED = {
    "home?id=7": ("passed", "ok", None),
    "modal": ("failed", "blocked", "native-dialog"),
    "slow": ("passed", "ok", None),
    "sheet": ("failed", "blocked", "native-dialog"),
    "loading": ("failed", "blocked", "native-loading"),
    "toast": ("passed", "ok", None),
    "loaded": ("passed", "ok", None),
    "masked-toast": ("failed", "blocked", "native-loading"),
    "covered-window": ("excluded", None, "system"),
    "flaky-capture": ("passed", "ok", None),
    "busy": ("passed", "ok", None),
    "unready": ("passed", "ok", None),
    "refused": ("excluded", None, "system"),
    "crash": ("failed", "blank", "script-error"),
    "none": ("failed", "blank", "missing-page"),
    "redirect": ("passed", "ok", None),
    "home?id=FILL_ME": ("excluded", None, "system"),
}


def plan_of(pages, **fields):
    return {"cases": [{"id": page, "turns": [{"open": f"/#/pages/{page}"}]} for page in pages], **fields}


@pytest.fixture(scope="module")
def captured(capture, stand_in):
    stand_in.requests.clear()
    plan = plan_of(EXPECTED, app_id="wx0000000000000000")
    settings = {"endpoint": stand_in.url, "blank_timeout_s": 1, "settle_s": 0, "request_timeout_s": 5}
    outcome = capture(plan, "--driver", "devtools", **settings)
    outcome.requests = list(stand_in.requests)
    return outcome


@pytest.mark.parametrize("page", EXPECTED)
def test_each_page_gets_the_result_that_its_behaviour_earns(captured, page):
    item = captured.item(page)
    assert (item["status"], item["verdict"], item["cause"]) == EXPECTED[page]


def test_the_route_device_and_errors_are_recorded(captured):
    assert captured.turns["home?id=7"][0]["card"] == {"path": "/pages/home?id=7"}
    assert (captured.item("redirect")["page"], captured.item("slow")["device"]) == ("/pages/home", "iPhone 12/13 (Pro)")
    assert captured.item("crash")["evidence"]["console_errors"] == ["no order 7"]
    assert "请先登录" in captured.item("modal")["reason"]
    assert "App.captureScreenshot: timeout" in captured.item("covered-window")["reason"]


def test_a_redirected_turn_keeps_the_route_that_was_opened(captured):
    (turn,) = captured.turns["redirect"]
    assert (turn["card"], turn["shots"][0]["page"]) == ({"path": "/pages/redirect"}, "/pages/home")


def test_any_other_error_is_given_in_devtools_own_words_and_not_retried(captured):
    reason = captured.item("refused")["reason"]
    assert "Uncaught [object Object]" in reason
    assert "did not answer" not in reason
    assert sum("/pages/refused" in json.dumps(request) for request in captured.requests) == 1


def test_the_project_is_left_open_and_unwrapped_with_nothing_showing(captured, stand_in):
    assert not {"App.exit", "Tool.close"} & {request["method"] for request in captured.requests}
    assert stand_in.evaluate("function () { return wrapped() }") == []
    shown = stand_in.evaluate("function () { return shown }")
    assert "showModal" not in shown
    assert shown.count("showLoading") == shown.count("hideLoading") == 2


def test_a_probe_that_was_left_behind_expires(stand_in, repo):
    probe = (repo / "fluency" / "capture" / "modal_probe.js").read_text(encoding="utf-8")
    stand_in.evaluate(probe, "start", 0)
    assert stand_in.evaluate("function () { wx.showModal({}); return shown.pop() }") == "showModal"
    stand_in.evaluate(probe, "restore")


def test_another_project_on_the_port_is_not_captured(capture, stand_in):
    outcome = capture(plan_of(["home"], app_id="wx1111111111111111"), "--driver", "devtools", endpoint=stand_in.url)
    assert outcome.code == 3
    assert "another mini-program" in outcome.item("home")["reason"]


def test_without_devtools_every_turn_is_excluded_with_the_remedy(capture):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        endpoint = f"ws://127.0.0.1:{reserved.getsockname()[1]}"
        outcome = capture(plan_of(["home"]), "--driver", "devtools", endpoint=endpoint)
    assert (outcome.code, outcome.result("home")) == (3, ("excluded", "system"))
    assert "cli auto" in outcome.item("home")["advice"]


def test_the_official_client_understands_the_stand_in_and_asks_as_we_do(captured, stand_in, repo):
    if subprocess.run([NODE, "-e", "require('miniprogram-automator')"], cwd=HERE, capture_output=True).returncode:
        pytest.skip("miniprogram-automator is not installed: npm install --no-save miniprogram-automator@0.12.1")
    stand_in.requests.clear()
    probe = (repo / "fluency" / "capture" / "modal_probe.js").read_text(encoding="utf-8")
    seen = json.loads(subprocess.check_output([NODE, HERE / "official_client.js", stand_in.url, probe], timeout=120))
    assert seen == {
        "logs": ["error"],
        "exceptions": ["TypeError: order is undefined"],
        "model": "iPhone 12/13 (Pro)",
        "page": ["pages/modal", {"id": "7"}],
        "dialogs": [{"type": "showModal", "message": "提示 请先登录"}],
        "picture": stand_in.pictures["ok"],
        "refusal": 'reLaunch:fail page "pages/none" is not found',
    }

    def shapes(requests):
        return {(request["method"], *sorted(request), *sorted(request["params"])) for request in requests}

    assert shapes(captured.requests) <= shapes(stand_in.requests)
