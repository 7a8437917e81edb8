from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageEnhance

import fluency
from fluency.metrics.problems import find_problems
from fluency.scoring import score_items, shown
from fluency.values.verdict import TextLine
from tests.report.making import reply, shot, shots, wrong_page

MIDDLE = {"size": (400, 800), "region": (50, 300, 300, 200)}
WHITE = {"verdict": "blank", "cause": "white"}


def saying(*lines, behind="菜单"):
    inside = [TextLine(line, (80, 320 + 40 * row, 200, 30)) for row, line in enumerate(lines)]
    return {**MIDDLE, "text": (TextLine(behind, (0, 50, 400, 30)), *inside)}


def cases_of(items):
    return [[id.split(":")[1] for id in problem.items] for problem in find_problems(items)]


def threw(error):
    return {**WHITE, "sha256": "same", "evidence": {"page_errors": [error], "pixels": {"verdict": "blank"}}}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (saying("新人礼", "¥18"), saying("新人礼", "¥20", behind="订单")),
        (saying("新人专享礼包", "立即领取"), saying("新人专享礼包", "立即颌取")),
        (saying("周年庆典快乐"), saying("周年庆曲快乐")),
        (saying("新人专享礼包"), {**saying("新人专享礼包"), "cause": "promo"}),
        (MIDDLE, {"size": (800, 1600), "region": (96, 610, 600, 400)}),
        ({**WHITE, "page": "/a"}, {**WHITE, "page": "/a"}),
        (
            {**WHITE, "page": "/a", "evidence": {"failed_requests": ["HTTP 502 /api?id=1"]}},
            {**WHITE, "page": "/b", "evidence": {"failed_requests": ["HTTP 502 /api?id=2"]}},
        ),
        ({**threw("x is undefined"), "page": "/a"}, {**threw("x is undefined"), "page": "/b"}),
    ],
    ids=[
        "another price",
        "a misread line",
        "a misread letter",
        "another kind",
        "unread, in one place",
        "one page",
        "one request",
        "one error",
    ],
)
def test_these_are_one_problem(one, other):
    assert cases_of([shot("a", "failed", **one), shot("b", "failed", **other)]) == [["a", "b"]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (saying("温馨提示", "门店已经打烊", "取消"), saying("温馨提示", "请先选择收货地址", "取消")),
        (MIDDLE, {**MIDDLE, "region": (0, 500, 400, 300)}),
        (MIDDLE, {**MIDDLE, "cause": "promo"}),
        ({**WHITE, "page": "/a"}, {**WHITE, "page": "/b"}),
        (threw("x is undefined"), threw("y is not a function")),
    ],
    ids=["other words", "another place", "another cause", "another page", "another error"],
)
def test_these_are_two_problems(one, other):
    assert cases_of([shot("a", "failed", **one), shot("b", "failed", **other)]) == [["a"], ["b"]]


def test_cards_that_all_land_on_one_page_are_one_problem():
    bounced = [wrong_page(case, card_page=f"/{case}", page="/login", reason=f"/{case} was not opened") for case in "ab"]
    assert cases_of(bounced) == [["a", "b"]]


def test_a_veto_comes_first_then_the_most_widespread_and_what_is_known_or_waived_last():
    def failing(cause, count, **fields):
        return [replace(item, id=cause + item.id, cause=cause, **fields) for item in shots(failed=count)]

    items = [*failing("waived", 9, waived="why"), *failing("known", 8, change="known"), *failing("few", 2)]
    items += [*failing("many", 5), *failing("vetoed", 1, vetoed=True)]
    assert [problem.cause for problem in find_problems(items)] == ["vetoed", "many", "few", "known", "waived"]


@given(st.lists(st.tuples(st.sampled_from(["passed", "failed"]), *[st.sampled_from([None, "a", "b"])] * 3)))
def test_each_failure_is_in_exactly_one_problem(rows):
    items = [
        shot(str(number), status, verdict="blank", cause=cause, page=page, sha256=sha256)
        for number, (status, cause, page, sha256) in enumerate(rows)
    ]
    listed = [id for problem in find_problems(items) for id in problem.items]
    assert sorted(listed) == sorted(item.id for item in items if item.status == "failed")


def test_one_advert_over_different_pages_is_one_problem(screens, tmp_path):
    with Image.open(screens / "blocked" / "coupon.png") as coupon:
        box = (125, 450, 625, 1000)
        advert = coupon.convert("RGB").crop(box)
    for name in ("menu", "orders", "paid"):
        with Image.open(screens / "ok" / f"{name}.png") as page:
            dimmed = ImageEnhance.Brightness(page.convert("RGB")).enhance(0.4)
        dimmed.paste(advert, box)
        dimmed.save(tmp_path / f"{name}.jpg")
    report = fluency.check(tmp_path, screens / "blocked" / "dialog.png")
    assert [(problem.cause, len(problem.items)) for problem in report.problems] == [("promo", 3), ("dialog", 1)]


def test_two_of_wechats_prompts_are_not_one_problem_for_their_heading():
    asked = {"a": "获取你的位置信息", "b": "使用你的摄像头"}
    items = [shot(case, "failed", **saying("慢山咖啡 申请", words)) for case, words in asked.items()]
    assert cases_of(items) == [["a"], ["b"]]


def test_a_splash_advert_is_one_problem_however_its_words_are_misread():
    whole = {"size": (400, 800), "region": (0, 40, 400, 740)}
    misread = [
        ("fullscreen-ad", "狂欢购物节"),
        ("fullscreen-ad", "犴双胸韧"),
        ("promo", "王次贝勿"),
        ("fullscreen-ad", "5"),
    ]
    items = [
        shot(str(step), "failed", **{**saying(words), **whole}, cause=cause, reason=f"It says {words}")
        for step, (cause, words) in enumerate(misread)
    ]
    assert [sorted(cases) for cases in cases_of([*items, shot("x", "failed", **MIDDLE)])] == [list("0123"), ["x"]]


@given(st.lists(st.tuples(*map(st.sampled_from, ("abcd", ["passed", "failed", "excluded"], "xyz"))), max_size=12))
def test_a_problems_points_are_what_the_score_gains_once_it_is_fixed(rows):
    def score(items):
        return Fraction(*score_items("interaction", items).exact)

    items = [shot(case, status, trial=n, cause=cause) for n, (case, status, cause) in enumerate(rows)]
    for problem in find_problems(items):
        fixed = [replace(item, status="passed") if item.id in problem.items else item for item in items]
        assert problem.points == {"interaction": shown(score(fixed) - score(items))}


def test_a_wrong_page_costs_one_delivery_item_or_without_replies_one_turn():
    pages = [*map(shot, "abcd"), wrong_page("a", query=None)]
    assert find_problems(pages)[0].points == {"delivery": 25}
    assert find_problems([*pages, *(reply(case, "passed") for case in "abcd")])[0].points == {"delivery": 20}
