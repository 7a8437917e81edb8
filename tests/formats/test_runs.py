"""Runs of every release open whole. The fixtures are never edited."""

from dataclasses import replace
from pathlib import Path

from fluency.sources import load_run
from fluency.values.answers import judgement
from fluency.values.run import Call, Card, Case, Conversation, Expect, Run, Selection, Shot, Turn

HERE = Path(__file__).parent.resolve()


def opened(name):
    return replace(load_run([HERE / name], Selection()), ledger=())


def test_a_run_of_the_first_release_opens_whole():
    evidence = {"first_content_ms": 310, "mask": {"element": "div.mask", "opacity": 0}}
    shots = (
        Shot("order-latte/1.png", "iPhone 15", 2, "handoff", "/pages/login", evidence, trace="order-latte/1.zip"),
        Shot("", "Pixel 7", evidence={"fault": "interrupted"}, excluded="system"),
    )
    turns = (
        Turn(
            query="来一杯拿铁",
            reply="已为你选好拿铁",
            calls=(Call("selectDrink", 420),),
            card=Card("/pages/sku?id=7"),
            shots=shots,
            text_valid=judgement(True),
            page_valid=judgement(False, "页面是美式", "qa"),
        ),
        Turn(query="几点关门", knowledge_only=True, no_card=True),
        Turn(query="下单", excluded="platform"),
    )
    facts = {"app_id": "wx0000000000000000", "app_version": "1.4.0", "task_id": "42", "task_name": "每日巡检"}
    assert opened("run-1") == Run(HERE / "run-1", (Case("order-latte", turns),), **facts)


def test_a_capture_of_the_second_release_opens_whole():
    errors = ["no coupon", "Failed to load resource: the server responded with a status of 404 (File not found)"]
    evidence = {"console_errors": errors, "first_content_ms": None, "url": "http://127.0.0.1:38915/order.html"}
    shot = Shot("order/1.png", "iPhone 15", page="/order.html", evidence=evidence, trace="order/1.zip")
    expect = Expect("/order.html", ("订单详情",))
    turn = Turn("查订单", "已找到订单", card=Card("/order.html"), shots=(shot,), expect=expect)
    run = opened("run-1-with-expect")
    assert (run.cases, run.app_id, run.warnings) == ((Case("order", (turn,)),), "wx0000000000000000", ())


def test_a_run_with_calls_and_a_conversation_opens_whole():
    calls = (Call("findOrder", 12, {"id": 7}, {"state": "paid"}), Call("trackOrder", error="TypeError: no courier"))
    talk = Conversation(({"role": "user", "content": "查订单"},), "local", 90, 800, "loop", "trackOrder")
    turn = Turn("查订单", calls=calls, card=Card("/pages/order?id=7", "订单详情"), conversation=talk)
    assert opened("run-1-with-calls").cases == (Case("order", (turn,), ("must-pass",)),)
