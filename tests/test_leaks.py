"""Nothing that a user would keep secret reaches an output, and nothing leaves the machine."""

import json
import os
import shutil
import subprocess
import sys
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.values.redaction import redacted

SECRET = "s3cr3tV4lue9Qx7Lm2Zp"
NAMES = ["token", "access_token", "accessToken", "api_key", "X-Amz-Signature", "session_key", "sid", "password", "code"]
CARRIERS = [
    "https://shop.example.com/pages/a?id=7&{name}={secret}&tab=2",
    "503 https://shop.example.com/#{name}={secret}",
    "https://shop.example.com/#/pages/a?{name}={secret}",
    "https://user:{secret}@shop.example.com/pages/a",
    "wss://{secret}@shop.example.com/socket",
    "/pages/a?{name}={secret}",
    'login gave {{"{name}":"{secret}"}}',
    "{{{name}: '{secret}', id: 7}}",
    "Authorization: Token {secret}",
    "sent with Bearer {secret}",
    '<input {name}="{secret}">',
    "{name} = {secret}",
    "Cookie: theme=dark; uid={secret}",
    "Cookie: theme=dark; {name}={secret}",
]


@given(
    st.sampled_from(CARRIERS),
    st.sampled_from(NAMES),
    st.from_regex(r"[a-z]\d[A-Za-z0-9_-]{16,30}", fullmatch=True),
    st.text("请求失败 ", max_size=5),
)
def test_a_credential_is_hidden_wherever_it_stands(carrier, name, secret, before):
    text = before + carrier.format(name=name, secret=secret)
    clean = redacted({"log": [text], name: secret, "next": "/login?to=" + quote(text, safe="")})
    assert secret not in json.dumps(clean)
    assert redacted(clean) == clean


def test_a_numeric_password_and_every_cookie_are_hidden():
    clean = redacted({"payPassword": 123456, "cookies": {"uid": "x"}, "hasPassword": True})
    assert clean == {"payPassword": "REDACTED", "cookies": {"uid": "REDACTED"}, "hasPassword": True}


@pytest.mark.parametrize(
    "ordinary",
    [
        "https://shop.example.com/pages/a?id=393&keyword=%E6%8B%BF%E9%93%81&author=lu&code=200&key=menu#top",
        "/pages/order/detail?orderId=ORD20261201100000123&design=1&signIn=1",
        "TypeError: Cannot read properties of undefined (reading 'token')",
        "SyntaxError: Unexpected token: }",
        {"code": 0, "tokens": 120, "items": [{"key": "latte", "state": "paid"}], "session": "下午场"},
    ],
)
def test_routes_and_ordinary_parameters_stay(ordinary):
    assert redacted(ordinary) == ordinary


def test_a_secret_in_a_run_reaches_no_output(cli, screens, tmp_path):
    address = f"https://me:{SECRET}@shop.example.com/pages/a?id=7&token={SECRET}#access_token={SECRET}"
    evidence = {"url": address, "fault": "http-error", "error": f"500 {address}", "console_errors": [address]}
    call = {"api": "pay", "arguments": {"password": SECRET}, "result": {"url": address}, "error": address}
    shot = {"file": "1.png", "page": address, "evidence": evidence}
    turn = {"query": "付款", "reply": f"请打开 {address}", "calls": [call], "card": {"path": address}, "shots": [shot]}
    (tmp_path / "run.json").write_text(json.dumps({"cases": [{"id": "pay", "turns": [turn]}]}))
    shutil.copy(screens / "blank" / "white.png", tmp_path / "1.png")
    done = cli("score", "run.json", "--out", "out", "--verbose")
    written = [file.read_text(encoding="utf-8") for file in (tmp_path / "out").iterdir()]
    assert (done.returncode, len(written)) == (1, 4)
    assert not any(SECRET in text for text in (done.stdout, done.stderr, *written))
    assert "/pages/a?id=7" in "".join(written)


def test_telemetry_is_off_before_onnx_runtime_loads(screens):
    program = f"""
import os, sys
class Watching:
    def find_spec(self, name, *rest):
        if name == "onnxruntime":
            print(os.environ["ORT_DISABLE_TELEMETRY"])
sys.meta_path.insert(0, Watching())
import fluency
fluency.check_image({str(screens / "ok" / "menu.png")!r}, quick=True)
"""
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=True)
    assert set(done.stdout.split()) == {"1"}
