"""A folder's name tells which build it holds. Times of files are never trusted, since a copy changes them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeGuard

from fluency.messages import Text
from fluency.sources.claims import Claim, Execution, NoPage, Unread
from fluency.sources.listing import Listing, by_folder
from fluency.values.names import TIME

GAVE_NOTHING = Text(
    "It holds no screenshot and no results, so its run may have died.",
    "其中没有截图，也没有运行结果，该次运行可能已中断。",
)

_DATE = re.compile(r"[-_ ]?(?<!\d)20\d\d(?:[-_.年]\d\d?[-_.月]\d\d?日?|[01]\d[0-3]\d)(?:[-_ T]?\d\d[-_:.]?\d\d)?(?!\d)")
# A number after any other word may be a shard's or a phone's, as in shard2 and iphone15.
_BUILD_WORDS = "build|run|rerun|retry|attempt|pipeline|ci|nightly|release|deploy|rev|version|^[vrb]|构建|第"
# 01.12.2026 is no version but a date, whose day and month may stand either way round.
_VERSION = r"(?!\d\d?\.\d\d?\.20\d\d$)\d+(?:\.\d+){0,2}"
_NUMBER = re.compile(
    rf"""(?: ^\#?(?=[\d.]+(?:json)?$)                                 # a number alone,
           | (?<![a-z])(?:{_BUILD_WORDS})[-_ \#]?                     # or after a word for a build,
           | (?:job|results?|outputs?|artifacts?)[-_ ]?(?=\d{{3}})    # or too large for a shard's
         )({_VERSION})(?=$|[-_次]|\.json$)""",
    re.IGNORECASE | re.VERBOSE,
)
# A longer one may be a phone's serial number.
_COMMIT = re.compile(r"(?<=\d)[-_](?=\d*[a-f])[0-9a-f]{7}$")

_HOLDS_NO_BUILDS = re.compile("(shard|worker|device|phone)s?|分片|设备", re.IGNORECASE)
_SHARE = re.compile(
    r"""^.+-(portrait|landscape)$                                           # a device of Firebase's,
      | (?<![a-z])(shard|part|worker|device|phone|emulator|android|ios|harmony(os)?|iphone|ipad|pixel|huawei|honor
                   |xiaomi|redmi|oppo|vivo|samsung|分片|设备|安卓|鸿蒙|苹果|华为|小米)
        ([-_ .]?\d++ | [-_ ]([a-z]|of|pro|max|plus|mini|ultra))* (?![a-z])   # or a word with its number or model""",
    re.IGNORECASE | re.VERBOSE,
)
_SAYS_ENOUGH = ("copy", "template", "own-output", "labelled-sets")


class Build(NamedTuple):
    series: tuple[str, ...]
    """These are the parts of a path, with a star for each date or build number."""
    stamps: tuple[tuple[int, ...], ...]
    """These are the dates and numbers, which order the builds of one series."""


@lru_cache(4096)
def build_of(folder: Path) -> Build:
    above = Build((), ()) if folder.parent == folder else build_of(folder.parent)
    name = _COMMIT.sub("", folder.name.lstrip("."))
    if found := TIME.search(name) or _DATE.search(name):
        digits = "".join(part.zfill(2) for part in re.findall(r"\d+", found[0]))
        stamp = tuple(map(int, digits))
    elif (found := _NUMBER.search(name)) and not (name.isdigit() and _HOLDS_NO_BUILDS.fullmatch(folder.parent.name)):
        stamp = tuple(map(int, found[1].split(".")))
    else:
        return Build((*above.series, folder.name.lstrip(".")), above.stamps)
    start, end = found.span(found.lastindex or 0)
    return Build((*above.series, f"{name[:start]}*{name[end:]}"), (*above.stamps, stamp))


def builds_around(folder: Path) -> list[Build]:
    """Give the builds that the folder is, or lies in."""
    return [build_of(each) for each in (folder, *folder.parents) if _is_stamped(each)]


def is_a_share(folder: Path) -> bool:
    """Tell whether the folder is named as one shard's or one device's share of a run."""
    return bool(_SHARE.search(folder.name))


def idle_folders(listing: Listing, claims: Sequence[Claim], *, latest: bool) -> Iterator[Unread]:
    """Find the folders that should have given results and gave none.

    Such a folder was named beside other paths, or is a later build, or another shard or device, of one that gave some.
    """

    def around(paths: Iterable[Path]) -> set[Path]:
        """Give the paths as if unpacked, with every folder above them."""
        found: set[Path] = set()
        for path in map(listing.plain, paths):
            while path not in found:
                found.add(path)
                path = path.parent
        return found

    executions = [each for each in claims if isinstance(each, Execution)]
    runs = around({each.folder for each in executions if each.folder})
    files = by_folder(shot.file for each in executions for shot in each.shots if shot.file)
    pictured = around(listing.root / folder for folder in files)
    explained = around(each.file for each in claims if _says_enough(each))
    filled = around(folder for folder, names in listing.folders.items() if names)
    newest = {build.series: build.stamps for build in sorted(map(build_of, runs or (pictured if latest else ())))}
    peers = set(map(_kind, [*runs, *filter(is_a_share, pictured)]))
    for folder in listing.folders:
        plain = listing.plain(folder)
        if plain in runs or plain in explained or (plain in pictured and not latest):
            continue
        build = build_of(plain)
        is_due = build.stamps > newest.get(build.series, build.stamps) if _is_stamped(plain) else _kind(plain) in peers
        is_named = folder in listing.named and len(listing.named) > 1
        is_empty_archive = folder in listing.archives and plain not in filled
        # With --latest, pictures that no results describe do not let the build before them stand in.
        is_idle = is_due and _is_stamped(plain) if plain in pictured else is_due or is_named or is_empty_archive
        if is_idle and listing.archives.get(folder.parent) != folder:
            yield Unread(folder, GAVE_NOTHING())


def _is_stamped(folder: Path) -> bool:
    return build_of(folder).series[-1] != folder.name.lstrip(".")


def _kind(folder: Path) -> tuple[Path, str]:
    """Sibling folders are of one kind if they differ only by their numbers, shards or devices."""
    return folder.parent, re.sub(r"\d+", "*", _SHARE.sub("*", folder.name))


def _says_enough(claim: Claim) -> TypeGuard[Unread | NoPage]:
    """Tell whether the claim says why its folder gave no turn."""
    return isinstance(claim, Unread) or (isinstance(claim, NoPage) and claim.cause in _SAYS_ENOUGH)
