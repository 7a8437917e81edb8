"""Plans as people type them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.capture.plan import PlanTurn, address
from fluency.capture.plan_file import read_plan
from fluency.errors import UsageError

PLAN = """base_url: http://127.0.0.1:8000
cases:
  - id: order-latte
    turns:
      - {query: 来一杯拿铁, open: /chat.html, click: ".account-card"}
      - {query: 看看订单, open: "/#/pages/orders"}
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plan")

    def run(text, name="plan.yaml", driver="browser"):
        (folder / name).write_bytes(text.encode())
        return read_plan(folder / name, driver)

    return run


def test_a_mark_windows_line_ends_and_json_with_tabs_read_alike(read):
    plan, warnings = read(PLAN)
    assert (plan.cases[0].turns[0].click, plan.devices, plan.trials, warnings) == (
        ".account-card",
        ["iPhone 15"],
        1,
        [],
    )
    assert read("\ufeff\r\n" + PLAN.replace("\n", "  \r\n"))[0] == plan
    assert read(json.dumps(plan.model_dump(exclude_unset=True), indent="\t"), "plan.json")[0] == plan


def test_values_stay_as_they_were_typed(read):
    plan, _ = read("base_url: http://h\ntrials: 2\ncases: [{id: 007, turns: [{query: no, open: /a?x=1&y=2}]}]")
    turn = plan.cases[0].turns[0]
    assert (plan.trials, plan.cases[0].id, turn.query, turn.open) == (2, "007", "no", "/a?x=1&y=2")


def test_a_turn_may_be_built_on_another(read):
    plan, _ = read("base_url: http://h\ncases: [{id: a, turns: [&t {open: /a, click: b}, {<<: *t, open: /c}]}]")
    assert (plan.cases[0].turns[1].open, plan.cases[0].turns[1].click) == ("/c", "b")


