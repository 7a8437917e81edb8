"""Zips under the user's paths, listed as the folders that they hold."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fluency.messages import Text
from fluency.sources import storage
from fluency.sources.frames import unfit_frame
from fluency.sources.pictures import is_shot
from fluency.sources.survey import Execution, Survey
from fluency.sources.zips import ENCRYPTED, Zip, is_zip
from fluency.values.causes import Cause, Ruling
from fluency.values.run import Case, Shot, Turn

# For a zip with all those inside it. A day's run on a device farm stays well below them; a zip bomb does not.
MAX_GIGABYTES = 4
MAX_FILES = 50_000
MAX_DEPTH = 3

UNZIP_IT = Text("Unzip it, and check the folder.", "请解压后检测该文件夹。")
DAMAGED = Cause(
    "damaged-archive",
    "not-evaluated",
    name=Text("Damaged archive", "压缩包已损坏"),
    reason=Text("The zip cannot be read: {error}.", "无法读取该压缩包：{error}。"),
    advice=Text("Download it again, or unzip it and check the folder.", "请重新下载，或解压后检测该文件夹。"),
)
LOCKED = Cause(
    "locked-archive",
    "not-evaluated",
    name=Text("Archive with a password", "压缩包已加密"),
    reason=Text("The zip needs a password.", "该压缩包需要密码。"),
    advice=UNZIP_IT,
)
TOO_LARGE = Cause(
    "archive-too-large",
    "not-evaluated",
    name=Text("Archive too large", "压缩包过大"),
    reason=Text(
        "The zip is over a limit: {gigabytes} GB unzipped, {files:,} files, or {depth} levels of zips in zips.",
        "该压缩包超过上限：解压后 {gigabytes} GB、{files:,} 个文件，或 {depth} 层嵌套。",
    ),
    advice=UNZIP_IT,
)
NOT_READ = Text("{path} was not read. {reason} {advice}", "{path} 未读取。{reason}{advice}")
IS_A_TRACE = Text(
    "{path} is a Playwright trace, whose frames are not judged. Take screenshots in the test, and check those.",
    "{path} 是 Playwright 的 trace，其中的画面不会检测。请在测试中截图，再检测这些截图。",
)

Subfolders = dict[Path, list[Path]]


@dataclass
class _Room:
    """What is left of the limits."""

    size: int
    files: int

    def take(self, archive: Zip) -> bool:
        self.size -= sum(member.file_size for member in archive.members.values())
        self.files -= len(archive.members)
        return self.size >= 0 and self.files >= 0


def list_archives(survey: Survey, named: Iterable[Path]) -> None:
    subfolders: Subfolders = defaultdict(list)
    for folder in survey.files:
        subfolders[folder.parent].append(folder)
    for path in sorted({*filter(lambda path: is_zip(path.name), named), *survey.matching(r"(?i).*\.zip")}):
        _list(survey, path, subfolders, _Room(MAX_GIGABYTES * 2**30, MAX_FILES), depth=1)
    survey.files = dict(sorted(survey.files.items()))


def _list(survey: Survey, path: Path, subfolders: Subfolders, room: _Room, *, depth: int) -> None:
    survey.take(path)
    too_large = TOO_LARGE(gigabytes=MAX_GIGABYTES, files=MAX_FILES, depth=MAX_DEPTH)
    if depth > MAX_DEPTH:
        return _give_up(survey, path, too_large)
    try:
        archive = storage.open_zip(path)
    except OSError as error:
        return _give_up(survey, path, DAMAGED(error=error.strerror))
    names = _visible(archive)
    if _is_trace(names):
        survey.left_out["trace"] += 1
        survey.warnings += [IS_A_TRACE(path=survey.relative(path))] if path in survey.named else []
    elif not room.take(archive):
        _give_up(survey, path, too_large)
    elif any(member.flag_bits & ENCRYPTED for member in archive.members.values()):
        _give_up(survey, path, LOCKED())
    elif _repeats_its_neighbours(survey, path, names, subfolders[path.parent]):
        survey.left_out["copy"] += sum(is_shot(name.name) for name in names)
    else:
        _add_folders(survey, path, names, subfolders)
        for name in names:
            # Past a limit, one item stands for all the rest, however many they are.
            if is_zip(name.name) and room.size >= 0 and room.files >= 0:
                _list(survey, path / name, subfolders, room, depth=depth + 1)
    return None


def _visible(archive: Zip) -> list[PurePosixPath]:
    """Hidden files and folders are skipped, as on disk, unless one hidden folder is all that was zipped."""
    names = [name for name in map(PurePosixPath, archive.members) if name.parts[0] != "__MACOSX"]
    start = 1 if _only_folder(names) else 0
    return [name for name in names if not any(part.startswith(".") for part in name.parts[start:])]


def _only_folder(names: list[PurePosixPath]) -> str | None:
    tops = {name.parts[0] if len(name.parts) > 1 else None for name in names}
    return tops.pop() if len(tops) == 1 else None


def _is_trace(names: list[PurePosixPath]) -> bool:
    """Playwright's are `trace.trace`, `0-trace.trace` and `test.trace`. Android's profiles have other names."""
    return any(len(name.parts) == 1 and name.name.endswith(("trace.trace", "test.trace")) for name in names)


def _add_folders(survey: Survey, path: Path, names: list[PurePosixPath], subfolders: Subfolders) -> None:
    survey.archives[path] = path / path.stem if _only_folder(names) == path.stem else path
    folders: dict[PurePosixPath, set[str]] = defaultdict(set)
    for name in names:
        folders[name.parent].add(name.name)
    for folder in {parent for each in folders for parent in (each, *each.parents)}:
        survey.files[path / folder] = folders[folder]
        if folder.parts:
            subfolders[path / folder.parent].append(path / folder)


def _repeats_its_neighbours(survey: Survey, path: Path, names: list[PurePosixPath], beside: list[Path]) -> bool:
    """Whether the folder beside it, or the one that it lies in, holds every file of it that could be judged."""
    telling = [name for name in names if is_shot(name.name) or name.suffix.lower() in (".json", ".zip", ".xlsx")]
    if not any(is_shot(name.name) for name in telling):
        return False
    starts = (0, 1) if _only_folder(names) else (0,)
    return any(
        all(_is_twin(survey, folder.joinpath(*name.parts[start:]), path / name) for name in telling)
        for folder in (path.parent, *beside)
        for start in starts
    )


def _is_twin(survey: Survey, file: Path, member: Path) -> bool:
    is_judged = survey.holds(file) or file in survey.named or file in survey.archives
    return is_judged and storage.are_alike(file, member)


def _give_up(survey: Survey, path: Path, ruling: Ruling) -> None:
    """One item that is not evaluated stands for whatever the zip holds."""
    name = survey.relative(path)
    survey.warnings.append(NOT_READ(path=name, reason=ruling.reason, advice=ruling.advice))
    survey.executions.append(Execution(Case(name, (Turn(shots=(Shot(name, frame=unfit_frame(name, ruling)),)),))))
