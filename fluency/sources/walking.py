"""The user's paths become a listing: folders are walked, and archives and standard input are unpacked."""

import os
import re
import sys
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from fluency.errors import UsageError
from fluency.files import NOT_A_FILE
from fluency.messages import Message, Text, common, joined
from fluency.sources import unpack
from fluency.sources.claims import Claim, NoPage, Unread, no_pages
from fluency.sources.frames import MAX_MEGABYTES
from fluency.sources.listing import Listing, are_alike, by_folder
from fluency.sources.pictures import is_shot
from fluency.sources.unpack import ARCHIVE_SUFFIX, STANDARD_INPUT, Room, on_disk
from fluency.values.causes import Finding

TWO_DRIVES = Text(
    "The paths lie on different drives. Check each drive's by itself.", "这些路径位于不同的磁盘，请分别检测。"
)
NOTHING_PIPED = Text(
    '"-" reads a picture from standard input, as in: adb exec-out screencap -p | fluency check -',
    "“-”表示从标准输入读取图片，例如：adb exec-out screencap -p | fluency check -",
)
UNREADABLE_FOLDER = Text("The folder cannot be read: {error}.", "无法读取该文件夹：{error}。")
IS_A_TRACE = Text(
    "{path} is a Playwright trace, whose frames are not judged. Take screenshots in the test, and check those.",
    "{path} 是 Playwright 的 trace，其中的画面不会检测。请在测试中截图，再检测这些截图。",
)

# Systems and tools keep these for themselves. Any other hidden file or folder is read, since Maestro writes to one.
HOUSEKEEPING = re.compile(
    r"""\._.* | \.DS_Store | __MACOSX | \.Spotlight-V100 | \.fseventsd | \.Trash.* | \.trashed-.* | \.thumbnails
      | \.git | \.hg | \.svn | \.idea | \.vscode | \.venv | \.tox | \.(\w+_)?cache | node_modules""",
    re.VERBOSE,
)

Folders = dict[Path, set[str]]


def list_paths(paths: Sequence[Path]) -> tuple[Listing, list[Claim]]:
    """Give the listing, and the claims on whatever is no part of it, such as an archive that cannot be opened."""
    named = {_located(path) for path in paths if str(path) != STANDARD_INPUT}
    tops = set(filter(Path.is_dir, named))
    real = (next(filter(Path.is_dir, (path, *path.parents))) for path in named)
    root = _common([*real] or [Path.cwd()])
    folders: Folders = {}
    claims = list(_walk(tops, folders))
    for file in named - tops:
        if is_shot(file.name) or on_disk(file).is_file():
            folders.setdefault(file.parent, set()).add(file.name)
        else:
            claims.append(Unread(file, NOT_A_FILE(path=file.name)))
    archives: dict[Path, Path] = {}
    listing = Listing(root, folders, frozenset(named), archives, root)
    for archive in listing.matching(r"(?i:.*" + ARCHIVE_SUFFIX.pattern + ")"):
        claims += _open(listing, archive, folders, archives, Room(), depth=1)
    homes = [listing.plain(path if path in tops or path in archives else path.parent) for path in named]
    if Path(STANDARD_INPUT) in paths:
        _keep_piped()
        folders.setdefault(root, set()).add(STANDARD_INPUT)
        named.add(root / STANDARD_INPUT)
    return Listing(root, dict(sorted(folders.items())), frozenset(named), archives, _common(homes or [root])), claims


def _located(path: Path) -> Path:
    """Make the path absolute. A file that is a link keeps its own name."""
    try:
        on_disk(path.absolute()).stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UsageError(common.MISSING_PATH(path=path)) from None
    except OSError as error:
        raise UsageError(common.UNREADABLE(path=path, error=error.strerror)) from None
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _common(folders: Sequence[Path]) -> Path:
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:
        raise UsageError(TWO_DRIVES()) from None


def _keep_piped() -> None:
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError(NOTHING_PIPED())
    unpack.piped_file().write_bytes(sys.stdin.buffer.read(MAX_MEGABYTES * 2**20 + 1))


