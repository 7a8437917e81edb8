from dataclasses import replace

from fluency.report.terminal import columns, render_terminal
from fluency.values.report import LeftOut
from tests.report.making import report_of, scorecard_report, shot, shots, trials


def shown(report):
    return "\n".join(line.text for line in render_terminal(report))


def test_failures_and_exclusions_come_with_their_remedy_and_the_result_comes_last():
    items = [shot("a", "failed"), shot("b", "failed", doubtful=True), shot("c", doubtful=True), shot("d", "excluded")]
    left_out = (LeftOut(cause="copy", count=2, reason="2 copies were left out."),)
    assert shown(replace(report_of(items), root="shots", left_out=left_out)) == (
        "1 problem, 2 failures\n"
        "  Dialog / blocked / 2 failures in 2 cases\n"
        "      A dialog covers the page.\n"
        "      Fix: Open it later.\n"
        "      - shots/a.png\n"
        "      - shots/b.png  [doubtful]\n\n"
        "Doubtful passes (1)\n"
        "  ok\n"
        "      - shots/c.png  [doubtful]\n\n"
        "Excluded from the score (1)\n"
        "  Empty file\n"
        "      The file is empty.\n"
        "      Fix: Capture it again.\n"
        "      - shots/d.png\n\n"
        "Left out\n"
        "  2 copies were left out.\n\n"
        "Interaction experience  33.3  insufficient  1 passed, 2 failed, 1 excluded\n"
        "Gate failed\n"
        "  - interaction 33.3 is below 80\n"
        "  - 1 of 4 items of interaction could not be evaluated, over the limit of 10%"
    )


def test_a_widespread_problem_is_said_once_and_still_names_its_cases():
    text = shown(report_of(shots(failed=13)))
    assert text.count("A dialog covers the page.") == 1
    assert "- and 3 more: failed-10.png, failed-11.png, failed-12.png" in text


def test_changes_and_flaky_cases_are_listed():
    before = report_of([shot("mended", "failed"), shot("gone")])
    text = shown(report_of([shot("mended"), *trials("order", "+x")], baseline=before))
    assert "Fixed since the baseline (1)\n  mended.png" in text
    assert "Vanished since the baseline (1)\n  gone" in text
    assert "Flaky cases (1)\n  order (1 of 2 passed)" in text
    assert "1 new, 0 known, 1 fixed, 1 vanished" in text


def test_a_scorecard_uses_the_platforms_terms():
    text = shown(scorecard_report(lang="zh"))
    for words in ("服务交付", "交互体验", "性能质量", "场景覆盖", "综合评分：61.5", "首次评测：不通过", "严重不足"):
        assert words in text


def test_columns_count_a_chinese_character_as_two():
    assert columns([["点单", "1"], ["pay", "2"]]) == ["点单  1", "pay   2"]
