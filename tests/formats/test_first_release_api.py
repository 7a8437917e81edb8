"""A program written against the first release's Python API."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

import fluency

STORED = Path(__file__).with_name("report-1.json")


def test_every_argument_and_every_field_is_still_there(screens):
    report = fluency.check(
        screens / "blank" / "white.png",
        lang="zh",
        config=None,
        min_score=0,
        baseline=STORED,
        latest=False,
        include="white",
        exclude=(),
        project=None,
        workers=1,
    )
    now, then = asdict(report), json.loads(STORED.read_bytes())
    assert isinstance(report, fluency.Report)
    assert then.keys() <= now.keys()
    assert then["gate"].keys() <= now["gate"].keys()
    assert then["items"][0].keys() <= now["items"][0].keys()
    assert (type(report.items[0].reason), "白屏" in report.items[0].reason) == (str, True)


def test_a_usage_error_reads_in_english_and_gives_its_chinese():
    with pytest.raises(fluency.UsageError, match="does not exist") as refused:
        fluency.check("nowhere")
    assert refused.value.text("zh") == refused.value.message.text("zh") == "nowhere 不存在。"
