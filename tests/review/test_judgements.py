"""Answers on replies and pages, from a review to the next score."""

import json
import shutil
from random import Random

import pytest
from PIL import Image

import fluency
from fluency.report.writing import write_report
from fluency.review.summary import summary_of
from tests.answers.recapturing import new_clock
from tests.review.answering import answer


@pytest.fixture
def score(review_as, tmp_path):
    """Score a run of one turn, which is made if it is new, write its report to out/, and give its delivery items."""

    def run(name="run", sets=None, reply="九点", **turn):
        turn = {"query": "几点开门", "reply": reply, "knowledge_only": not turn, **turn}
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "run.json").write_text(json.dumps({"cases": [{"id": "hours", "turns": [turn]}]}))
        report = fluency.score(tmp_path / name, sets=sets and tmp_path / sets)
        write_report(report, tmp_path / "out")
        return {item.indicator: item for item in report.items}

    return run


def test_the_next_score_counts_an_answer_and_the_next_review_can_change_it(score, review_as):
    assert score()["text"].status == "pending"
    answer(review_as("first"), hours="valid")
    assert score()["text"].status == "passed"
    answer(review_as("first"), hours="invalid", note="答非所问")
    item = score()["text"]
    assert (item.status, item.reason, item.judged_by) == ("failed", "答非所问", "first")


@pytest.mark.parametrize("sets", [None, "sets"])
def test_the_majority_decides_and_a_tie_decides_nothing(score, review_as, sets):
    score()
    first, second, third = map(review_as, ("first", "second", "third"))
    answer(first, hours="invalid")
    answer(third, hours="valid")
    assert score(sets=sets)["text"].status == "pending"
    answer(second, hours="invalid")
    answer(third, hours="valid")
    item = score(sets=sets)["text"]
    assert (item.status, item.judged_by) == ("failed", "first, second")


def test_answers_count_in_a_new_run_with_the_same_replies(score, review_as):
    score()
    answer(review_as("first"), hours="valid")
    assert score("second", "sets")["text"].status == "passed"
    assert score("second", "sets", reply="十点")["text"].status == "pending"
    assert score("third")["text"].status == "pending"
    assert summary_of(review_as("first")).answered == 1
    assert score("third")["text"].status == "passed"


def test_judgements_that_stand_alone_are_votes_and_are_kept(score, review_as, tmp_path):
    score()
    for name in ("first", "second"):
        answer(review_as(name, sets="lost"), hours="invalid")
    shutil.rmtree(tmp_path / "lost")
    answer(review_as("third"), hours="valid")
    assert score(sets="sets")["text"].status == "failed"
    assert len(json.loads((tmp_path / "run/judgements.json").read_bytes())["answers"]) == 3


def test_an_answer_on_a_page_holds_for_a_later_capture_and_not_for_another_page(score, review_as, screens, tmp_path):
    def page_item(image):
        image.save(tmp_path / "shots/page.png")
        return score("shots", "sets", card={"path": "/pages/menu"}, shots=[{"file": "page.png"}])["page"]

    (tmp_path / "sets").mkdir()
    menu, orders = (Image.open(screens / f"ok/{name}.png").convert("RGB") for name in ("menu", "orders"))
    assert page_item(menu).status == "pending"
    answer(review_as("first"), page_hours="valid")
    assert page_item(new_clock(menu, Random(1))).status == "passed"
    assert page_item(orders).status == "pending"


def test_a_judgement_of_a_replayed_turn_holds_while_the_result_and_the_words_do(score, review_as, screens, tmp_path):
    def statuses(picture, result="九点", words="营业时间"):
        shutil.copy(screens / f"ok/{picture}.png", tmp_path / "shots/page.png")
        shot = {"file": "page.png", "evidence": {"text": [{"text": words, "region": [40, 300, 300, 40]}]}}
        calls = [{"api": "getHours", "result": {"content": result}}]
        items = score("shots", calls=calls, card={"path": "/pages/hours"}, shots=[shot])
        return items["text"].status, items["page"].status

    statuses("menu")
    answer(review_as("first"), text_hours="valid", page_hours="invalid")
    assert statuses("orders") == ("passed", "failed")
    assert statuses("menu", result="十点") == statuses("menu", words="门店地址") == ("pending", "pending")
