"""Files on disk to a `Run`; one module a layout."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.sources import storage
from fluency.sources.airtest import read_airtest
from fluency.sources.allure import read_allure
from fluency.sources.archives import list_archives
from fluency.sources.droidbot import read_droidbot
from fluency.sources.frames import STANDARD_INPUT, piped_frame, with_frames
from fluency.sources.history import settle_history
from fluency.sources.left_out import LEFT_OUT
from fluency.sources.loose import record_loose, warn_of_times
from fluency.sources.maestro import read_maestro
from fluency.sources.maestro_bundle import read_maestro_bundles
from fluency.sources.maestro_runs import read_empty_maestro_runs
from fluency.sources.minium import read_minium
from fluency.sources.own_reports import read_own_reports
from fluency.sources.pictures import is_pipe_or_device, list_folders
from fluency.sources.playwright import read_playwright
from fluency.sources.selection import select
from fluency.sources.spreadsheet import is_spreadsheet, record_spreadsheet
from fluency.sources.survey import Execution, Survey
from fluency.sources.unread import warn_of_unread
from fluency.sources.zips import is_zip
from fluency.values.run import RUN_FILE, Case, Run, Selection, Shot, Skipped, Turn

TWO_DRIVES = Text(
    "The paths lie on different drives. Check each drive's by itself.",
    "这些路径位于不同的磁盘，请分别检测。",
)
UNREADABLE_FOLDER = Text(
    "Cannot read the folder {path}: {error}. Nothing in it was judged.",
    "无法读取文件夹 {path}：{error}。其中的内容未检测。",
)
EMPTY_FOLDER = Text("The folder {path} holds no files.", "文件夹 {path} 中没有文件。")
NOTHING_PIPED = Text(
    '"-" reads a picture from standard input, as in: adb exec-out screencap -p | fluency check -',
    "“-”表示从标准输入读取图片，例如：adb exec-out screencap -p | fluency check -",
)
NO_PICTURE_DUE = Text(
    "Turns with no screenshot, and no card or judgement that calls for one, are no part of interaction experience: "
    "{count}.",
    "有 {count} 轮没有截图，也没有表明应有截图的卡片或评判，不计入交互体验。",
)

# Each takes the files that it recognises. What is left at the end is plain screenshots.
LAYOUTS = (
    read_own_reports,
    read_minium,
    read_airtest,
    read_allure,
    read_maestro_bundles,
    read_maestro,
    read_empty_maestro_runs,
    read_droidbot,
    read_playwright,
)


def load_run(paths: Sequence[Path], selection: Selection, encoding: str | None = None) -> Run:
    """`encoding` is that of any CSV among the paths."""
    survey = _survey([path for path in paths if str(path) != STANDARD_INPUT], encoding)
    if Path(STANDARD_INPUT) in paths:
        _record_piped(survey)
    settle_history(survey, latest=selection.latest)
    batches = {execution.batch for execution in survey.executions}
    described = [batch for batch in survey.facts if batch in batches or not selection.latest]
    facts = survey.facts[max(described, key=lambda batch: batch.started)] if described else {}
    cases = select(survey, _cases(survey.executions), selection)
    if unseen := sum(map(_owes_no_picture, (turn for case in cases for turn in case.turns))):
        survey.warnings.append(NO_PICTURE_DUE(count=unseen))
    left_out = (Skipped(cause, count, LEFT_OUT[cause]()) for cause, count in (+survey.left_out).items())
    warnings = dict.fromkeys(survey.warnings)
    return with_frames(Run(survey.root, tuple(cases), left_out=tuple(left_out), warnings=tuple(warnings), **facts))


def _survey(paths: Sequence[Path], encoding: str | None) -> Survey:
    folders, files = _locate(paths)
    survey = _listed(folders, files)
    tops = folders | {survey.archives[file] for file in files if file in survey.archives}
    files = {file for file in files if not is_zip(file.name)}
    survey.base = _common(
        [*map(survey.unzipped, tops), *(survey.unzipped(file).parent for file in files)] or [survey.root]
    )
    readable = {file for file in files if not is_pipe_or_device(file)}
    sheets = {
        file
        for file in sorted(filter(is_spreadsheet, readable))
        if record_spreadsheet(survey, file, encoding, asked_for=len(paths) == 1)
    }
    run_files = {file for file in readable if file.suffix.lower() == ".json"}
    asked_for = {top / RUN_FILE for top in tops} | {f for f in run_files if len(paths) == 1 or f.name == RUN_FILE}
    run_folders = _read_run_files(survey, run_files | set(survey.matching(r"run\.json")), asked_for)
    for read in LAYOUTS:
        read(survey)
    # A file that was named is judged whatever it looks like, but only once.
    judged = {shot.file for each in survey.executions for shot in each.shots}
    named = {file for file in files - run_files - sheets if survey.relative(file) not in judged}
    for below in survey.folders_under(run_folders).values():
        survey.leave_out(
            [file for each in below for file in (*survey.pictures(each), *survey.videos(each))], "unlisted"
        )
    loose = named.union(*map(survey.pictures, survey.files), *map(survey.videos, survey.files))
    record_loose(survey, loose)
    warn_of_times(survey, loose)
    warn_of_unread(survey, named)
    return survey


def _listed(folders: set[Path], files: set[Path]) -> Survey:
    """Every file under the paths, inside archives too, before any layout has taken one."""
    root = _common([*folders, *(storage.real_folder(file.parent) for file in files)] or [Path.cwd()])
    listing, unreadable = list_folders(folders)
    survey = Survey(root, listing, frozenset(folders | files))
    for folder, error in unreadable.items():
        survey.warnings.append(UNREADABLE_FOLDER(path=folder, error=error.strerror))
        shot = Shot("", excluded="system", evidence={"fault": "unreadable-folder", "error": error.strerror})
        survey.executions.append(Execution(Case(f"{survey.relative(folder)}/", (Turn(shots=(shot,)),))))
    if len(survey.named) > 1:
        below = survey.folders_under(folders - unreadable.keys())
        empty = [top for top in sorted(below) if not any(listing[folder] for folder in below[top])]
        survey.warnings += [EMPTY_FOLDER(path=folder) for folder in empty]
    list_archives(survey, files)
    return survey


def _common(folders: Sequence[Path]) -> Path:
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:
        raise UsageError(TWO_DRIVES()) from None


def _locate(paths: Sequence[Path]) -> tuple[set[Path], set[Path]]:
    """The folders and the files, absolute. A file that is a link keeps its own name."""
    folders, files = set(), set()
    for path in paths:
        try:
            storage.size_of(path)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise UsageError(common.MISSING_PATH(path=path)) from None
        except OSError as error:
            raise UsageError(common.UNREADABLE(path=path, error=error.strerror)) from None
        if path.is_dir():
            folders.add(path.resolve())
        else:
            files.add(path.parent.resolve() / path.name)
    return folders, files


def _record_piped(survey: Survey) -> None:
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError(NOTHING_PIPED())
    shot = Shot(STANDARD_INPUT, frame=piped_frame(sys.stdin.buffer))
    survey.executions.append(Execution(Case("stdin", (Turn(shots=(shot,)),))))


def _read_run_files(survey: Survey, paths: set[Path], asked_for: set[Path]) -> set[Path]:
    """Gives the folders of those that are runs."""
    if not paths:
        return set()
    # Imported here, so that plain screenshots are checked without loading pydantic.
    from fluency.sources.run_file import read_run_file

    folders = {path.parent for path in sorted(paths) if read_run_file(survey, path, asked_for=path in asked_for)}
    survey.add_dead_runs("run.json", folders)
    return folders


def _owes_no_picture(turn: Turn) -> bool:
    """It has a query or a reply, and says nothing of a page."""
    bare = Turn(turn.query, turn.reply, calls=turn.calls, text_valid=turn.text_valid)
    return turn == bare and turn != Turn()


def _cases(executions: Sequence[Execution]) -> list[Case]:
    """Oldest first. Where a case ran again, its shots are further trials."""
    executions = [each for each in executions if each.case.turns]
    full_names = defaultdict(set)
    for execution in executions:
        full_names[execution.case.id].add(execution.full_name)
    trials: Counter[tuple[str, str | None]] = Counter()
    cases = []
    for execution in sorted(executions, key=lambda each: each.batch.started if each.batch else float("inf")):
        case = execution.case
        if execution.full_name and len(full_names[case.id] - {None}) > 1:
            case = replace(case, id=execution.full_name)
        turns = (_renumber(turn, f"{case.id}:{number}", trials) for number, turn in enumerate(case.turns, 1))
        cases.append(replace(case, turns=tuple(turns)))
    return cases


def _renumber(turn: Turn, key: str, trials: Counter[tuple[str, str | None]]) -> Turn:
    """Count on from the trials that earlier runs had of the same shot on the same device."""
    shots = tuple(replace(shot, trial=shot.trial + trials[shot.key or key, shot.device]) for shot in turn.shots)
    for shot in shots:
        trials[shot.key or key, shot.device] = max(shot.trial, trials[shot.key or key, shot.device])
    return replace(turn, shots=shots)
