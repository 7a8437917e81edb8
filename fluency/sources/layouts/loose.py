"""Any picture or recording that is left is a case of its own, named by its path without the extension."""

import math
import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from fluency.messages import Text
from fluency.sources.claims import Claim, Execution
from fluency.sources.listing import Listing, prefix_of, some
from fluency.sources.pictures import SUFFIXES, TEXT_SUFFIXES, is_shot
from fluency.sources.unpack import STANDARD_INPUT
from fluency.values.names import TIME
from fluency.values.run import Case, Shot, Turn

NAMED_BY_TIME = Text(
    "Files named by the time cannot match a baseline or a waiver, since the next run's have other names: {names}. "
    "Name each after its page.",
    "以时间命名的文件在下次运行时名称会变，无法与基线或豁免对应：{names}。请按页面为文件命名。",
)

_RANKS = {suffix: rank for rank, suffix in enumerate(SUFFIXES)}


def loose(listing: Listing) -> Iterator[Claim]:
    files = {
        folder: [name for name in names if is_shot(name) or is_asked_for(listing, folder, name)]
        for folder, names in listing.folders.items()
    }
    executions = list(loose_cases(listing, files))
    yield from executions
    if timed := [shot.file for each in executions if TIME.search(each.case.id) for shot in each.shots]:
        yield NAMED_BY_TIME(names=some(timed))


def is_asked_for(listing: Listing, folder: Path, name: str) -> bool:
    """A named file is judged whatever it is called, but for the logs and notes that a shell's `*` brings along."""
    return (len(listing.named) == 1 or not name.lower().endswith(TEXT_SUFFIXES)) and folder / name in listing.named


def loose_cases(listing: Listing, files: Mapping[Path, Collection[str]]) -> Iterator[Execution]:
    """Of files that differ only by their extension, the first has the plain id, and the others are keyed by name."""
    cases = defaultdict(list)
    for folder in filter(files.get, files):
        real, plain = prefix_of(listing.root, folder), prefix_of(listing.base, listing.plain(folder))
        for name in files[folder]:
            stem, suffix = posixpath.splitext(name)
            case = "stdin" if name == STANDARD_INPUT else plain + stem
            cases[case].append((_RANKS.get(suffix.lower(), math.inf), real + name, plain + name))
    for case in sorted(cases):
        (_, first, _), *others = sorted(cases[case])
        shots = [Shot(first), *(Shot(file, key=key) for _, file, key in others)]
        yield Execution(Case(case, tuple(Turn(shots=(shot,)) for shot in shots)), started=math.inf)
