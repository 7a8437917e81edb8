import json

import fluency
from fluency.metrics.reply_facts import reply_facts
from fluency.values.items import ReplyFacts
from fluency.values.verdict import TextLine
from tests.drawing import Phone


def page(*lines):
    return [TextLine(line, (0, 100 * number, 200, 20)) for number, line in enumerate(lines)]


def test_a_replys_names_numbers_and_prices_are_split_by_whether_the_page_shows_them():
    facts = reply_facts(
        "《夜空的四季》和生椰拿铁共 ¥28，G1024 次 18:30 出发，订单还有 2 份",
        page("订单", "生椰拿铁", "¥28.00", "18:30"),
    )
    assert facts == ReplyFacts(shown=("¥28", "18:30", "生椰拿铁"), missing=("夜空的四季", "G1024"))


def test_an_english_reply_has_names_too():
    facts = reply_facts("Your **oat latte** is ready at Maple Street. It costs $4.50.", page("Oat Latte", "$4.50"))
    assert facts == ReplyFacts(shown=("oat latte", "$4.50"), missing=("Maple Street",))


def test_a_page_that_was_not_read_has_no_facts():
    assert reply_facts("共 ¥28", None) is None


def test_score_shows_the_facts_and_leaves_the_item_pending_unless_the_page_is_wrong(tmp_path):
    Phone().rows(("生椰拿铁", "¥28.00")).image.save(tmp_path / "order.png")
    Phone().notice("网络异常").image.save(tmp_path / "error.png")
    said = {"query": "我的订单", "reply": "生椰拿铁，¥28，取餐码 A17", "card": {"path": "/pages/order/detail"}}
    turns = [
        {**said, "shots": [{"file": "order.png"}]},
        {**said, "shots": [{"file": "error.png"}]},
        {**said, "shots": [{"file": "error.png"}], "page_valid": True},
        {**said, "shots": [{"file": "order.png", "page": "/pages/index/index"}]},
    ]
    run = {"schema_version": 1, "cases": [{"id": "order", "turns": turns}]}
    (tmp_path / "run.json").write_text(json.dumps(run), encoding="utf-8")
    pages = [item for item in fluency.score(tmp_path).items if item.indicator == "page"]
    assert [(item.status, item.cause) for item in pages] == [
        ("pending", "awaiting-judgement"),
        ("failed", "error-page"),
        ("passed", None),
        ("failed", "sent-home"),
    ]
    assert pages[0].reply_facts == ReplyFacts(shown=("¥28", "生椰拿铁"), missing=("A17",))
    assert (pages[3].page, pages[3].card_page) == ("/pages/index/index", "/pages/order/detail")
