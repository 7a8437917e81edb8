"""The golden, mistakes and challenge sets follow from the answers. People may also put pictures there by hand."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fluency.answers.store import file_stem, load_answers
from fluency.answers.votes import majority
from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.messages import common
from fluency.sources.frames import frame_at
from fluency.sources.pictures import SUFFIXES, is_picture
from fluency.values.answers import NAMELESS, Answer
from fluency.values.causes import LABELS, Label
from fluency.values.frames import UnfitError

SETS = ("golden", "mistakes", "challenge")
PAGES = "pages"
"""This folder holds the pictures of page items, which have no label of `LABELS`."""
# So many digits of its SHA-256 end the name of each copy.
MARK_LENGTH = 12


class Shelf(NamedTuple):
    """A picture's copy lies in the folder `set/label`."""

    set: str
    label: Label


@dataclass(frozen=True)
class Contents:
    """This is what a folder holds at one moment."""

    folder: Path
    answers: Sequence[Answer]
    """The oldest comes first."""
    on_picture: Mapping[str, Sequence[Answer]]
    """The key is a SHA-256. A picture that was put here by hand counts as an answer."""
    copies: Mapping[str, Sequence[Path]]
    """A review wrote these files into the sets, and may move them."""
    pages: Mapping[str, Path]
    by_hand: Mapping[Path, Answer]
    unlabelled: Sequence[Path]

    def shelf(self, sha256: str) -> Shelf | None:
        """Say where the review's copy belongs. It needs none where one was put by hand under the same label."""
        return _shelf(self.on_picture.get(sha256, ()))

    def labelled(self) -> Iterator[tuple[Path, Label, Path]]:
        """Give each picture once, with its file, its label, and the folder that it belongs in."""
        for path in self.by_hand:
            if label := label_of(path.relative_to(self.folder)):
                yield path, label, path.parent
        for sha256, paths in self.copies.items():
            if shelf := self.shelf(sha256):
                yield _keeper(paths, shelf), shelf.label, self.folder.joinpath(*shelf)

    def sizes(self) -> dict[str, int]:
        names = [home.relative_to(self.folder).parts[0] for _, _, home in self.labelled()]
        return {name: names.count(name) for name in SETS}


def label_of(file: Path) -> Label | None:
    """The outermost folder that has a label's name gives the label."""
    return next((label for part in file.parts[:-1] for label in LABELS if part.strip().lower() == label), None)


def pictures_under(folder: Path) -> list[Path]:
    """A folder that cannot be listed is an error, since its labels would be lost in silence."""

    def refuse(error: OSError) -> None:
        raise UsageError(common.UNREADABLE(path=error.filename, error=error.strerror))

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True) if folder.is_dir() else ():
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if is_picture(name) and not name.startswith(".")]
    return sorted(found)


def read_contents(folder: Path, replaced: Iterable[Answer] = ()) -> Contents:
    """`replaced` are answers that have just left the store, whose copies are still to be moved."""
    answers = load_answers(folder)
    by_mark = _grouped([*replaced, *answers], MARK_LENGTH)
    copies, pages, by_hand, unlabelled = defaultdict(list), {}, {}, []
    for path in pictures_under(folder):
        inside = path.relative_to(folder)
        said = by_mark.get(path.stem.rpartition("-")[2], [])
        sha256 = said[0].sha256 if said else None
        if sha256 and inside.parts[:-1] == (PAGES,):
            pages[sha256] = path
        elif sha256 and _is_our_copy(path, inside.parts[:-1], said):
            copies[sha256].append(path)
        elif label := label_of(inside):
            by_hand[path] = _by_hand(path, inside.as_posix(), label)
        else:
            unlabelled.append(path)
    return Contents(folder, answers, _grouped([*by_hand.values(), *answers]), copies, pages, by_hand, unlabelled)


