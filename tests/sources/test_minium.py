"""What Minium leaves on disk."""

import re

import pytest

from tests.sources.tool_output import NEW, OLD, minium


def test_minium_items_carry_the_case_step_route_and_device_even_where_pictures_are_identical(put, find):
    put(minium(NEW), "tests/outputs/favicon.ico")
    assert find().each("case", "step", "page", "device") == [
        ("test_order", "setup", "/pages/home/home", "iPhone 15 Pro Max"),
        ("test_order", "handoff", "/pages/sku/sku", "iPhone 15 Pro Max"),
    ]


def test_minium_ids_outlive_the_run_a_new_step_and_a_time_in_a_name(put, find):
    put(
        minium(OLD, steps=["handoff", "error_20260317_155600"]),
        minium(NEW, steps=["setup", "handoff", "error_20260318_085701"]),
    )
    old, new = (find(f"tests/outputs/{run}").each("id") for run in (OLD, NEW))
    assert old == new[1:]
    assert not re.search(r"\d{6}", "".join(new))


def test_minium_tests_of_one_name_in_two_classes_stay_apart(put, find):
    put(minium(NEW, steps=["a"], kind="A"), minium(NEW, steps=["a"], kind="Bb"))
    assert find().each("case", "trial") == [("A.test_order", 1), ("Bb.test_order", 1)]


def test_minium_of_2019_is_read_and_a_crop_of_an_element_is_left_out(put, find):
    result = {"case_name": "test_ui", "screen_info": [{"name": "", "url": "/a", "path": "images/182226.123.jpg"}]}
    put({"o/test_ui/20190920182226/test_ui.json": result}, "o/test_ui/20190920182226/images/182226.123.jpg")
    put(minium(NEW, steps=["button"], use_region="element"))
    assert (find().each("case", "page"), find().left_out) == ([("test_ui", "/a")], {"crop": 1})


@pytest.mark.parametrize("damage", ['{"case_name": "test_or', "", "[]", b"\xff\xfe"])
def test_a_damaged_minium_result_is_unread_and_its_pictures_are_still_judged(put, find, damage):
    files = minium(OLD)
    put(files, minium(NEW), {next(iter(files)): damage})
    assert find().each("step") == ["setup", "handoff", None, None]
    assert find().unread == [next(iter(files))]


@pytest.mark.parametrize(
    ("log", "step"),
    [("[W] D:\\outputs\\images\\handoff.png not exists", "handoff"), ("[W] 截图指令响应失败", None)],
)
def test_a_screenshot_that_minium_lost_in_a_passing_test_is_unjudged(put, find, log, step):
    files = minium(NEW, steps=["setup"])
    put(files, {next(iter(files)).replace("result.json", "run.log"): log})
    assert find().each("step", "screenshot")[1:] == [(step, None)]
