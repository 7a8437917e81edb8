"""Answers, judgements and labelled sets, as each release wrote them."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import fluency
from fluency.answers.store import load_answers, load_copy, update_copy
from fluency.errors import UsageError
from fluency.pipeline.reviewing import open_review
from fluency.report.writing import write_report
from fluency.review.summary import summary_of
from fluency.values.answers import Answer, answer_key
from fluency.values.items import CheckItem

HERE = Path(__file__).parent
SAID = {"metric": "delivery", "status": "pending", "query": "续借", "reply": "已续借"}
TEXT = CheckItem(id="text:renew:1", indicator="text", **SAID)
PAGE = CheckItem(id="page:renew:1", indicator="page", sha256="ab", **SAID)
NEW = Answer(key=answer_key(TEXT), item=TEXT.id, indicator="text", reviewer="second", label="valid")


@pytest.fixture(params=["sets-first-release", "sets-second-release", "sets-2"])
def reviewed(request, tmp_path):
    return shutil.copytree(HERE / request.param, tmp_path / "reviewed")


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(HERE / "judgements-1", tmp_path / "run")


def judged(report):
    return {item.id: (item.status, item.judged_by) for item in report.items if item.judged_by}


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_answer_still_counts_and_a_score_changes_no_file(reviewed):
    before = files_of(reviewed)
    in_run = {"text:orders:1": ("passed", "first"), "page:orders:1": ("failed", "first")}
    assert judged(fluency.score(reviewed / "run")) == in_run
    assert files_of(reviewed) == before
    (reviewed / "run/judgements.json").unlink()
    report = fluency.score(reviewed / "run", sets=reviewed / "sets")
    assert judged(report).items() >= (in_run | {"fluency:dialog:1::1": ("passed", "first")}).items()


def test_a_review_goes_on_with_the_same_sets(reviewed):
    pictures = files_of(reviewed / "sets")
    write_report(fluency.score(reviewed / "run"), reviewed / "out")
    options = {"moved_to": None, "config": None, "sample": 20, "seed": 0, "need_pictures": True}
    review, warnings = open_review(reviewed / "out", sets=reviewed / "sets", reviewer="first", **options)
    summary = summary_of(review)
    assert (summary.answered, summary.sets, warnings) == (5, {"golden": 1, "mistakes": 1, "challenge": 1}, [])
    assert files_of(reviewed / "sets") == pictures
    assert len(load_copy(reviewed / "run")) == 2


def test_a_confirmed_mask_does_not_fail_the_page_once_it_is_mended(reviewed):
    assert fluency.check(reviewed / "run/paid.webp", sets=reviewed / "sets").gate.status == "passed"


def test_the_first_answers_open_with_every_field(tmp_path):
    (tmp_path / "answers").mkdir()
    stored = json.loads(Path(shutil.copy(HERE / "review-answers-1.json", tmp_path / "answers")).read_bytes())
    for read, written in zip(load_answers(tmp_path), stored["answers"], strict=True):
        assert written.items() <= asdict(read).items()


def test_the_first_judgements_match_their_items_even_after_a_review_that_did_not_meet_them(run):
    update_copy(run, [], [NEW])
    assert [(each.key, each.valid, each.note, each.reviewer) for each in load_copy(run, [TEXT, PAGE])] == [
        (answer_key(TEXT), True, None, ""),
        (answer_key(PAGE), False, "打开的是首页", "reviewer-1"),
        (answer_key(TEXT), True, None, "second"),
    ]


@pytest.mark.parametrize(
    ("fields", "message"), [({"schema_version": 3}, "Upgrade fluency"), ({"judgements": [{}]}, "item is required")]
)
def test_a_newer_or_damaged_file_is_refused_and_not_overwritten(run, fields, message):
    file = run / "judgements.json"
    file.write_text(before := json.dumps(json.loads(file.read_bytes()) | fields), encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        update_copy(run, [TEXT], [NEW])
    assert file.read_text(encoding="utf-8") == before
