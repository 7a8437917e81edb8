from dataclasses import replace

from fluency.review.queue import build_queue
from tests.report.making import reply, report_of, shot, shots


def test_failures_doubt_and_pending_items_come_before_a_sample_of_passes():
    items = [*shots(5, 1, 1), shot("unsure", doubtful=True), reply("open", "pending"), reply("empty", "failed")]
    queue = build_queue(report_of(items), sample=2, seed=0)
    assert [question.why for question in queue] == ["failure", "doubtful", "pending", "sample", "sample"]
    assert [question.item.case for question in queue[:3]] == ["failed-0", "unsure", "open"]


def test_the_sample_depends_on_the_seed_alone():
    def drawn(items, seed):
        return [question.item.case for question in build_queue(report_of(items), sample=5, seed=seed)]

    passes = shots(50)
    assert drawn(passes, 1) == drawn(passes[::-1], 1) != drawn(passes, 2)


def test_a_follow_up_is_judged_with_the_turns_before_it():
    first, second = reply("a", "passed"), replace(reply("a", "pending"), id="text:a:2", turn=2)
    (question,) = build_queue(report_of([first, second]), sample=5, seed=0)
    assert (question.item, question.earlier) == (second, (first,))


def test_a_new_picture_is_a_new_question():
    first, second = (build_queue(report_of([shot("a", sha256=mark)]), sample=1, seed=0)[0] for mark in "12")
    assert first.key != second.key