def _walk(tops: Iterable[Path], folders: Folders) -> Iterator[Claim]:
    """Add every folder at any depth to `folders`. Links are followed, and no folder is listed twice."""
    seen: set[str] = set()
    waiting = deque((top, str(top)) for top in sorted(tops))
    while waiting:
        folder, real = waiting.popleft()
        if real in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(folder) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            yield Unread(folder, UNREADABLE_FOLDER(error=error.strerror))
            continue
        names = folders[folder] = set()
        for entry in entries:
            if HOUSEKEEPING.fullmatch(entry.name):
                yield NoPage(folder / entry.name, "housekeeping")
            elif entry.is_file(follow_symlinks=False):
                names.add(entry.name)
            elif entry.is_dir(follow_symlinks=False):
                waiting.appendleft((folder / entry.name, real.rstrip(os.sep) + os.sep + entry.name))
            elif os.path.isdir(entry):  # noqa: PTH112 (Path.is_dir can raise)
                # Links wait until last, so that a folder is known by its own name.
                target = os.path.realpath(entry)
                waiting.extend([] if Path(real).is_relative_to(target) else [(folder / entry.name, target)])
            elif os.path.isfile(entry) or is_shot(entry.name) or not os.path.exists(entry):  # noqa: PTH110, PTH113
                names.add(entry.name)
            else:
                # Reading a pipe or a device might never end.
                yield NoPage(folder / entry.name, "other")


def _open(
    listing: Listing, archive: Path, folders: Folders, archives: dict[Path, Path], room: Room, depth: int
) -> Iterator[Claim]:
    """Replace the archive, in `folders`, with the folders that it holds."""
    folders[archive.parent].discard(archive.name)
    if depth > unpack.MAX_DEPTH:
        yield _refused(archive, unpack.TOO_LARGE())
        return
    found = unpack.unpack(on_disk(archive), room)
    if len(found.files) == 1 and any(map(unpack.TRACE.fullmatch, found.files)):
        yield NoPage(archive, "trace")
        yield from [IS_A_TRACE(path=listing.name(archive))] if archive in listing.named else []
        return
    yield _refused(archive, found.problem) if found.problem else NoPage(archive, "archive")
    names = set(filter(_is_content, found.files))
    yield from no_pages((archive / name for name in found.files.keys() - names), "housekeeping")
    if _repeats_its_neighbours(archive, names, folders):
        yield from (NoPage(archive / name, "copy" if is_shot(name) else "other") for name in names)
        return
    namesake = ARCHIVE_SUFFIX.sub("", archive.name)
    is_wrapped = names and all(name.startswith(f"{namesake}/") for name in names)
    archives[archive] = archive / namesake if is_wrapped else archive
    empty: dict[str, set[str]] = {name: set() for name in ("", *filter(_is_content, found.folders))}
    for folder, held in (empty | by_folder(names)).items():
        folders[archive / folder] = held
        for above in Path(folder).parents:
            folders.setdefault(archive / above, set())
    for name in sorted(filter(ARCHIVE_SUFFIX.search, names)):
        yield from _open(listing, archive / name, folders, archives, room, depth + 1)


def _is_content(member: str) -> bool:
    return not any(map(HOUSEKEEPING.fullmatch, member.split("/")))


def _refused(archive: Path, finding: Finding) -> Unread:
    return Unread(archive, joined(filter(None, (finding.reason, finding.advice)), Message(" ", "")), finding)


def _repeats_its_neighbours(archive: Path, names: Collection[str], folders: Folders) -> bool:
    """Tell whether the archive's own folder, or one beside it, already holds each of its files."""

    def holds_all(folder: Path, start: int) -> bool:
        twins = ((archive / name, folder.joinpath(*name.split("/")[start:])) for name in names)
        return all(twin.name in folders.get(twin.parent, ()) and are_alike(file, twin) for file, twin in twins)

    near = (folder for folder in folders if archive.parent in (folder, folder.parent))
    return any(map(is_shot, names)) and any(holds_all(folder, start) for folder in near for start in (0, 1))
