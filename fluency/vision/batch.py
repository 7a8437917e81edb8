"""Files to verdicts, on every core that the process may use."""

import hashlib
import stat
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import cv2

from fluency.values.verdict import Unreadable, Verdict
from fluency.vision.classifier import CLOSE, Classifier
from fluency.vision.damage import MAX_MEGABYTES, UnfitError
from fluency.vision.decoding import decode
from fluency.vision.judging import judge_screen

_classifier = cache(Classifier)


def judge_files(
    paths: Sequence[Path], *, workers: int | None = None, progress: Callable[[int, int], None] | None = None
) -> list[Verdict | Unreadable]:
    """In the order of `paths`. Threads suffice, since the decoders and the classifier release the GIL."""
    results: list[Verdict | Unreadable] = []
    # Loaded before the threads start, or each would load its own.
    _classifier()
    opencv_threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    # Unlike `os.cpu_count`, OpenCV's count heeds affinity and a container's CPU quota.
    pool = ThreadPoolExecutor(workers or cv2.getNumberOfCPUs())
    try:
        for result in pool.map(_judge_file, paths):
            results.append(result)
            if progress:
                progress(len(results), len(paths))
    finally:
        pool.shutdown(cancel_futures=True)
        cv2.setNumThreads(opencv_threads)
    return results


def judge_bytes(data: bytes) -> Verdict | Unreadable:
    sha256 = hashlib.sha256(data).hexdigest()
    try:
        return judge_screen(decode(data, CLOSE), _classifier(), sha256)
    except UnfitError as unfit:
        return unfit.result(sha256)


def _judge_file(path: Path) -> Verdict | Unreadable:
    try:
        facts = path.stat()
        # Reading a pipe or a device would never end.
        if not stat.S_ISREG(facts.st_mode):
            return UnfitError("not-an-image").result()
        if facts.st_size > MAX_MEGABYTES * 2**20:
            return UnfitError("too-many-bytes", limit=MAX_MEGABYTES).result()
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return UnfitError("missing-file").result()
    except OSError as error:
        return UnfitError("unreadable-file", error=error.strerror).result()
    return judge_bytes(data)
