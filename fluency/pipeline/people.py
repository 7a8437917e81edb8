"""A run's verdicts, with what people have said of its replies and pages."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fluency.answers.judgements import Opinions, judgement_from
from fluency.errors import UsageError
from fluency.gate.outcomes import item_name
from fluency.messages import Message, Text
from fluency.metrics.delivery import Delivery, deliveries
from fluency.pipeline.verdicts import Judging, judge_run
from fluency.sources.judgements import load_judgements
from fluency.sources.pictures import is_recording
from fluency.values.answers import Answer, answer_key
from fluency.values.frames import UnfitError
from fluency.values.judged import JudgedTurn
from fluency.values.judgements import Key, key_of
from fluency.values.options import Options
from fluency.values.run import Judgement, Run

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
    judgements: Mapping[Key, Judgement]
    """On text validity and page validity."""
    warnings: list[Message]


def judge_with_people(run: Run, judging: Judging) -> Reviewed:
    entries, sets = load_judgements(run.root), judging.options.sets
    if sets.by_hand:
        _refuse_own_labels(run, sets.by_hand)
    turns = judge_run(run, judging, reviewed_ids={entry.item for entry in entries})
    opinions = Opinions(sets.answers, entries)
    answered_pages = {answer.item for answer in sets.answers if answer.indicator == "page"}
    judgements, warnings = {}, list(sets.warnings)
    for each in deliveries(turns, None, {}) if entries or sets.answers else ():
        said = opinions.on(each.item)
        if not said and each.item.id in answered_pages:
            said = _on_earlier_captures(each, judging.options)
        if judgement := judgement_from(said, is_wrong_page=each.wrong_page):
            judgements[key_of(each.item)] = judgement
        elif len({answer.label for answer in said}) > 1:
            warnings.append(SPLIT(item=item_name(each.item)))
    return Reviewed(turns, judgements, warnings)


def _refuse_own_labels(run: Run, labelled: frozenset[Path]) -> None:
    """Otherwise any page would pass for lying in a folder named ok."""
    frames = (shot.frame for case in run.cases for turn in case.turns for shot in turn.shots)
    for frame in frames:
        if frame and frame.path and frame.path.resolve() in labelled:
            raise UsageError(OWN_LABEL(path=frame.path))


def _on_earlier_captures(each: Delivery, options: Options) -> list[Answer]:
    """With the same query and reply. They never clear a wrong page: the checks decide when an answer does."""
    from fluency.answers.matching import candidates, on_same_page
    from fluency.vision.observation import Observation

    def counts(answer: Answer) -> bool:
        return answer.key == answer_key(replace(each.item, sha256=answer.sha256))

    if each.shot and each.shot.verdict.evaluated and not each.wrong_page and not is_recording(each.shot.shot.file):
        seen = Observation(each.shot.shot, each.turn.turn, options)
        with suppress(UnfitError):
            return on_same_page(seen, candidates(seen, counts))
    return []