def misplaced(contents: Contents) -> list[str]:
    """List the pictures whose copies are not exactly where the answers put them."""

    def wanted(sha256: str) -> list[Path]:
        return [contents.folder.joinpath(*shelf)] if (shelf := contents.shelf(sha256)) else []

    every = {*contents.on_picture, *contents.copies}
    return sorted(each for each in every if [path.parent for path in contents.copies.get(each, ())] != wanted(each))


def file_picture(contents: Contents, sha256: str, original: bytes | None) -> None:
    """Leave one copy in the picture's place, or none if it has none. Without `original`, a copy is moved."""
    copies, shelf = contents.copies.get(sha256, ()), contents.shelf(sha256)
    target = None
    try:
        if shelf and copies:
            keeper = _keeper(copies, shelf)
            target = contents.folder.joinpath(*shelf, keeper.name)
            if keeper != target:
                write_atomic(target, keeper.read_bytes())
        elif shelf and original:
            write_atomic(contents.folder.joinpath(*shelf, _copy_name(contents, sha256)), original)
        for copy in copies:
            if copy != target:
                copy.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(common.UNWRITABLE(path=error.filename, error=error.strerror)) from None


def file_page(contents: Contents, sha256: str, original: bytes) -> None:
    if sha256 not in contents.pages:
        write_atomic(contents.folder / PAGES / _copy_name(contents, sha256), original)


def _grouped(answers: Iterable[Answer], digits: int | None = None) -> dict[str, list[Answer]]:
    groups = defaultdict(list)
    for answer in answers:
        if answer.sha256:
            groups[answer.sha256[:digits]].append(answer)
    return dict(groups)


def _shelf(answers: Iterable[Answer]) -> Shelf | None:
    agreed = majority(answer for answer in answers if answer.about_verdict)
    label = next((label for label in LABELS if agreed and agreed.label == label), None)
    if not agreed or not label or any(answer.reviewer == NAMELESS for answer in agreed.answers):
        return None
    if any(answer.corrects for answer in agreed.answers):
        return Shelf("mistakes", label)
    return Shelf("challenge" if agreed.dissent or any(answer.hard for answer in agreed.answers) else "golden", label)


def _is_our_copy(path: Path, where: tuple[str, ...], said: Sequence[Answer]) -> bool:
    """Tell whether some of these answers would have put it there. A copy that a person moved or edited is theirs."""
    if where == _shelf(said):
        return True
    alone = [shelf for answer in said if (shelf := _shelf([answer]))]
    contested = [("challenge", shelf.label) for shelf in alone if len({answer.reviewer for answer in said}) > 1]
    return where in (*alone, *contested) and _sha256(path) == said[0].sha256


def _keeper(copies: Sequence[Path], shelf: Shelf) -> Path:
    return next((path for path in copies if path.parts[-3:-1] == shelf), copies[0])


def _copy_name(contents: Contents, sha256: str) -> str:
    latest = contents.on_picture[sha256][-1]
    name = latest.screenshot or latest.item
    suffix = PurePosixPath(name).suffix
    kind = suffix.lower() if suffix.lower() in SUFFIXES else ".png"
    return f"{file_stem(name.removesuffix(suffix))}-{sha256[:MARK_LENGTH]}{kind}"


def _by_hand(path: Path, name: str, label: Label) -> Answer:
    return Answer(key=name, item=name, indicator="fluency", label=label, sha256=_sha256(path))


def _sha256(path: Path) -> str | None:
    """Give None for a file that cannot be read."""
    try:
        facts = path.stat()
        return _hashed(path.absolute(), facts.st_mtime_ns, facts.st_size)
    except (OSError, UnfitError):
        return None


@lru_cache(maxsize=100_000)
def _hashed(path: Path, modified: int, size: int) -> str | None:
    """A review looks at the folder on every request, so a file is read again only once it has changed."""
    data = frame_at(path.parent, path.name).read()
    return hashlib.sha256(data).hexdigest() if isinstance(data, bytes) else None
