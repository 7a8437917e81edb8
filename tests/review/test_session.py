import json
import shutil
from dataclasses import asdict

import pytest

from fluency.errors import UsageError
from fluency.report.writing import write_report
from fluency.review.answers import load_answers
from fluency.sources.judgements import load_judgements
from fluency.values.run import Judgement
from tests.report.making import report_of, shot


def answer(review, **labels):
    keys = {question.item.case: key for key, question in review.questions.items()}
    for case, label in labels.items():
        review.answer(keys[case], label)


def test_pictures_are_filed_as_golden_mistakes_or_challenge(review_as, filed, tmp_path):
    review = review_as("first")
    answer(review, dialog="blocked", white="ok", dark="ok", menu="ok")
    assert filed() == {"dialog": "golden/blocked", "white": "mistakes/ok", "dark": "challenge/ok", "menu": "golden/ok"}
    assert next(tmp_path.glob("sets/mistakes/ok/*")).read_bytes() == (tmp_path / "shots" / "white.png").read_bytes()
    assert review.summary().faults == {"page": 1, "capture": 0, "checker": 1}


def test_a_fault_that_no_picture_shows_stays_out_of_the_golden_set(review_as, filed, tmp_path):
    root, unseen = tmp_path / "shots", {"evidence": {"pixels": {"verdict": "ok"}}}
    items = [shot("menu", "failed", cause="transparent-mask", **unseen), shot("dark", "failed", verdict=None, **unseen)]
    write_report(report_of(items, root=root), tmp_path / "out")
    review = review_as("first")
    answer(review, menu="blocked", dark="ok")
    assert filed() == {"menu": "challenge/blocked", "dark": "golden/ok"}
    assert review.summary().faults["page"] == 2


def test_a_changed_answer_moves_the_picture_and_a_withdrawn_one_removes_it(review_as, filed):
    review = review_as("first")
    answer(review, white="ok", menu="ok")
    answer(review, white="blank", menu=None)
    assert filed() == {"white": "golden/blank"}
    assert review_as("first").summary().answered == 1


def test_reviewers_who_work_at_once_keep_their_own_answers_and_are_compared(review_as, filed):
    first, second = review_as("li"), review_as("Li")
    answer(first, dialog="blocked", white="blank", dark="ok", menu="ok")
    answer(second, dialog="blocked", white="ok", dark="ok", menu="ok")
    figures = {(a.reviewer, a.other): (a.agreed, a.items, a.kappa) for a in second.summary().agreement}
    assert figures == {("li", None): (4, 4, 1), ("Li", None): (3, 4, 5 / 9), ("Li", "li"): (3, 4, 5 / 9)}
    assert "white" not in filed()
    answer(review_as("../third"), white="blank")
    assert filed()["white"] == "challenge/blank"


def test_a_judgement_is_kept_where_score_reads_it(review_as, filed, tmp_path):
    review = review_as("first")
    key = next(key for key, question in review.questions.items() if question.why == "pending")
    review.answer(key, "invalid", note="答非所问")
    assert list(load_judgements(tmp_path / "shots").values()) == [Judgement(False, "答非所问", "first")]
    assert filed() == {}


def test_the_next_score_counts_what_a_review_judged(cli, review_as, tmp_path):
    turn = {"query": "几点开门", "reply": "九点", "knowledge_only": True}
    (tmp_path / "shots" / "run.json").write_text(json.dumps({"cases": [{"id": "hours", "turns": [turn]}]}))

    def delivery():
        return json.loads(cli("score", "shots", "--out", "out", "--format", "json").stdout)["metrics"]["delivery"]

    assert delivery()["range"] == [0, 100]
    answer(review_as("first"), hours="valid")
    assert delivery()["score"] == 100


def test_pictures_that_moved_are_found_through_root(review_as, filed, tmp_path):
    (tmp_path / "shots").rename(tmp_path / "moved")
    with pytest.raises(UsageError, match="--root"):
        review_as("first")
    answer(review_as("first", tmp_path / "moved"), menu="ok")
    assert filed() == {"menu": "golden/ok"}


def test_a_picture_that_was_replaced_is_never_filed_under_the_old_verdict(review_as, filed, tmp_path):
    shutil.copy(tmp_path / "shots" / "menu.png", tmp_path / "shots" / "dialog.png")
    with pytest.raises(UsageError, match="no longer the one that was judged"):
        answer(review_as("first"), dialog="blocked")
    assert filed() == {}


def test_damaged_answers_are_refused_and_left_as_they_are(review_as, tmp_path):
    answer(review_as("first"), menu="ok")
    (file,) = tmp_path.glob("sets/answers/*")
    file.write_text("<<<<<<< HEAD", encoding="utf-8")
    with pytest.raises(UsageError, match="not valid JSON"):
        review_as("first")
    assert file.read_text(encoding="utf-8") == "<<<<<<< HEAD"


def test_answers_of_the_first_format_open_whole(repo, tmp_path):
    fixture = repo / "tests" / "formats" / "review-answers-1.json"
    (tmp_path / "answers").mkdir()
    shutil.copy(fixture, tmp_path / "answers")
    for read, written in zip(load_answers(tmp_path), json.loads(fixture.read_bytes())["answers"], strict=True):
        assert written.items() <= asdict(read).items()
