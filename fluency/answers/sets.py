"""The golden, mistakes and challenge sets, which follow from the answers, and the pictures put there by hand."""

import hashlib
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
from fluency.sources.pictures import SUFFIXES, is_picture, list_folders
from fluency.values.answers import NAMELESS, Answer
from fluency.values.causes import LABELS, Label
from fluency.values.frames import UnfitError

SETS = ("golden", "mistakes", "challenge")
PAGES = "pages"
"""Holds the pictures of page items, which have no label of `LABELS`."""
# So many digits of its SHA-256 end the name of each copy.
MARK_LENGTH = 12


class Place(NamedTuple):
    set: str
    label: Label


@dataclass(frozen=True)
class Contents:
    """What a folder holds at one moment."""

    folder: Path
    answers: Sequence[Answer]
    """The reviewers', oldest first."""
    on_picture: Mapping[str, Sequence[Answer]]
    """By SHA-256. A picture that was put here by hand counts as an answer."""
    copies: Mapping[str, Sequence[Path]]
    """By SHA-256: the files that a review wrote into the sets, and may move."""
    pages: Mapping[str, Path]
    by_hand: Mapping[Path, Answer]
    unlabelled: Sequence[Path]

    def place(self, sha256: str) -> Place | None:
        """Where the review's copy belongs. It needs none where one was put by hand under the same label."""
        return _place(self.on_picture.get(sha256, ()))

    def labelled(self) -> Iterator[tuple[Path, Label, Path]]:
        """Each picture once: its file, its label, and the folder that it belongs in."""
        for path in self.by_hand:
            if label := label_of(path.relative_to(self.folder)):
                yield path, label, path.parent
        for sha256, paths in self.copies.items():
            if place := self.place(sha256):
                yield _keeper(paths, place), place.label, self.folder.joinpath(*place)

    def sizes(self) -> dict[str, int]:
        names = [home.relative_to(self.folder).parts[0] for _, _, home in self.labelled()]
        return {name: names.count(name) for name in SETS}


def label_of(file: Path) -> Label | None:
    """Its outermost folder with a label's name."""
    return next((label for part in file.parts[:-1] for label in LABELS if part.strip().lower() == label), None)


def pictures_under(folder: Path) -> list[Path]:
    folders, unreadable = list_folders([folder] if folder.is_dir() else [])
    for path, error in unreadable.items():
        raise UsageError(common.UNREADABLE(path=path, error=error.strerror))
    return [parent / name for parent, names in folders.items() for name in sorted(filter(is_picture, names))]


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
    """The pictures whose copies are not exactly where the answers put them."""

    def wanted(sha256: str) -> list[Path]:
        return [contents.folder.joinpath(*place)] if (place := contents.place(sha256)) else []

    every = {*contents.on_picture, *contents.copies}
    return sorted(each for each in every if [path.parent for path in contents.copies.get(each, ())] != wanted(each))


def file_picture(contents: Contents, sha256: str, original: bytes | None) -> None:
    """Leave one copy in the picture's place, or none if it has none. Without `original`, a copy is moved."""
    copies, place = contents.copies.get(sha256, ()), contents.place(sha256)
    target = None
    try:
        if place and copies:
            keeper = _keeper(copies, place)
            target = contents.folder.joinpath(*place, keeper.name)
            if keeper != target:
                write_atomic(target, keeper.read_bytes())
        elif place and original:
            write_atomic(contents.folder.joinpath(*place, _copy_name(contents, sha256)), original)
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


def _place(answers: Iterable[Answer]) -> Place | None:
    agreed = majority(answer for answer in answers if answer.about_verdict)
    label = next((label for label in LABELS if agreed and agreed.label == label), None)
    if not agreed or not label or any(answer.reviewer == NAMELESS for answer in agreed.answers):
        return None
    if any(answer.corrects for answer in agreed.answers):
        return Place("mistakes", label)
    return Place("challenge" if agreed.dissent or any(answer.hard for answer in agreed.answers) else "golden", label)


def _is_our_copy(path: Path, where: tuple[str, ...], said: Sequence[Answer]) -> bool:
    """Whether some of these answers would have put it there. A copy that a person moved or edited is theirs."""
    if where == _place(said):
        return True
    alone = [place for answer in said if (place := _place([answer]))]
    contested = [("challenge", place.label) for place in alone if len({answer.reviewer for answer in said}) > 1]
    return where in (*alone, *contested) and _sha256(path) == said[0].sha256


def _keeper(copies: Sequence[Path], place: Place) -> Path:
    return next((path for path in copies if path.parts[-3:-1] == place), copies[0])


def _copy_name(contents: Contents, sha256: str) -> str:
    latest = contents.on_picture[sha256][-1]
    name = latest.screenshot or latest.item
    suffix = PurePosixPath(name).suffix
    kind = suffix.lower() if suffix.lower() in SUFFIXES else ".png"
    return f"{file_stem(name.removesuffix(suffix))}-{sha256[:MARK_LENGTH]}{kind}"


def _by_hand(path: Path, name: str, label: Label) -> Answer:
    return Answer(key=name, item=name, indicator="fluency", reviewer=NAMELESS, at="", label=label, sha256=_sha256(path))


def _sha256(path: Path) -> str | None:
    """None if it cannot be read."""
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
