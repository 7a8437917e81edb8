"""The conversation, against a scripted endpoint."""

import json
import shutil

import pytest

import fluency


def write_cases(folder, *intents):
    (folder / "cases.json").write_text(json.dumps({"cases": [{"intent": each} for each in intents]}), encoding="utf-8")
    return folder / "cases.json"


def delivery(report):
    return {(item.turn, item.indicator): item.status for item in report.items if item.metric == "delivery"}


def librarian(messages):
    last = messages[-1]
    if last["role"] == "tool":
        return json.loads(last["content"])["content"][0]["text"]
    if "第一本" in last["content"]:
        found = json.loads(next(each for each in messages if each["role"] == "tool")["content"])
        return [("getBook", {"bookId": found["structuredContent"]["books"][0]["bookId"]})]
    return [("searchBooks", {"keyword": "天文"})] if "天文" in last["content"] else "想找哪一类书？"


def test_a_conversation_is_held_judged_and_saved_and_its_replay_needs_no_model(model, repo, tmp_path):
    project = shutil.copytree(repo / "samples/project", tmp_path / "project")
    (tmp_path / "model.toml").write_text(model.settings(), encoding="utf-8")
    model.agent = librarian
    model.user = lambda material: ["天文", "第一本在哪", "[DONE]"][len(material["conversation"]) - 1]
    cases = write_cases(tmp_path, "想找本书")
    report = fluency.run(project, cases=cases, config="model.toml", out="out")
    held = dict.fromkeys([(1, "text"), (2, "text"), (2, "page"), (3, "text"), (3, "page")], "passed")
    assert delivery(report) == held
    asked = [request for request in model.requests if "tools" in request]
    assert asked[0]["key"] == "Bearer agent-key"
    assert all(words in asked[0]["messages"][0]["content"] for words in ("# 借阅", "附近分馆"))
    assert not any(hidden in json.dumps(asked) for hidden in ("_meta", "covers", "#27406b", "pagePath"))
    assert "/searchBooks/structuredContent/books/0/bookId" in (tmp_path / "out/plan.yaml").read_text(encoding="utf-8")

    model.requests.clear()
    replay = fluency.run(project, plan="out/plan.yaml")
    assert (delivery(replay), replay.scorecard.judge_model) == (held, "judge")
    page, code = project / "miniprogram/pages/books/list.wxml", project / "miniprogram/skills/books/index.js"
    page.write_text(page.read_text(encoding="utf-8").replace("已借完", "可预约"), encoding="utf-8")
    code.write_text(code.read_text(encoding="utf-8").replace("册可借", "本可借"), encoding="utf-8")
    lapsed = dict.fromkeys([(2, "page"), (3, "text"), (3, "page")], "pending")
    assert (delivery(fluency.run(project, plan="out/plan.yaml")), model.requests) == (held | lapsed, [])


@pytest.fixture
def shop(app):
    order = "() => ok('订单已备好', {orderId: 'O' + Date.now() + Math.random(), payToken: 'tok-0123456789'})"
    pay = "({payToken}) => payToken === 'tok-0123456789' ? ok('支付成功', {}) : no('凭证不对')"
    return app(order=(order, {}), pay=(pay, {"inputSchema": {"type": "object", "required": ["payToken"]}}))


def test_a_misuse_fails_its_turn_in_the_replay_too_and_an_endpoints_fault_excludes_it(model, shop, tmp_path):
    scripts = {"loop": [("order", {})], "unknown-tool": [("refund", {})], "bad-arguments": [("pay", {})]}

    def agent(messages):
        intent = messages[1]["content"]
        return scripts.get(intent, 500) if len(messages) == 2 or intent == "loop" else "抱歉"

    model.agent = agent
    (tmp_path / "model.toml").write_text(model.settings(max_turns=1), encoding="utf-8")
    report = fluency.run(shop, cases=write_cases(tmp_path, *scripts, "down"), config="model.toml", out="out")
    for each in (report, fluency.run(shop, plan="out/plan.yaml")):
        texts = {item.case: item.status for item in each.items if item.indicator == "text"}
        assert texts == {**dict.fromkeys(scripts, "failed"), "down": "excluded"}
    cases = json.loads((tmp_path / "out/run.json").read_bytes())["cases"]
    assert [case["turns"][0]["conversation"].get("fault") for case in cases] == [*scripts, None]
    assert all("tools" in request for request in model.requests if request["model"] == "agent")


def test_a_broken_off_run_pays_for_nothing_twice_and_a_secret_passes_between_calls_unseen(model, shop, tmp_path):
    def agent(messages):
        if len(messages) == 2:
            return [("order", {})]
        if len(messages) == 4:
            return [("pay", {"payToken": json.loads(messages[-1]["content"])["structuredContent"]["payToken"]})]
        return last_answer

    model.agent, last_answer = agent, 500
    (tmp_path / "fluency.toml").write_text(model.settings(judge=False, max_turns=1), encoding="utf-8")
    cases = write_cases(tmp_path, "买单")
    assert set(delivery(fluency.run(shop, cases=cases, out="out")).values()) == {"excluded"}
    last_answer = "付好了"
    fluency.run(shop, cases=cases, out="out")
    assert [len(request["messages"]) for request in model.requests] == [2, 4, 6, 6]
    assert "支付成功" in model.requests[-1]["messages"][-1]["content"]
    assert "tok-0123456789" not in json.dumps(model.requests)
    assert not [file for file in (tmp_path / "out").rglob("*.*") if b"tok-0123456789" in file.read_bytes()]
