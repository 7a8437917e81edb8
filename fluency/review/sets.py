"""The golden, mistakes and challenge sets: SET/LABEL/picture, as `fluency eval` reads them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.messages import common
from fluency.review.answers import Answer, file_stem
from fluency.sources.pictures import SUFFIXES
from fluency.values.causes import LABELS

SETS = ("golden", "mistakes", "challenge")


def place(answers: Sequence[Answer]) -> tuple[str, str] | None:
    """The set and label for one picture's answers, oldest first. Without a majority it has no label."""
    latest = list({answer.reviewer: answer for answer in answers}.values())
    votes = Counter(answer.label for answer in latest).most_common()
    if not votes or (len(votes) > 1 and votes[0][1] == votes[1][1]) or votes[0][0] not in LABELS:
        return None
    label = votes[0][0]
    if any(answer.label == label != answer.checker for answer in answers):
        return "mistakes", label
    return "challenge" if len(votes) > 1 or any(answer.hard for answer in latest) else "golden", label


def file_picture(sets: Path, name: str, data: bytes, sha256: str, where: tuple[str, str] | None) -> None:
    """Leave the picture in one place at most. Its name carries its hash, which finds the earlier copy."""
    original, mark = PurePosixPath(name), sha256[:12]
    suffix = original.suffix.lower() if original.suffix.lower() in SUFFIXES else ".png"
    target = sets.joinpath(*where, f"{file_stem(name.removesuffix(original.suffix))}-{mark}{suffix}") if where else None
    if target:
        write_atomic(target, data)
    for copy in [path for each in SETS for path in (sets / each).glob(f"*/*-{mark}.*") if path != target]:
        try:
            copy.unlink()
        except OSError as error:
            raise UsageError(common.UNWRITABLE(path=copy, error=error.strerror)) from None


def set_sizes(sets: Path) -> dict[str, int]:
    return {each: sum(path.suffix.lower() in SUFFIXES for path in (sets / each).glob("*/[!.]*")) for each in SETS}
