"""Gives each of a run's shots its verdict."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from fluency.metrics.delivery import delivery_id
from fluency.metrics.interaction import owed_shots
from fluency.values.judged import JudgedShot, JudgedTurn
from fluency.values.options import Options
from fluency.values.run import Run

Progress = Callable[[int, int], None]
"""It is called with the number done and the total."""


@dataclass(frozen=True)
class Judging:
    """How to judge, and how to share out and show the work."""

    options: Options = field(default_factory=Options)
    workers: int | None = None
    progress: Progress | None = None


def judge_run(run: Run, judging: Judging, *, reviewed_ids: Collection[str] = ()) -> list[JudgedTurn]:
    """`reviewed_ids` are the items that people have judged."""
    # This is imported here, so that commands which judge no picture start without OpenCV and the model.
    from fluency.pipeline.batch import judge_shots

    turns = [
        (case, number, turn, owed_shots(turn, page_judged=delivery_id("page", case.id, number) in reviewed_ids))
        for case in run.cases
        for number, turn in enumerate(case.turns, 1)
    ]
    waiting = [(shot, turn) for _, _, turn, shots in turns for shot in shots]
    verdicts = iter(judge_shots(waiting, judging.options, workers=judging.workers, progress=judging.progress))
    return [
        JudgedTurn(case, number, turn, tuple(JudgedShot(shot, next(verdicts)) for shot in shots))
        for case, number, turn, shots in turns
    ]
