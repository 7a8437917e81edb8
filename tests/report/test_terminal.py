from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.messages import Message
from fluency.report.lines import Line, clipped, columns
from fluency.values.report import LeftOut
from fluency.values.run import LedgerRow
from tests.report.making import HOSTILE, printed, report_of, rows_on_screen, scorecard_report, shot, shots, trials


def test_a_problem_comes_with_its_page_its_fix_and_its_points_and_the_result_comes_last():
    items = [shot("a", "failed", page="/pages/a"), shot("b", "failed"), shot("c"), shot("d", "excluded")]
    left_out = (LeftOut(cause="copy", count=2, reason="2 copies were left out."),)
    text = printed(replace(report_of(items), root="shots", left_out=left_out), verbose=False)
    assert text.startswith(
        "1 problem, 2 failures\n"
        "  Dialog / blocked / 2 failures in 2 cases / the fix wins back 66.6 interaction points\n"
        "      A dialog covers the page.\n"
        "      Fix: Open it later.\n"
        "      - /pages/a  shots/a.png\n"
        "      - and 1 more: b.png\n\n"
        "Excluded from the score (1)\n"
        "  Empty file / not evaluated\n"
        "      The file is empty.\n"
        "      Fix: Capture it again.\n"
        "      - shots/d.png\n\n"
        "Left out (1)\n"
        "  2 copies were left out.\n\n"
        "Interaction experience  33.3  insufficient  1 passed, 2 failed, 1 excluded\n"
        "Gate failed\n"
        "  - interaction 33.3 is below 80\n"
    )
    assert text.endswith("Add --verbose to see all.\n")


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("words", ["short", "很长" * 500, "a" + "很长" * 500, HOSTILE * 9], ids=range(4))
def test_any_run_fits_one_screen_and_still_shows_its_result_and_a_fix(lang, words):
    said = {"reason": words, "advice": f"Mend {words}", "page": words, "evidence": {"failed_requests": [words]}}
    items = [
        shot(f"{number}{status}{words}", status, cause=f"cause-{number % 20}", **said)
        for number in range(60)
        for status in ("failed", "excluded")
    ]
    report = scorecard_report(items, lang=lang, text=words)
    gate = replace(report.gate, reasons=(words,) * 9, warnings=(words,) * 9)
    ledger = (LedgerRow(words, "unread", "damaged", words),) * 9
    text = printed(replace(report, gate=gate, ledger=ledger, settings_file=words), verbose=False)
    assert rows_on_screen(text) <= 36
    assert "Mend " in text and ("Gate failed" if lang == "en" else "门禁未通过") in text


def test_verbose_names_every_failure_and_says_a_shared_reason_once():
    text = printed(report_of(shots(failed=70)))
    assert text.count("A dialog covers the page.") == 1
    assert all(f"failed-{number}.png" in text for number in range(70))


def test_an_incomplete_run_shows_what_was_not_judged_before_more_of_its_harmless_failures():
    failures = [shot(f"f{n}", "failed", cause=f"cause-{n}", reason="很长" * 90, advice="很长" * 140) for n in range(9)]
    report = report_of([*shots(passed=60, excluded=30), *failures])
    assert report.gate.status == "incomplete"
    assert "Capture it again." in printed(report, verbose=False)


def test_changes_and_flaky_cases_are_listed():
    before = report_of([shot("mended", "failed"), shot("gone")])
    text = printed(report_of([shot("mended"), *trials("order", "+x")], baseline=before))
    assert "Fixed since the baseline (1)\n  mended.png" in text
    assert "Vanished since the baseline (1)\n  gone" in text
    assert "Flaky cases (1)\n  order (1 of 2 passed)" in text
    assert "1 new, 0 known, 1 fixed, 1 vanished" in text


def test_a_scorecard_uses_the_platforms_terms():
    text = printed(scorecard_report(lang="zh"), verbose=False)
    for words in ("服务交付", "交互体验", "性能质量", "场景覆盖", "综合评分：61.5", "首次评测：不通过", "严重不足"):
        assert words in text


def test_a_cause_that_has_its_verdicts_name_is_said_once():
    white = shot("a", "failed", verdict="blank", cause="white", cause_name=Message("White page", "白屏"))
    assert "  White page / blank / the fix" in printed(report_of([white]))
    assert "  白屏 / 修复后" in printed(report_of([white], lang="zh"))


def test_columns_count_a_chinese_character_as_two():
    assert columns([["点单", "1"], ["pay", "2"]]) == ["点单  1", "pay   2"]


@given(st.text("a长 /", min_size=1, max_size=9), st.integers(1, 150), st.integers(1, 3))
def test_a_long_line_keeps_both_its_ends_within_its_rows(part, times, rows):
    text = clipped(Line(f"start{part * times}end", rows=rows)).text
    assert text.startswith("start") and text.endswith("end") and rows_on_screen(text) <= rows
