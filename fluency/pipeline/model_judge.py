"""Delivery items that no fact and no person has settled, to the judge."""

from collections.abc import Sequence
from contextlib import suppress

from fluency.messages import Lang, Text
from fluency.metrics.delivery import Delivery, judged
from fluency.metrics.delivery_causes import AWAITING
from fluency.metrics.items import ruled
from fluency.model_judge.client import NoAnswer
from fluency.model_judge.judge import Judge
from fluency.model_judge.relevance import Page, judge_turn
from fluency.pipeline.verdicts import Progress
from fluency.values.causes import Cause
from fluency.values.frames import UnfitError
from fluency.values.items import CheckItem

JUDGE_FAULT = Cause(
    "system",
    "not-evaluated",
    name=Text("No answer from the judge", "评判模型无结果"),
    reason=Text("The judge gave no answer: {fault}", "评判模型没有给出结果：{fault}"),
    advice=Text(
        "Run it again: answers so far are cached. Or judge the item in `fluency review`.",
        "请重新运行，已有结果会被缓存；也可以用 fluency review 人工评判。",
    ),
)

# This is wide enough for a model to read a phone's text.
PICTURE_WIDTH = 720


def with_model(judge: Judge, deliveries: Sequence[Delivery], lang: Lang, progress: Progress | None) -> list[CheckItem]:
    """`lang` is the language that the model is asked to answer in."""

    def ask(delivery: Delivery) -> CheckItem:
        item, page = delivery.item, None
        if item.indicator == "page":
            page = Page([line.text for line in item.text or ()], _picture(delivery) if judge.pictures else None)
            if not (page.lines or page.jpeg):
                return item
        answer = judge_turn(judge, delivery.turn.case.turns[: item.turn], lang, page)
        return ruled(item, JUDGE_FAULT(fault=answer.fault)) if isinstance(answer, NoAnswer) else judged(item, answer)

    waiting = [each for each in deliveries if each.item.cause == AWAITING.code]
    answered = {item.id: item for item in judge.each(ask, waiting, progress)}
    return [answered.get(each.item.id, each.item) for each in deliveries]


def _picture(delivery: Delivery) -> bytes | None:
    """Gives the screenshot or a recording's last frame, or None if it can no longer be read."""
    from fluency.recordings.pictures import previews_at
    from fluency.vision.preview import preview

    frame, moment = delivery.shot.shot.frame if delivery.shot else None, delivery.item.moment_ms
    with suppress(UnfitError, OSError):
        if frame and moment is None:
            return preview(frame.read(), PICTURE_WIDTH)
        if frame and frame.path and moment is not None:
            return previews_at(frame.path, [moment], PICTURE_WIDTH).get(moment)
    return None
