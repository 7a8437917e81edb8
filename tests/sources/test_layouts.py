"""What holds for any tool's output: damage loses no picture, and crops and attached videos are left out."""

import base64
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fluency.sources import load_run
from fluency.values.run import Selection
from tests.sources import rigs
from tests.sources.tool_output import AIRTEST, NEW, allure, maestro, minium

JUNK = st.sampled_from(
    [None, True, -1, 1e300, "", ".", "../../x.png", "C:\\x.png", "\0.png", [], [[]], {}, [{"a": None}]]
)


def spoil(value, data):
    """The value with one part, at any depth, replaced."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(JUNK)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = spoil(value[key], data)
    return copy


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=80)
@given(data=st.data())
def test_no_damage_to_a_result_crashes_the_reader_or_loses_a_picture(put, tmp_path, data):
    log = [json.loads(line) for line in AIRTEST.splitlines()]
    files = minium(NEW) | allure() | maestro("m", 1773385700000) | {"log/log.txt": log, "log/1626946720174.jpg": "a"}
    name = data.draw(st.sampled_from([name for name in files if name.endswith((".json", ".txt"))]))
    files[name] = json.dumps(spoil(files[name], data))
    lines = json.loads(files[name]) if name == "log/log.txt" else log
    put(files, {"log/log.txt": "\n".join(map(json.dumps, lines if isinstance(lines, list) else [lines]))})
    run = load_run([tmp_path], Selection())
    judged = {shot.file for case in run.cases for turn in case.turns for shot in turn.shots} & set(files)
    pictures = [name for name in files if name.endswith((".png", ".jpg"))]
    assert len(judged) + sum(skipped.count for skipped in run.left_out) >= len(pictures)


def test_droidbots_crops_are_no_screenshots(put, find):
    put("states/screen_2019-05-03_205754.jpg", f"views/view_{'0a' * 16}.jpg")
    assert (len(find().items), find().left_out) == (1, {"crop": 1})


@pytest.mark.parametrize(
    ("files", "video"),
    [
        (rigs.allure("out", 0, "pay", {"page": "a"}), "out/1-attachment.mp4"),
        (rigs.maestro("out", 0, "pay", {"page": "a"}), "out/2026-12-01_100000/pay/screen-recording.mp4"),
        (rigs.airtest("out", 0, "pay", {"page": "a"}), "out/pay.air/log/20261201100000/recording_0.mp4"),
        ({"test-results/pay/end.png": "a"}, "test-results/pay/video.webm"),
    ],
)
def test_a_video_that_a_tool_attached_is_left_out_with_a_warning_unless_it_is_named(put, find, files, video):
    put(files, video)
    found, named = find(), find(".", video)
    assert (len(found.items), found.left_out) == (1, {"attached-video": 1})
    assert video in found.warnings
    assert (named.each("screenshot")[1], named.left_out) == (video, {})


def test_only_the_actual_picture_of_a_comparison_is_a_page_and_a_lost_one_is_unjudged(put, find):
    put("t/a-actual.png", "t/a-expected.png", "t/a-diff.png", "t/b-expected.png", "t/b-diff.png", "t/price-diff.png")
    put("shop.spec.ts-snapshots/a-chromium-linux.png")
    assert sorted(find().each("case")) == ["t/a-actual", "t/b-actual", "t/price-diff"]
    assert find().left_out == {"expected": 5}


def test_firebases_video_of_a_whole_test_is_no_page(put, find):
    put("Pixel2.arm-30-en-portrait/video.mp4", "Pixel2.arm-30-en-portrait/artifacts/1.png", "mine/video.mp4")
    assert find().each("case") == ["Pixel2.arm-30-en-portrait/artifacts/1", "mine/video"]


def test_labelled_sets_are_no_screenshots_unless_they_are_named(put, find, tmp_path):
    put("a.png", "sets/answers/qa-0a1b2c.json", "sets/golden/blank/b.png", "mine/blank/c.png", "mine/d.png")
    assert find(sets=tmp_path / "mine").each("case") == ["a", "mine/d"]
    assert find("sets/golden").each("case") == ["blank/b"]


def test_playwrights_html_report_says_which_of_its_pictures_were_expected(put, find):
    attachments = [
        {"name": f"a-{kind}.png", "path": f"data/{kind[0] * 40}.png"} for kind in ("expected", "actual", "diff")
    ]
    packed = base64.b64encode(rigs.zipped({"1.json": {"tests": [{"results": [{"attachments": attachments}]}]}}))
    put(
        {"index.html": b"<template id=playwrightReportBase64>data:application/zip;base64," + packed},
        *(each["path"] for each in attachments),
    )
    assert (find().each("case"), find().left_out) == ([f"data/{'a' * 40}"], {"expected": 2})
