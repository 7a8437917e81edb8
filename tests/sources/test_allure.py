"""Allure's raw results and built reports."""

import pytest

from tests.sources.tool_output import allure, allure_3


def test_allures_raw_and_built_copies_count_once_and_either_alone_reads_alike(put, find):
    put(allure(), "html/plugin/screen-diff/logo.png")
    found = find()
    assert found.each("case", "step", "device") == [
        ("test_order", "打开卡片", "Pixel 7"),
        ("test_order", "最后", "Pixel 7"),
    ]
    assert found.left_out == {"copy": 2, "report-asset": 1}
    assert find("raw").each("id") == find("html").each("id") == found.each("id")


@pytest.mark.parametrize("file", ["raw/aa-result.json", "html/data/test-cases/aa.json", "raw/bb-container.json"])
def test_a_damaged_allure_file_is_unread(put, find, file):
    put(allure(), {file: "{"})
    assert find().unread == [file]


def test_another_tools_result_is_nothing_to_allure(put, find):
    put("a.png", {"lint-result.json": {"name": "lint", "status": "failed"}, "size-result.json": "12 kB"})
    assert (find().each("case"), find().unread) == (["a"], [])


def test_allure_takes_a_fixtures_picture_and_latest_keeps_each_tests_last_execution(put, find):
    fixture = {"name": "driver::0", "attachments": [{"source": "f-attachment.png", "type": "image/png"}]}
    put(allure(), allure(1635475274580, "bb"), "raw/f-attachment.png")
    put({"raw/c-container.json": {"children": ["bb"], "afters": [fixture]}})
    assert find("raw").each("trial") == [1, 1, 2, 2, 1]
    assert find("raw", latest=True).each("step") == ["打开卡片", "最后", "driver::0"]


def test_allure_keeps_one_titles_parameters_apart_and_finds_a_picture_that_has_no_type(put, find):
    for number, content in enumerate((b"\x89PNG", b"\xff\xd8\xff", b"a log")):
        source = f"0fd8fac9-7b5e-4dc1-9f8d-8312132aadc{number}-attachment.attach"
        result = {
            "name": "下单",
            "fullName": "m#t",
            "start": number + 1,
            "attachments": [{"name": source, "source": source}],
        }
        put({source: content, f"{number}-result.json": {**result, "parameters": [{"name": "n", "value": number}]}})
    found = find(latest=True)
    assert found.each("case") == ["m#t[n=0]", "m#t[n=1]"]
    assert "0fd8fac9" not in found.items[0].id


def test_allure_3s_report_reads_as_its_raw_results_and_counts_once_beside_them(put, find):
    put(allure(), allure_3())
    assert find("three").each("id", "case") == find("raw").each("id", "case") == find().each("id", "case")
    assert find().left_out == {"copy": 4}


@pytest.mark.parametrize("report", ["html", "three"])
def test_a_built_report_without_its_attachments_gives_excluded_items(put, find, report):
    put({name: content for name, content in (allure() | allure_3()).items() if "/attachments/" not in name})
    assert find(report).each("case", "cause") == [("test_order", "missing-file")] * 2


def test_a_stale_report_beside_newer_raw_results_is_an_older_run(put, find):
    put({name: each for name, each in allure().items() if name.startswith("html")})
    put({name: each for name, each in allure(1635475274580, "bb").items() if name.startswith("raw")})
    assert find(latest=True).left_out == {"older-run": 2}
