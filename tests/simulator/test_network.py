import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fluency.capture.world import World
from fluency.simulator.questions import Question
from fluency.simulator.remote import is_allowed
from tests.simulator.projects import on_load, page, project, skill, trouble, words

TOKEN = "s3cr3t-t0ken-value"
ASK = "const ask = (options) => new Promise((success, fail) => wx.request({...options, success, fail}))\n"
SKILL = f"""{ASK}module.exports = {{
  ask: async (options) => ({{structuredContent: await ask(options)}}),
  menu: async () => ({{structuredContent: await wx.cloud.callFunction({{name: 'menu'}})}}),
  shelf: async () => ({{structuredContent: await wx.cloud.database().collection('books').where({{a: 1}}).get()}}),
}}"""
FILES = project(
    skill(SKILL, ask="/pages/plain", menu="/pages/plain", shelf="/pages/plain"),
    page("plain"),
    on_load(
        "orders", "wx.request({url: query.url, success: ({data}) => say(data.name), fail: () => wx.showModal({})})"
    ),
    on_load("needs", f"{ASK}this.setData((await ask(query)).data.book.title)"),
    on_load("counts", "wx.request({url: query.url}); await wx.login(); this.setData(query.book.title)"),
    page("pictured", '<image src="https://cdn.example.com/a.png" style="height: 100px"/>'),
    page("poster", '<image src="https://cdn.example.com/a.png" style="width: 100vw; height: 100vh"/>', filled=False),
    {"answer.json": {"name": "来自文件"}},
)
EVERY_ROUTE = """const real = Function('return this')(), url = 'http://' + query.host + '/'
const tries = [
  () => wx.request({url}), () => wx.downloadFile({url}), () => wx.uploadFile({url}),
  () => wx.connectSocket({url: 'ws://' + query.host}), () => real.top.fetch(url),
  () => new real.top.WebSocket('ws://' + query.host),
  () => real.navigator.sendBeacon(url), () => { new real.Image().src = url }, () => new real.top.EventSource(url),
  () => { real.document.head.innerHTML +=
    ['prefetch', 'preconnect', 'stylesheet'].map((rel) => `<link rel=${rel} href=${url}>`) },
  () => { real.document.body.appendChild(real.document.createElement('iframe')).src = url },
  () => { const peer = new real.top.RTCPeerConnection({iceServers: [{urls: 'stun:' + query.host}]})
    peer.createDataChannel(''); peer.setLocalDescription() },
  () => real.top.open(url),
]
for (const each of tries) { try { each() } catch {} }
say('tried ' + tries.length)"""


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.path)
        _, _, elsewhere = self.path.partition("/go?")
        self.send_response(302 if elsewhere else 200)
        self.send_header("Location", elsewhere)
        self.send_header("Set-Cookie", f"sid={TOKEN}")
        self.end_headers()
        echo = self.headers.get("Authorization", "").removeprefix("Bearer ")
        self.wfile.write(json.dumps({"name": "来自服务器", "accessToken": TOKEN, "you": echo}).encode())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def shop():
    with ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        server.seen, server.host = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def bystander():
    """Give a host that is not allowed, and fail the test if anything reaches it by TCP or UDP."""
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(stream.getsockname())
        yield f"127.0.0.1:{stream.getsockname()[1]}"
        for listener, receive in ((stream, stream.accept), (datagrams, lambda: datagrams.recv(1))):
            listener.settimeout(0.2)
            with pytest.raises(TimeoutError):
                receive()


@pytest.fixture(scope="module")
def app(simulate, shop):
    responses = [
        {"url": "https://api.example.com/orders*", "method": "POST", "status": 201, "json": {"name": "已下单"}},
        {"url": "https://api.example.com/orders*", "json": {"name": "三本书"}},
        {"url": "https://api.example.com/slow", "json": {"name": "迟到"}, "delay_ms": 2000},
        {"url": "https://api.example.com/file", "file": "answer.json"},
        {"cloud_function": "menu", "result": {"items": [1]}},
        {"cloud_database": "books", "result": [{"_id": "a"}]},
    ]
    files = project(FILES, on_load("escapes", EVERY_ROUTE))
    return simulate(files, record=True, responses=responses, allow=[shop.host], ignore=["https://stats.example.com/*"])


def answer(outcome):
    return outcome.results[0]["structuredContent"]


@pytest.mark.parametrize(("path", "said"), [("orders/1", "三本书"), ("slow", "迟到"), ("file", "来自文件")])
def test_a_request_is_answered_from_the_plan(app, path, said):
    sighting = app.open("orders", f"?url=https://api.example.com/{path}")
    assert said in words(sighting)
    assert not trouble(sighting)


