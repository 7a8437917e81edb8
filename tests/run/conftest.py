"""Small mini-programs, and a scripted model on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

PAGE = """<view style="padding: 24px; font-size: 18px; line-height: 2.4; background: #dfe9f5">
<view wx:for="{{[1, 2, 3, 4, 5, 6]}}" wx:key="*this">第 {{item}} 项：{{words}}</view></view>"""


@pytest.fixture
def app(tmp_path):
    """Writes a project with one page, which shows the payload's `words`. An API is its code and its schema."""

    def write(**apis):
        declared = [
            {"name": name, "description": name, "_meta": {"ui": {"pagePath": "/pages/show"}}, **fields}
            for name, (_, fields) in apis.items()
        ]
        code = """const ok = (words, data) => ({content: [{type: 'text', text: words}], structuredContent: data,
            handoff: {payload: {words}}})
        const no = (text) => ({isError: true, content: [{type: 'text', text}]})
        """ + "".join(f"wx.modelContext.registerAPI('{name}', async {body})\n" for name, (body, _) in apis.items())
        skills = [{"name": "shop", "description": "买东西", "path": "skills/shop"}]
        files = {
            "app.json": json.dumps({"pages": ["pages/show"], "agent": {"skills": skills}}),
            "app.js": "App({onLaunch() { wx.onAgentHandoff(({payload}) => { this.payload = payload }) }})",
            "pages/show.js": "Page({onLoad() { this.setData(getApp().payload || {words: '欢迎光临'}) }})",
            "pages/show.json": "{}",
            "pages/show.wxml": PAGE,
            "skills/shop/SKILL.md": "# 商店\n",
            "skills/shop/mcp.json": json.dumps({"apis": declared}),
            "skills/shop/index.js": code,
        }
        for name, text in files.items():
            (tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "app" / name).write_text(text, encoding="utf-8")
        return tmp_path / "app"

    return write


class Model(ThreadingHTTPServer):
    """`agent` and `user` answer each request: with a text, a list of calls, or an HTTP status. The judge says yes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.agent, self.user = [], None, lambda material: "[DONE]"

    def settings(self, judge=True, **agent):
        shared = f'base_url = "http://127.0.0.1:{self.server_port}/v1"\nretries = 0\n'
        more = "".join(f"{name} = {value}\n" for name, value in agent.items())
        return f'[agent]\nmodel = "agent"\n{shared}{more}' + (f'[judge]\nmodel = "judge"\n{shared}' if judge else "")

    def answer(self, request):
        if request["model"] == "judge":
            return '{"reason": "It does.", "valid": true, "findings": []}'
        if "tools" in request:
            return self.agent(request["messages"])
        return self.user(json.loads(request["messages"][-1]["content"]))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({**request, "key": self.headers["Authorization"]})
        answer = self.server.answer(request)
        message = {"content": answer}
        if isinstance(answer, list):
            calls = [{"id": name, "function": {"name": name, "arguments": json.dumps(given)}} for name, given in answer]
            message = {"content": None, "tool_calls": calls}
        self.send_response(answer if isinstance(answer, int) else 200)
        self.end_headers()
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        self.wfile.write(json.dumps({"choices": [{"message": message}], "usage": usage}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("FLUENCY_AGENT_API_KEY", "agent-key")
    with Model() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
