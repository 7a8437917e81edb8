"""Judges many shots, on every core that the process may use."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2

from fluency.checks import judge
from fluency.recordings.judging import judge_recording, plays
from fluency.values.frames import Frame
from fluency.values.options import Options
from fluency.values.run import Shot, Turn
from fluency.values.verdict import Verdict
from fluency.vision.classifier import shipped_classifier
from fluency.vision.observation import Observation


def judge_frame(frame: Frame, options: Options | None = None) -> Verdict:
    """Judge a picture or a recording by itself, with no turn and no evidence."""
    return _judge_alike([(Shot(frame.name, frame=frame), Turn())], options or Options())[0]


def judge_shots(
    shots: Sequence[tuple[Shot, Turn]],
    options: Options,
    *,
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Verdict]:
    """The verdicts come in the order of `shots`. Threads suffice, since the decoders and the models release the GIL."""
    by_frame: dict[Frame | None, list[int]] = defaultdict(list)
    for index, (shot, _) in enumerate(shots):
        by_frame[shot.frame].append(index)

    def judge_alike(indexes: list[int]) -> dict[int, Verdict]:
        return dict(zip(indexes, _judge_alike([shots[index] for index in indexes], options), strict=True))

    verdicts: dict[int, Verdict] = {}
    # The model is loaded before the threads start, or each would load its own.
    shipped_classifier()
    opencv_threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    # Unlike `os.cpu_count`, OpenCV's count heeds affinity and a container's CPU quota.
    pool = ThreadPoolExecutor(workers or cv2.getNumberOfCPUs())
    try:
        for some in pool.map(judge_alike, by_frame.values()):
            verdicts |= some
            if progress:
                progress(len(verdicts), len(shots))
    finally:
        pool.shutdown(cancel_futures=True)
        cv2.setNumThreads(opencv_threads)
    return [verdicts[index] for index in range(len(shots))]


def _judge_alike(shots: Sequence[tuple[Shot, Turn]], options: Options) -> list[Verdict]:
    """The shots all have the same frame, which is looked at only once."""
    seen = Observation(*shots[0], options)
    if plays(seen):
        return judge_recording(seen, shots)
    return [judge(seen.again(shot, turn)) for shot, turn in shots]
