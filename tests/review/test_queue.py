from dataclasses import replace

from fluency.review.queue import build_queue
from fluency.values.items import Overruled, ReplyFacts
from tests.report.making import reply, report_of, shot, shots


def test_failures_doubt_and_pending_items_come_before_a_sample_of_passes():
    items = [*shots(5, 1, 1), shot("unsure", doubtful=True), reply("open", "pending"), reply("empty", "failed")]
    queue = build_queue(report_of(items), sample=2, seed=0).questions
    assert [question.why for question in queue] == ["failure", "doubtful", "pending", "sample", "sample"]
    assert [question.item.case for question in queue[:3]] == ["failed-0", "unsure", "open"]


def test_the_sample_depends_on_the_seed_alone():
    def drawn(items, seed):
        return [question.item.case for question in build_queue(report_of(items), sample=5, seed=seed).questions]

    passes = shots(50)
    assert drawn(passes, 1) == drawn(passes[::-1], 1) != drawn(passes, 2)


def test_a_follow_up_is_judged_with_the_turns_before_it():
    first, second = reply("a", "passed"), replace(reply("a", "pending"), id="text:a:2", turn=2)
    (question,) = build_queue(report_of([first, second]), sample=5, seed=0).questions
    assert (question.item, question.earlier) == (second, (first,))


def test_a_new_picture_is_a_new_question():
    first, second = (build_queue(report_of([shot("a", sha256=mark)]), sample=1, seed=0).questions[0] for mark in "12")
    assert first.key != second.key


def test_the_passes_that_were_not_drawn_are_counted():
    assert build_queue(report_of([*shots(7, 2), shot("unsure", doubtful=True)]), sample=3, seed=0).unsampled == 4


def test_pages_that_show_nothing_of_the_reply_are_the_first_to_be_judged():
    facts = {"some": ReplyFacts(shown=("拿铁",), missing=("18",)), "none": ReplyFacts(shown=(), missing=("拿铁",))}
    items = [reply(name, "pending", "page", reply_facts=facts.get(name)) for name in ("unread", "some", "none")]
    queue = build_queue(report_of(items), sample=0, seed=0).questions
    assert [question.item.case for question in queue] == ["none", "unread", "some"]


def test_a_wrong_page_is_asked_about_once_unless_no_page_was_opened():
    wall, dead = (reply(cause, "failed", "page", cause=cause, screenshot="a.png") for cause in ("wall", "dead-card"))
    for items in (shots(1), [*shots(1), wall, dead]):
        queue = build_queue(report_of(items, wrong_pages=[wall, dead]), sample=0, seed=0).questions
        assert [(each.item.case, each.why, each.checker) for each in queue] == [("wall", "wrong-page", "invalid")]


def test_an_overruled_item_proposes_the_persons_answer_and_remembers_the_checkers():
    item = shot("a", overruled=Overruled(verdict="blocked", by="person", person="first"))
    (question,) = build_queue(report_of([item]), sample=0, seed=0).questions
    assert (question.why, question.proposal, question.checker) == ("decided", "ok", "blocked")


def test_the_checker_has_no_verdict_on_an_undecided_page_that_a_person_settled():
    item = shot("a", overruled=Overruled(verdict="blocked", cause="undecided", by="person", person="first"))
    (question,) = build_queue(report_of([item]), sample=0, seed=0).questions
    assert (question.why, question.proposal, question.checker) == ("decided", "ok", None)


def test_an_undecided_page_comes_first_and_proposes_nothing():
    items = [*shots(1, 1), shot("unsure", "excluded", cause="undecided")]
    first, *_ = build_queue(report_of(items), sample=5, seed=0).questions
    assert (first.item.case, first.why, first.proposal, first.checker) == ("unsure", "undecided", None, None)
