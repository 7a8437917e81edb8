"""What Airtest leaves on disk."""

import pytest

from tests.sources.tool_output import AIRTEST, airtest_log


def test_airtest_pictures_get_their_step_and_its_other_pictures_are_no_screenshots(put, find):
    shots = ("1626946720174.jpg", "1626946720174_small.jpg", "1626946724547.jpg", "pay.png")
    put({"order.log/log/log.txt": AIRTEST}, *(f"order.log/log/{name}" for name in shots))
    put(*(f"order.log/{name}" for name in ("order.py", "tpl1593755001477.png", "按钮.png", "static/image/arrow.png")))
    found = find()
    assert found.each("case", "step", "device") == [
        ("order", "touch", "R5CT10"),
        ("order", "snapshot: 支付页", "R5CT10"),
    ]
    assert (found.left_out, found.warnings) == ({"thumbnail": 1, "copy": 1, "template": 2, "report-asset": 1}, "")


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("log/News_Flash-5", ("News_Flash-5", None)),
        ("pay.air/log/ios_/http+usbmux_/00008101", ("pay", "00008101")),
        ("reports/pay_20260318085700/log", ("pay", None)),
    ],
)
def test_airtest_of_2018_is_read_and_its_folder_names_the_case_and_device(put, find, folder, expected):
    log = airtest_log((2, {"name": "try_log_screen", "ret": "1532588127.jpg"}), (1, {"name": "swipe"}))
    put({f"{folder}/log.txt": log.replace("1626946719.3", '"2018-07-26 14:55:27"')}, f"{folder}/1532588127.jpg")
    assert find().each("case", "device", "step") == [(*expected, "swipe")]


def test_an_exported_airtest_report_beside_its_log_counts_once(put, find):
    for folder in ("export/pay.log/log", "pay.air/log"):
        put({f"{folder}/log.txt": AIRTEST, f"{folder}/1626946720174.jpg": "a", f"{folder}/1626946724547.jpg": "b"})
    found = find()
    assert found.each("screenshot") == ["pay.air/log/1626946720174.jpg", "pay.air/log/1626946724547.jpg"]
    assert (found.left_out, found.warnings) == ({"copy": 2}, "")


def test_airtest_pictures_from_before_the_log_began_are_an_older_run(put, find):
    put({"log/log.txt": AIRTEST}, "log/1626946720174.jpg", "log/1626946724547.jpg", "log/1626000000000.jpg")
    assert (len(find().items), find(latest=True).left_out) == (3, {"older-run": 1})


def test_a_cut_airtest_log_keeps_what_it_can_and_the_rest_is_plain(put, find):
    put({"log/log.txt": AIRTEST[: AIRTEST.index("1626946724547")]}, "log/1626946720174.jpg", "log/1626946724547.jpg")
    assert find().each("case", "step") == [("log", "touch"), ("log/1626946724547", None)]
    assert find().unread == ["log/log.txt"]


@pytest.mark.parametrize(("later", "unseen"), [((), 1), (((1, {"name": "touch"}),), 0)])
def test_a_script_that_ends_on_an_error_leaves_a_page_unseen_and_one_that_caught_it_does_not(put, find, later, unseen):
    log = AIRTEST + airtest_log((1, {"name": "wait", "traceback": "Traceback\nTargetNotFoundError"}), *later)
    put({"log/log.txt": log}, "log/1626946720174.jpg", "log/1626946724547.jpg")
    assert find().each("screenshot").count(None) == unseen
