"""A folder of answers and labelled pictures is made ready for a check."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from fluency.answers.sets import Contents, read_contents
from fluency.answers.sketches import is_sketch, sketch_of_file
from fluency.messages import Message, Text
from fluency.sources.frames import frame_at
from fluency.values.answers import Sets, StoredPicture
from fluency.values.frames import UnfitError

UNREADABLE = Text("The label of {path} does not count. {reason}", "{path} 的标注未生效。{reason}")
UNLABELLED = Text(
    "Pictures in {path} that lie outside ok/, blocked/, blank/ and black/ do not count: {count}.",
    "{path} 中有 {count} 张图片不在 ok/、blocked/、blank/ 或 black/ 中，未生效。",
)


def load_sets(folder: Path) -> Sets:
    """This writes nothing. Only the pictures whose answers hold no sketch are opened."""
    contents = read_contents(folder)
    files = [
        *((answer.sha256 or "", path) for path, answer in contents.by_hand.items()),
        *((sha256, paths[0]) for sha256, paths in contents.copies.items()),
        *contents.pages.items(),
    ]
    with ThreadPoolExecutor(cv2.getNumberOfCPUs()) as pool:
        found = list(pool.map(lambda file: _stored(contents, *file), files))
    warnings = [each for each in found if isinstance(each, Message)]
    if contents.unlabelled:
        warnings.append(UNLABELLED(path=folder, count=len(contents.unlabelled)))
    return Sets(
        folder=folder,
        answers=tuple(contents.answers),
        on_picture={sha256: tuple(answers) for sha256, answers in contents.on_picture.items()},
        pictures=tuple({each.sha256: each for each in found if isinstance(each, StoredPicture)}.values()),
        by_hand=frozenset(path.resolve() for path in contents.by_hand),
        warnings=tuple(warnings),
    )


def _stored(contents: Contents, sha256: str, path: Path) -> StoredPicture | Message:
    """Give the picture, or the reason why it cannot be used."""
    frame = frame_at(path.parent, path.name)
    sketches = (answer.sketch for answer in contents.on_picture.get(sha256, ()) if answer.sketch)
    try:
        return StoredPicture(sha256, next(filter(is_sketch, sketches), None) or sketch_of_file(frame.read()), frame)
    except UnfitError as unfit:
        return UNREADABLE(path=path, reason=unfit.finding.reason)
