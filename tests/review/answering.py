"""Short ways to answer, and to see what was stored."""

from fluency.answers.store import load_answers
from fluency.review.session import Choice


def answer(review, note=None, **labels):
    """By the case's name, or as `text_CASE` and `page_CASE`."""
    keys = {question.item.case: key for key, question in review.questions.items()}
    keys |= {f"{each.item.indicator}_{each.item.case}": key for key, each in review.questions.items()}
    for case, label in labels.items():
        review.answer(keys[case], Choice(label, note=note))


def said(review):
    """The reviewer's stored labels, by the case's name."""
    return {a.item.split(":")[1]: a.label for a in load_answers(review.sets) if a.reviewer == review.reviewer}
