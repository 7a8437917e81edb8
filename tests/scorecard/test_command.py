import json

import pytest

from fluency.answers.store import update_copy
from fluency.report.reading import read_report
from fluency.values.answers import Answer, answer_key

SCORES = {"delivery": 93.3, "interaction": 85.7, "quality": 88.8, "coverage": 88.0}


@pytest.mark.parametrize("run", ["run", "run/turns.csv"])
def test_the_sample_scores_alike_from_run_json_and_from_its_csv(cli, sample, run):
    done = cli("score", run, "--project", ".", "--first-review", "--format", "json", cwd=sample)
    report = json.loads(done.stdout)
    assert {key: metric["score"] for key, metric in report["metrics"].items()} == SCORES
    assert (done.returncode, report["scorecard"]["first_review"], report["scorecard"]["composite"]) == (
        0,
        "passed",
        88.9,
    )
    assert (report["app_id"], report["warnings"]) == ("wx0000000000000000", [])
    assert len({item["id"] for item in report["items"]}) == len(report["items"])


def test_every_format_carries_all_four_metrics_and_a_failed_first_review(cli, sample):
    settings = sample / "fluency.toml"
    settings.write_text(settings.read_text(encoding="utf-8").replace("coverage = 1", "coverage = 0"), encoding="utf-8")
    done = cli("score", "run", "--project", ".", "--first-review", "--lang", "zh", "--out", "out", cwd=sample)
    assert done.returncode == 1
    pages = [(sample / "out" / name).read_text(encoding="utf-8") for name in ("report.html", "summary.md")]
    for text in (done.stdout, *pages):
        assert all(word in text for word in ("服务交付", "交互体验", "性能质量", "场景覆盖", "48.0", "不通过"))
    junit = (sample / "out" / "junit.xml").read_text(encoding="utf-8")
    assert all(key in junit for key in SCORES)


def test_answers_on_a_written_reports_pending_items_get_the_run_scored(cli, sample):
    (sample / "run" / "new.csv").write_text('问题,回复,截图\n查书,"找到\n4 本",shots/search.png\n', encoding="utf-8")
    arguments = ("score", "run/new.csv", "--project", ".", "--format", "json")
    assert cli(*arguments, "--out", "out", cwd=sample).returncode == 3
    pending = [item for item in read_report(sample / "out" / "report.json").items if item.status == "pending"]
    answers = [Answer(key=answer_key(each), item=each.id, indicator=each.indicator, label="valid") for each in pending]
    update_copy(sample / "run", pending, answers)
    done = cli(*arguments, cwd=sample)
    assert (done.returncode, json.loads(done.stdout)["metrics"]["delivery"]["score"]) == (0, 100)


def test_a_gbk_sheet_is_refused_until_its_encoding_is_named(cli, sample):
    sheet = sample / "run" / "turns.csv"
    sheet.write_bytes(sheet.read_text(encoding="utf-8-sig").encode("gbk"))
    refused = cli("score", sheet, "--project", ".", cwd=sample)
    assert (refused.returncode, "--encoding gbk" in refused.stderr) == (2, True)
    assert cli("score", sheet, "--project", ".", "--encoding", "gbk", cwd=sample).returncode == 0