def test_chinese_punctuation_inside_a_query_is_text(read):
    assert read(PLAN.replace("来一杯拿铁", "备注：少冰，谢谢"))[0].cases[0].turns[0].query == "备注：少冰，谢谢"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("click:", "clik:", 'case "order-latte": turns[1].clik is unknown; the nearest field is click'),
        ('open: "/#/pages/orders"', "reply: x", 'case "order-latte": turns[2].open is required'),
        ("cases:", "cases：", "line 2: type the plain ASCII character in place of '：'"),
        ("拿铁, open", "拿铁， open", "line 5: type the plain ASCII character in place of '，'"),
        ("    turns", "\u3000\u3000turns", "line 4: type the plain ASCII"),
        ("id: ", "id:\u00a0", "line 3: type the plain ASCII"),
        ("    turns", "\tturns", "not valid YAML"),
        (
            '{query: 看看订单, open: "/#/pages/orders"}',
            "open: /a\n        click: #card",
            "quote a value that starts with #",
        ),
        (
            '{query: 看看订单, open: "/#/pages/orders"}',
            "open: /a\n        open: /b",
            "line 7: not valid YAML: open is repeated",
        ),
        ("http://127.0.0.1:8000", "localhost:8000", "base_url must start with http://"),
        ("base_url: http://127.0.0.1:8000", "", "needs base_url or serve"),
        ("base_url: http://127.0.0.1:8000", "serve: nowhere", "which is no folder"),
        ("/chat.html", '"javascript:alert(1)"', "open must start with http://"),
        ("click:", "expcet: {page: /a}, click:", "expcet is unknown; the nearest field is expect"),
        ("click:", "expect: {pgae: /a}, click:", "expect.pgae is unknown; the nearest field is page"),
        ("cases:", f"trials: 100\ndevices: [{'a,' * 1001}]\ncases:", "the limit is 200000. Split the plan"),
        ("cases:", "trials: 0\ncases:", "trials must be 1 or more"),
        ("cases:", "schema_version: 2\ncases:", "Upgrade fluency"),
        ("cases:", "cases:\n  - {id: order-latte, turns: [{open: /}]}", "id is used by an earlier case"),
        (PLAN, "", "must be an object"),
        (PLAN, "[" * 5000, "not valid YAML"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_mistake_is_named_in_both_languages(read, old, new, words):
    with pytest.raises(UsageError) as error:
        read(PLAN.replace(old, new))
    assert words in error.value.text("en")
    assert error.value.text("zh") != error.value.text("en")


def test_a_field_that_resembles_none_is_passed_over_with_a_warning(read):
    _, (warning,) = read(PLAN + "owner: 咖啡组\n")
    assert "owner is unknown, and was ignored" in warning.text("en")


@pytest.mark.parametrize("words", ["拿铁", "[拿铁]"])
def test_expected_words_may_be_one_or_a_list(read, words):
    plan, _ = read(PLAN.replace("click:", f"expect: {{page: /pages/order, text: {words}}}, click:"))
    assert plan.cases[0].turns[0].expect.model_dump() == {"page": "/pages/order", "text": ["拿铁"]}


@pytest.mark.parametrize("name", ["expect", "expected"])
def test_an_expectation_in_prose_still_opens_and_is_said_to_be_unchecked(read, name):
    plan, (warning,) = read(PLAN.replace("click:", f"{name}: 显示订单, click:"))
    assert plan.cases[0].turns[0].expect is None
    assert f"turns[1].{name} was ignored. To have it checked" in warning


def test_devtools_refuses_a_click_that_it_cannot_make(read):
    with pytest.raises(UsageError, match=r"turns\[1\].click needs the browser driver"):
        read(PLAN, driver="devtools")


@pytest.mark.parametrize(
    ("base", "opened", "expected"),
    [
        ("http://h/h5", "/#/pages/a", "http://h/h5/#/pages/a"),
        ("http://h/h5/", "chat.html", "http://h/h5/chat.html"),
        ("http://h/index.html", "#/pages/a", "http://h/index.html#/pages/a"),
        ("http://h", "https://other/a", "https://other/a"),
    ],
)
def test_open_is_appended_to_the_base(base, opened, expected):
    assert address(base, PlanTurn(open=opened)) == expected


@given(at=st.integers(0, len(PLAN)), cut=st.integers(0, 12), typed=st.text(":-[]{},#&*!|>?'\"\n\t ~a：\0", max_size=5))
def test_any_slip_gives_a_plan_or_a_clear_error(read, at, cut, typed):
    with suppress(UsageError):
        assert read(PLAN[:at] + typed + PLAN[at + cut :])[0].cases[0].turns[0].open


SIMULATED = """project: app
now: 2026-12-01T10:00:00+08:00
storage: {token: " test ", visits: 3}
granted: privacy
responses:
  - {url: "https://api.example.com/orders*", json: {orders: [], more: false}}
cases:
  - id: 007
    tags: [must-pass, 2026]
    turns:
      - call: {api: search, arguments: {keyword: "12", count: 2, hot: true, code: 007}}
      - call: [{api: a}, {api: b, arguments: {id: {$ref: /a/structuredContent/id}}}]
      - open: /pages/home/index?tab=1
      - query: 再来一杯
      - {query: 谢谢, reply: 不客气}
"""


def test_a_plan_for_the_simulator_has_real_numbers_and_booleans_in_its_data(read):
    plan, warnings = read(SIMULATED, driver="simulator")
    (case,) = plan.cases
    assert (warnings, case.id, case.tags, plan.granted) == ([], "007", ["must-pass", "2026"], ["privacy"])
    assert (plan.storage, plan.responses[0].body) == ({"token": " test ", "visits": 3}, {"orders": [], "more": False})
    assert case.turns[0].call[0].arguments == {"keyword": "12", "count": 2, "hot": True, "code": "007"}
    assert [turn.asks_agent for turn in case.turns] == [False, False, False, True, False]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("granted:", "grantd:", "line 4: grantd is unknown; the nearest field is granted"),
        ("json:", "jsn:", "responses[1].jsn is unknown; the nearest field is json"),
        ("search, arguments", "search, args", "args is unknown; the nearest field is arguments"),
        ("tags:", "tag:", "tag is unknown; the nearest field is tags"),
        ("query: 再来一杯", "reply: 好", "turns[4] needs a call, an open or a query"),
    ],
)
def test_a_mistake_in_a_plan_for_the_simulator_is_named(read, old, new, words):
    with pytest.raises(UsageError) as error:
        read(SIMULATED.replace(old, new), driver="simulator")
    assert words in error.value.text("en")


def test_the_browser_says_which_driver_makes_calls(read):
    with pytest.raises(UsageError, match="--driver simulator"):
        read(SIMULATED)
