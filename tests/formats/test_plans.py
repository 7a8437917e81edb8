"""Plans of every version open whole. The fixtures are never edited."""

import json
from pathlib import Path

import yaml

from fluency.capture.plan_file import read_plan
from fluency.capture.recorder import Recorder, Sighting
from fluency.running.saving import is_unedited, plan_data
from fluency.values.run import Call

HERE = Path(__file__).parent.resolve()


def test_a_plan_of_version_1_opens_whole():
    plan, warnings = read_plan(HERE / "plan-1.yaml", "browser")
    turns = [
        {"query": "来一杯拿铁", "reply": "已为你选好拿铁", "open": "/chat.html", "click": ".account-card"},
        {"query": "看看订单", "open": "/#/pages/orders"},
    ]
    assert warnings == []
    assert plan.model_dump(exclude_unset=True) == {
        "schema_version": 1,
        "app_id": "wx0000000000000000",
        "base_url": "http://127.0.0.1:8000",
        "storage_state": str(HERE / "login.json"),
        "devices": ["iPhone 15", "Pixel 7"],
        "trials": 3,
        "cases": [{"id": "order-latte", "turns": turns}],
    }


def test_a_released_plan_opens_with_its_own_notes_under_names_that_have_a_meaning_now():
    plan, warnings = read_plan(HERE / "plan-1-with-notes.yaml", "browser")
    turns = [{"open": "/chat.html", "expect": {"page": "/pages/order", "text": ["拿铁"]}}, {"open": "/orders.html"}]
    assert plan.cases[0].model_dump(exclude_unset=True) == {"id": "order-latte", "turns": turns}
    assert len(warnings) == 6


def test_a_saved_plan_opens_whole_and_its_judgements_still_hold(tmp_path):
    file = HERE / "plan-1-saved.yaml"
    plan, warnings = read_plan(file, "simulator")
    assert (warnings, is_unedited(file)) == ([], True)
    assert plan_data(plan, HERE) == yaml.safe_load(file.read_bytes())
    recorder = Recorder(plan, tmp_path, "simulator", None)
    calls = (Call("order", result={"structuredContent": {"price": 20}}),)
    recorder.record(
        recorder.begin(["iPhone 15"])[0][:1], Sighting(calls=calls, evidence={"text": [{"text": "拿铁 ¥20"}]})
    )
    turn = json.loads((tmp_path / "run.json").read_bytes())["cases"][0]["turns"][0]
    assert turn["text_valid"] == turn["page_valid"] == {"valid": True, "reason": "回答了问题", "by": "some-model"}
