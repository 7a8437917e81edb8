"""Generated and saved plans, on small projects."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import fluency
from tests.run.conftest import PAGE

SECRET = "s3cr3t-0123456789"
HELLO = ("() => ok('你好，读者', {})", {})


@pytest.fixture(autouse=True)
def _in_its_own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def takes(**properties):
    return {"inputSchema": {"type": "object", "properties": properties, "required": list(properties)}}


def turns(folder):
    return {case["id"]: case["turns"][-1] for case in json.loads((folder / "run.json").read_bytes())["cases"]}


def test_an_api_is_tried_after_the_calls_that_make_its_state_and_our_guesses_fail_nothing(app, tmp_path):
    project = app(
        view=("() => wx.getStorageSync('cart') ? ok('购物车里有茶', {}) : no('购物车是空的')", {}),
        add=("({teaId}) => { wx.setStorageSync('cart', teaId); return ok('已加入', {}) }", takes(teaId={})),
        search=("() => ok('龙井', {teas: [{id: 7}]})", {}),
        redeem=("() => ok('已兑换', {})", takes(voucher={"type": "string"})),
        closed=("() => no('今天打烊')", {}),
        picky=("() => { throw new Error('no such user') }", takes(phone={"type": "string"})),
        broken=("() => null.x", {}),
    )
    report = fluency.run(project, out="out")
    found = turns(tmp_path / "out")
    assert [(call["api"], call["arguments"]) for call in found["view"]["calls"]] == [
        ("search", {}),
        ("add", {"teaId": 7}),
        ("view", {}),
    ]
    faults = {case: turn["shots"][0]["evidence"].get("fault") for case, turn in found.items()}
    assert {case: fault for case, fault in faults.items() if fault} == {
        "redeem": "unfilled",
        "closed": "api-refused",
        "picky": "unfilled",
        "broken": "api-threw",
    }
    assert [item.case for item in report.wrong_pages] == ["broken"]


def test_a_project_with_no_card_cannot_pass(app):
    report = fluency.run(app(hello=("() => ({content: []})", {"_meta": {}})))
    assert (report.gate.status, [item.cause for item in report.wrong_pages]) == ("failed", ["no-card"])


def test_an_edited_plan_is_kept_and_an_unedited_one_is_replaced(app, tmp_path):
    plan = tmp_path / "out/plan.yaml"
    assert fluency.run(app(hello=HELLO), out="out")
    fluency.run(app(welcome=HELLO), out="out")
    edited = plan.read_text(encoding="utf-8") + "# mine\n"
    assert "welcome" in edited
    plan.write_text(edited, encoding="utf-8")
    report = fluency.run(app(hello=HELLO), out="out")
    assert plan.read_text(encoding="utf-8") == edited
    assert "--plan out/plan.yaml" in report.warnings[0]


def test_recorded_answers_replay_offline_and_no_output_holds_the_plans_secret(app, tmp_path):
    class Menu(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"tea": "今日龙井", "padding": "." * 5000}).encode())

    with HTTPServer(("127.0.0.1", 0), Menu) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        code = f"""() => new Promise((done) => wx.request({{
            url: 'http://{host}/menu?token=' + wx.getStorageSync('token'),
            success: (r) => done(wx.getStorageSync('token') === '{SECRET}' ? ok(r.data.tea, {{}}) : no('未登录'))}}))"""
        project = app(menu=(code, {}))
        turn = "{call: {api: menu}, expect: {text: 今日龙井}}"
        plan = f"allow: ['{host}']\nstorage: {{token: {SECRET}}}\ncases: [{{id: a, turns: [{turn}]}}]"
        (tmp_path / "team.yaml").write_text(plan, encoding="utf-8")
        assert fluency.run(project, plan="team.yaml", out="out", record=True)
        server.shutdown()
    assert not [file for file in (tmp_path / "out").rglob("*.*") if SECRET.encode() in file.read_bytes()]
    assert fluency.run(project, plan="out/plan.yaml", out="offline")


def test_capture_alone_takes_its_project_from_the_plan_and_gives_no_verdict(app, cli, tmp_path):
    app(hello=HELLO)
    plan = "project: app\ntrials: 2\ncases: [{id: a, tags: x, turns: [{open: /pages/show}, {call: {api: hello}}]}]"
    (tmp_path / "plan.yaml").write_text(plan, encoding="utf-8")
    assert cli("capture", "plan.yaml", "--driver", "simulator", "--out", "run").returncode == 0
    assert sorted(file.name for file in (tmp_path / "run").rglob("*.*")) == [
        *(f"{turn}-trial-{trial}.png" for turn in (1, 2) for trial in (1, 2)),
        "run.json",
    ]


def test_a_failure_that_was_added_to_the_teams_plan_vetoes_until_it_is_fixed(app, cli, tmp_path):
    project = app(hello=HELLO, menu=("() => null.x", {}))
    fluency.run(project, out="out")
    assert '"menu-turn-1"' in cli("add", "out").stdout
    assert fluency.run(project, plan=project / "plan.yaml", min_score=0).gate.status == "failed"
    assert fluency.run(app(hello=HELLO, menu=HELLO), plan=project / "plan.yaml")


def test_cases_are_generated_with_the_plans_own_answers(app, tmp_path):
    ask = (
        "() => new Promise((done) => wx.request({url: 'https://tea.test/', success: (r) => done(ok('龙井', r.data))}))"
    )
    project = app(search=(ask, {}), show=("({teaId}) => ok('第 ' + teaId + ' 号茶', {})", takes(teaId={})))
    (tmp_path / "data.yaml").write_text("responses: [{url: 'https://tea.test/*', json: {teaId: 7}}]\ncases: auto")
    assert fluency.run(project, plan="data.yaml", out="out")
    assert turns(tmp_path / "out")["show"]["calls"][-1]["arguments"] == {"teaId": 7}


def test_a_frame_without_its_data_is_a_wrong_page_unless_it_shows_what_is_expected(app, tmp_path):
    project = app(hello=HELLO)
    (project / "pages/show.js").write_text("Page({onLoad({bad}) { if (bad) this.setData(bad.a.b) }})")
    (project / "pages/show.wxml").write_text(f"<view>{{{{words}}}}</view>{PAGE}", encoding="utf-8")
    (tmp_path / "plan.yaml").write_text(
        """cases:
  - {id: ignores, turns: [{call: hello}]}
  - {id: throws, turns: [{open: "/pages/show?bad=1"}]}
  - {id: expected, turns: [{call: hello, expect: {text: 第 1 项}}]}""",
        encoding="utf-8",
    )
    report = fluency.run(project, plan="plan.yaml", out="out")
    assert {item.case: item.cause for item in report.wrong_pages} == {
        "ignores": "payload-ignored",
        "throws": "load-threw",
    }
