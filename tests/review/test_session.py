import json
import shutil
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from fluency.answers.store import load_copy
from fluency.errors import UsageError
from fluency.report.writing import write_report
from fluency.review.summary import summary_of
from tests.report.making import pictured, reply, report_of, shot
from tests.review.answering import answer, said


def test_pictures_are_filed_as_golden_mistakes_or_challenge(review_as, filed, tmp_path):
    review = review_as("first")
    answer(review, dialog="blocked", white="ok", dark="ok", menu="ok")
    assert filed() == {"dialog": "golden/blocked", "white": "mistakes/ok", "dark": "challenge/ok", "menu": "golden/ok"}
    assert next(tmp_path.glob("sets/mistakes/ok/*")).read_bytes() == (tmp_path / "shots" / "white.png").read_bytes()
    assert summary_of(review).faults == {"page": 1, "capture": 0, "checker": 1}


def test_a_fault_that_no_picture_shows_stays_out_of_the_golden_set(review_as, filed, tmp_path):
    root, unseen = tmp_path / "shots", {"evidence": {"pixels": {"verdict": "ok"}}}
    items = [shot("menu", "failed", cause="transparent-mask", **unseen), shot("dark", "failed", verdict=None, **unseen)]
    write_report(report_of(items, root=root), tmp_path / "out")
    review = review_as("first")
    answer(review, menu="blocked", dark="ok")
    assert filed() == {"menu": "challenge/blocked", "dark": "golden/ok"}
    assert summary_of(review).faults["page"] == 2


def test_a_changed_answer_moves_the_picture_and_a_withdrawn_one_removes_it(review_as, filed):
    review = review_as("first")
    answer(review, white="ok", menu="ok")
    answer(review, white="blank", menu=None)
    assert filed() == {"white": "golden/blank"}
    assert summary_of(review_as("first")).answered == 1


def test_reviewers_who_work_at_once_keep_their_own_answers_and_are_compared(review_as, filed):
    first, second = review_as("li"), review_as("Li")
    answer(first, dialog="blocked", white="blank", dark="ok", menu="ok")
    answer(second, dialog="blocked", white="ok", dark="ok", menu="ok")
    figures = {(a.reviewer, a.other): (a.agreed, a.items, a.kappa) for a in summary_of(second).agreement}
    assert figures == {("li", None): (4, 4, 1), ("Li", None): (3, 4, 5 / 9), ("Li", "li"): (3, 4, 5 / 9)}
    assert summary_of(first).agreement == summary_of(second).agreement
    assert "white" not in filed()
    answer(review_as("../third"), white="blank")
    assert filed()["white"] == "challenge/blank"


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


def test_reviewers_who_save_at_the_same_moment_lose_nothing(review_as, filed, tmp_path):
    replies = [reply(f"turn{number}", "pending") for number in range(7)]
    write_report(report_of([*review_as("first").report.items, *replies], root=tmp_path / "shots"), tmp_path / "out")

    def work(name, label):
        review = review_as(name)
        answer(review, dialog=label, **{item.case: "valid" for item in replies})
        return len(said(review))

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(work, ("first", "second"), ("ok", "blocked"))) == [8, 8]
    assert len(load_copy(tmp_path / "shots")) == 14
    assert filed() == {}


def test_sets_that_git_merged_hold_each_picture_once_and_no_disputed_one(review_as, filed, cli, tmp_path):
    def git(*args):
        who = ("-c", "user.name=tester", "-c", "user.email=tester@example.test")
        subprocess.run(["git", *who, *args], cwd=tmp_path / "sets", check=True, capture_output=True)

    (tmp_path / "sets").mkdir()
    git("init", "-b", "start")
    git("commit", "--allow-empty", "-m", "Start")
    for name, label in (("first", "blocked"), ("second", "ok")):
        git("checkout", "-b", name, "start")
        answer(review_as(name), dialog=label, menu="ok")
        git("add", "--all")
        git("commit", "-m", name)
    git("merge", "first", "--no-edit")
    assert len(list(tmp_path.glob("sets/*/*/dialog*"))) == 2
    assert json.loads(cli("eval", "sets", "--format", "json").stdout)["total"] == 1
    assert json.loads(cli("eval", "sets/mistakes", "--format", "json").stdout)["total"] == 0
    assert said(review_as("first")) == {"dialog": "blocked", "menu": "ok"}
    assert filed() == {"menu": "golden/ok"}


def test_pictures_put_in_a_set_by_hand_are_counted_and_never_deleted(review_as, screens, tmp_path):
    review = review_as("first")
    answer(review, menu="ok")
    (copy,) = tmp_path.glob("sets/golden/ok/*")
    (tmp_path / "sets/challenge/ok").mkdir(parents=True)
    by_hand = [shutil.copy(copy, tmp_path / "sets/challenge/ok"), shutil.copy(screens / "ok/paid.png", copy.parent)]
    answer(review, menu="blank")
    answer(review, menu=None)
    assert summary_of(review_as("second")).sets == {"golden": 1, "mistakes": 0, "challenge": 1}
    assert sorted(map(str, tmp_path.glob("sets/*/*/*"))) == sorted(map(str, by_hand))


def test_a_correction_stands_when_an_identical_picture_is_confirmed(review_as, filed, tmp_path):
    root = tmp_path / "shots"
    twins = [pictured(shot(case, "failed"), root / "dialog.png", root) for case in ("one", "other")]
    write_report(report_of(twins, root=root), tmp_path / "out")
    answer(review_as("first"), one="ok", other="blocked")
    assert filed() == {"dialog": "mistakes/ok"}


def test_a_mistake_stays_one_after_a_later_model_gets_it_right(review_as, filed, tmp_path):
    review = review_as("first")
    answer(review, dialog="ok")
    mended = replace(review.report.items[0], status="passed", verdict="ok", cause=None)
    write_report(report_of([mended], root=review.root), tmp_path / "out")
    answer(review_as("first"), dialog="ok")
    assert filed() == {"dialog": "mistakes/ok"}


def test_a_picture_inside_an_archive_is_shown_and_filed(review_as, cli, screens, tmp_path):
    with zipfile.ZipFile(tmp_path / "farm.zip", "w") as archive:
        archive.write(screens / "blocked/dialog.png", "shots/order.png")
    cli("check", "farm.zip", "--quick", "--out", "out")
    review = review_as("first")
    ((key, question),) = review.questions.items()
    assert review.picture(key).startswith(b"\xff\xd8")
    answer(review, **{question.item.case: "ok"})
    (copy,) = tmp_path.glob("sets/mistakes/ok/*")
    assert copy.read_bytes() == (screens / "blocked/dialog.png").read_bytes()
