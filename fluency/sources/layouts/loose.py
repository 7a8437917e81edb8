"""Any picture or recording that is left is a case of its own, named by its path without the extension."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from fluency.messages import Text
from fluency.sources.claims import Claim, Execution
from fluency.sources.listing import Listing, some
from fluency.sources.pictures import SUFFIXES, is_picture, is_shot
from fluency.sources.unpack import STANDARD_INPUT
from fluency.values.names import TIME
from fluency.values.run import Case, Shot, Turn

NAMED_BY_TIME = Text(
    "Files named by the time cannot match a baseline or a waiver, since the next run's have other names: {names}. "
    "Name each after its page.",
    "以时间命名的文件在下次运行时名称会变，无法与基线或豁免对应：{names}。请按页面为文件命名。",
)


def loose(listing: Listing) -> Iterator[Claim]:
    """A file that the user named is judged whatever it is called."""
    files = [file for file in listing.matching(".*") if is_shot(file.name) or file in listing.named]
    yield from loose_cases(listing, files)
    if timed := [listing.name(file) for file in files if TIME.search(_name(listing, file))]:
        yield NAMED_BY_TIME(names=some(timed))


def loose_cases(listing: Listing, files: Iterable[Path]) -> Iterator[Execution]:
    cases: dict[str, list[Path]] = defaultdict(list)
    for file in files:
        cases[_name(listing, file).removesuffix(file.suffix)].append(file)
    for case, namesakes in sorted(cases.items()):
        first, *others = sorted(namesakes, key=_rank)
        shots = [Shot(listing.name(first)), *(Shot(listing.name(each), key=_name(listing, each)) for each in others)]
        yield Execution(Case(case, tuple(Turn(shots=(shot,)) for shot in shots)), started=math.inf)


def _name(listing: Listing, file: Path) -> str:
    return "stdin" if file.name == STANDARD_INPUT else listing.plain(file).relative_to(listing.base).as_posix()


def _rank(file: Path) -> tuple[int, Path]:
    return SUFFIXES.index(file.suffix.lower()) if is_picture(file.suffix) else len(SUFFIXES), file
