"""A run is judged, and each of its text and page items is joined with what people have said of it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from fluency.answers.store import by_key, load_copy
from fluency.answers.votes import majority
from fluency.errors import UsageError
from fluency.gate.outcomes import item_name
from fluency.messages import Message, Text
from fluency.metrics.delivery import Delivery, deliveries
from fluency.pipeline.verdicts import Judging, judge_run
from fluency.values.answers import Answer, answer_key, judgement
from fluency.values.judged import JudgedTurn
from fluency.values.options import Options
from fluency.values.run import Run

OWN_LABEL = Text(
    "{path} is both a picture to check and a label in the sets, so its folder's name would decide its verdict. "
    "Keep the sets apart from what you check. To measure against labels, use fluency eval.",
    "{path} 既是待检测的图片，又是标注集中的标注，其判定会由所在文件夹的名称决定。"
    "请把标注集与待检测的内容分开存放。若要对照标注测量准确度，请使用 fluency eval。",
)
SPLIT = Text(
    "Reviewers are evenly split on {item}, so their answers do not count.",
    "复核人对 {item} 的意见各半，其结果暂不计入。",
)


class Reviewed(NamedTuple):
    turns: list[JudgedTurn]
    judgements: Mapping[str, Answer]
    """These are the majority's answers on text and page items, by `answer_key`."""
    warnings: list[Message]


def judge_with_people(run: Run, judging: Judging) -> Reviewed:
    """Answers on pictures reach the resolver through `judging`, as findings."""
    sets = judging.options.sets
    _refuse_own_labels(run, sets.by_hand)
    in_run = {answer.item for answer in load_copy(run.root)}
    turns = judge_run(run, judging, reviewed_ids=in_run)
    answered = in_run | {answer.item for answer in sets.answers}
    asked = [each for each in deliveries(turns, None, {}) if each.item.id in answered] if answered else []
    said = by_key(load_copy(run.root, [each.item for each in asked]), sets.answers)
    judgements, warnings = {}, list(sets.warnings)
    for each in asked:
        key = answer_key(each.item)
        answers = said.get(key) or _on_earlier_captures(each, judging.options)
        # To confirm a wrong page says nothing of that page once it is mended.
        agreed = majority(answer for answer in answers if each.wrong_page or answer.valid or not answer.wrong_page)
        if agreed and agreed.label:
            judgements[key] = judgement(agreed.label == "valid", agreed.note, agreed.names)
        elif agreed:
            warnings.append(SPLIT(item=item_name(each.item)))
    return Reviewed(turns, judgements, warnings)


def _refuse_own_labels(run: Run, labelled: frozenset[Path]) -> None:
    """Otherwise any page would pass for lying in a folder named ok."""
    frames = (shot.frame for case in run.cases for turn in case.turns for shot in turn.shots)
    for frame in frames if labelled else ():
        if frame and frame.path and frame.path.resolve() in labelled:
            raise UsageError(OWN_LABEL(path=frame.path))


def _on_earlier_captures(each: Delivery, options: Options) -> list[Answer]:
    """These never clear a wrong page, which is the resolver's to decide."""
    from fluency.answers.matching import on_earlier_captures
    from fluency.vision.observation import Observation

    if each.shot is None or each.wrong_page or each.item.size is None or each.item.moment_ms is not None:
        return []
    return on_earlier_captures(Observation(each.shot.shot, each.turn.turn, options), each.item)