def test_an_answer_may_be_for_one_method(app):
    reply = answer(app.call("ask", url="https://api.example.com/orders", method="post"))
    assert (reply["statusCode"], reply["data"]) == (201, {"name": "已下单"})


def test_cloud_calls_are_answered_from_the_plan(app):
    assert answer(app.call("menu"))["result"] == {"items": [1]}
    assert answer(app.call("shelf"))["data"] == [{"_id": "a"}]


def test_an_unanswered_request_excludes_the_turn_and_offers_lines_that_answer_it(app):
    url = "https://api.example.com/me"
    sighting = app.open("orders", f"?url={url}")
    assert (sighting.excluded, sighting.evidence["fault"]) == (True, "unanswered-request")
    assert sighting.evidence["missing"] == [f"GET {url}"]
    assert sighting.picture
    (pasted,) = World(**yaml.safe_load("\n".join(sighting.evidence["paste"]))).responses
    assert Question("url", f"{url}?page=2").is_answered_by(pasted)


def test_an_api_that_throws_for_want_of_an_answer_is_not_blamed(app):
    sighting = app.turn("ask", url=f"https://api.example.com/me?token={TOKEN}")
    assert (sighting.excluded, sighting.evidence["fault"]) == (True, "unanswered-request")
    assert TOKEN not in str(sighting.evidence)


def test_an_unanswered_request_costs_the_next_turn_nothing(app):
    async def steps(session):
        await session.open("/pages/orders?url=https://api.example.com/me")
        return await session.open("/pages/plain")

    assert not trouble(app.case(steps))


def test_an_ignored_request_does_not_matter(app):
    assert not trouble(app.open("orders", "?url=https://stats.example.com/hit"))


def test_a_page_that_throws_on_the_empty_answer_to_an_ignored_request_is_not_blamed(app):
    needs, counts = (app.open(name, "?url=https://stats.example.com/hit") for name in ("needs", "counts"))
    assert (needs.excluded, needs.evidence["missing"]) == (True, ["GET https://stats.example.com/hit"])
    assert (counts.excluded, counts.evidence["unshown"]["cause"]) == (False, "load-threw")


def test_a_remote_picture_is_a_grey_box_which_matters_only_if_it_is_all_there_is(app):
    assert not trouble(app.open("pictured"))
    poster = app.open("poster")
    assert (poster.excluded, poster.evidence["missing"]) == (True, ["GET https://cdn.example.com/a.png"])


def test_nothing_reaches_a_host_that_is_not_allowed_by_any_route(app, bystander):
    assert "tried 13" in words(app.open("escapes", f"?host={bystander}"))


def test_an_allowed_host_cannot_redirect_to_another(app, shop, bystander):
    sighting = app.turn("ask", url=f"http://{shop.host}/go?http://{bystander}/")
    assert sighting.excluded
    assert "not in allow" in sighting.evidence["missing"][0]


def test_recorded_answers_hold_no_credential_and_serve_an_offline_run(app, shop, simulate):
    def request(token, now):
        url, header = f"http://{shop.host}/books?sign={token}&t={now}", {"Authorization": f"Bearer {token}"}
        return {"url": url, "method": "POST", "header": header, "data": {"page": 2, "password": token, "at": now}}

    assert answer(app.call("ask", **request(TOKEN, 1796090400000)))["data"]["name"] == "来自服务器"
    lines = [each.model_dump(exclude_defaults=True) for each in app.simulator.recorded]
    assert TOKEN not in json.dumps(lines)
    shop.seen.clear()
    offline = simulate(FILES, responses=lines)
    assert answer(offline.call("ask", **request("another-token", 1796090499999)))["data"]["name"] == "来自服务器"
    assert not shop.seen


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://Shop.example.com:8443/a", True),
        ("https://pay.example.com/a", True),
        ("https://pay.example.com:8443/a", False),
        ("https://shop.example.com.other.example/", False),
        ("https://shop.example.com@other.example/", False),
        ("https://other.example/shop.example.com", False),
        ("file://shop.example.com/a", False),
    ],
)
def test_only_the_named_hosts_and_ports_are_allowed(url, allowed):
    assert is_allowed(url, ["shop.example.com", "pay.example.com:443"]) is allowed


@given(st.lists(st.text("ab/.[]+", max_size=4), min_size=1, max_size=4), st.text("ab/", max_size=3))
def test_a_star_stands_for_any_text_and_nothing_else_is_special(parts, filling):
    assert Question("url", filling.join(parts)).fits("*".join(parts))
    assert not Question("url", "!" + filling.join(parts)).fits("?" + "*".join(parts))
