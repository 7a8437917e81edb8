import html
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import jsonschema
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fluency.report.junit import render_junit
from fluency.report.markdown import render_markdown
from fluency.report.writing import write_report
from fluency.settings.gate import Waiver
from fluency.values.text import printable
from tests.report.making import HOSTILE, printed, reply, report_of, scorecard_report, shot, shots, source_report, trials
from tests.report.schema import PUBLISHED, report_schema

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_junit_has_one_test_an_item_and_skips_what_was_not_evaluated():
    items = [*shots(2, 1, 1), reply("a", "pending"), shot("x\x01"), shot("x\\x01")]
    suites = ElementTree.fromstring(render_junit(report_of(items), None).encode())
    assert len({test.get("name") for test in suites.iter("testcase")}) == 7
    assert [suites.get(count) for count in ("tests", "failures", "skipped")] == ["7", "1", "2"]
    (failure,) = suites.iter("failure")
    assert (failure.get("type"), failure.get("message")) == ("blocked", "A dialog covers the page.")
    assert "Fix: Open it later." in failure.text
    assert [skip.get("message").partition(":")[0] for skip in suites.iter("skipped")] == ["pending", "empty-file"]


@given(st.text(min_size=1))
@example(HOSTILE)
def test_any_text_stays_text_in_junit(text):
    report = report_of([shot(text, "failed", query=text, reply=text, reason=text)])
    (failure,) = ElementTree.fromstring(render_junit(report, None).encode()).iter("failure")
    assert failure.get("message") == printable(text)


@given(st.text("ab1.) \\|`*_[]()<>&#!@~-+:/\n\x1b", min_size=1, max_size=30).filter(str.strip))
@example(HOSTILE)
def test_any_text_stays_text_in_markdown(text):
    def rendered(words):
        return MARKDOWN.render(
            render_markdown(replace(report_of([shot(f"x{words}", "failed", reason=words)]), warnings=(words,)), None)
        )

    def tags(page):
        return re.findall(r"<(?!/?code>)[^>]*>", page)

    page = rendered(text)
    assert tags(page) == tags(rendered("plain"))
    assert printable(text).strip() in html.unescape(page).replace("\u2060", "")


def test_markdown_mentions_nobody_and_links_nothing():
    text = render_markdown(report_of([shot("a", "failed", reason="@team #12 https://a.test www.a.test")]), None)
    assert not re.search(r"@team|#12|https://|www\.", text)


def test_the_summary_fits_a_pull_request_comment_however_much_fails():
    long = "很长" * 500
    items = [
        shot(f"{number}{long}", status, reason=long, advice=long, cause=str(number))
        for number in range(60)
        for status in ("failed", "excluded")
    ]
    text = render_markdown(scorecard_report(items, text=long), None)
    assert len(text.encode()) < 65_536
    assert "61 failures" in text and "more in report.html" in text


def test_every_format_carries_the_whole_scorecard(tmp_path):
    report = scorecard_report()
    write_report(report, tmp_path)
    texts = [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()]
    assert len(texts) == 4
    for text in (*texts, printed(report)):
        for words in ("87.8", "61.5", "50.0", "Deletes unasked", "selectDrink", "咖啡点单", "Judge the pending items."):
            assert words in text


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_reports_follow_the_published_schema(tmp_path, lang):
    items = [*shots(1, 1, 1), *trials("a", "+x", region=(1, 2, 3, 4), size=(9, 9))]
    gated = report_of(items, lang=lang, baseline=report_of([shot("gone")]), waivers=(Waiver("why", case="a"),))
    for report in (gated, scorecard_report(lang=lang, text=HOSTILE), report_of([])):
        write_report(report, tmp_path)
        jsonschema.validate(json.loads((tmp_path / "report.json").read_bytes()), json.loads(PUBLISHED.read_bytes()))


def test_the_published_schema_names_every_field():
    def fields(schema):
        return {name: list(part.get("properties", ())) for name, part in {**schema["$defs"], "Report": schema}.items()}

    assert fields(json.loads(PUBLISHED.read_bytes())) == fields(report_schema()), "python -m tests.report.schema"


def junit_of(report):
    return ElementTree.fromstring(render_junit(report, None).encode())


def test_a_gate_that_did_not_pass_is_never_green_in_junit():
    incomplete, passed = junit_of(report_of(shots(1, 0, 1))), report_of(shots(1))
    assert (incomplete.get("errors"), incomplete.find(".//error").get("message")) == ("1", "Gate incomplete")
    low_coverage = replace(passed, gate=replace(passed.gate, status="failed", reasons=("coverage is low",)))
    assert [failure.text for failure in junit_of(low_coverage).iter("failure")] == ["coverage is low"]
    assert [junit_of(passed).get(count) for count in ("tests", "failures", "errors")] == ["1", "0", "0"]


def test_junit_points_at_the_file_and_line_behind_a_fault(screens):
    test = junit_of(source_report(screens)).find(".//testcase[failure]")
    assert (test.get("file"), test.get("line")) == ("shop/pages/order.js", "12")
    assert test.find("failure").get("message").startswith("[must-pass] ")
    assert 'Call: searchDrinks({"keyword": "拿铁"})' in test.find("failure").text


def test_lines_to_paste_cannot_close_their_fence():
    report = report_of([shot("a", "excluded", evidence={"paste": "```\n# @team <b>"})])
    assert "```\n# @team &lt;b&gt;\n</code>" in MARKDOWN.render(render_markdown(report, None))
