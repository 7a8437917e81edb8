"""Files on disk to a `Run`; one module a layout."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.sources.airtest import read_airtest
from fluency.sources.allure import read_allure
from fluency.sources.droidbot import read_droidbot
from fluency.sources.frames import with_frames
from fluency.sources.left_out import LEFT_OUT
from fluency.sources.loose import record_loose
from fluency.sources.maestro import read_maestro
from fluency.sources.minium import read_minium
from fluency.sources.pictures import is_shot, list_folders
from fluency.sources.selection import keep_latest, select
from fluency.sources.survey import Recording, Survey
from fluency.values.run import RUN_FILE, Case, Run, Selection, Shot, Skipped, Turn

TWO_DRIVES = Text(
    "The paths lie on different drives. Check each drive's by itself.",
    "这些路径位于不同的磁盘，请分别检测。",
)
UNREADABLE_FOLDER = Text(
    "Cannot read the folder {path}: {error}. Nothing in it was judged.",
    "无法读取文件夹 {path}：{error}。其中的内容未检测。",
)


# Each takes the files that it recognises. What is left at the end is plain screenshots.
LAYOUTS = (read_minium, read_airtest, read_allure, read_maestro, read_droidbot)


def load_run(paths: Sequence[Path], selection: Selection) -> Run:
    survey = _survey(paths)
    keep_latest(survey, selection.latest)
    batches = {recording.batch for recording in survey.recordings}
    described = [batch for batch in survey.facts if batch in batches or not selection.latest]
    facts = survey.facts[max(described, key=lambda batch: batch.started)] if described else {}
    cases = select(survey, _cases(survey.recordings), selection)
    left_out = (Skipped(cause, count, LEFT_OUT[cause]()) for cause, count in (+survey.left_out).items())
    warnings = {warning.text("en"): warning for warning in survey.warnings}
    run = Run(survey.root, tuple(cases), left_out=tuple(left_out), warnings=tuple(warnings.values()), **facts)
    return with_frames(run)


def _survey(paths: Sequence[Path]) -> Survey:
    folders, files = _locate(paths)
    try:
        root = Path(os.path.commonpath([*folders, *(file.parent for file in files)]))
    except ValueError:
        raise UsageError(TWO_DRIVES()) from None
    listing, unreadable = list_folders(folders)
    survey = Survey(root, listing)
    for folder, error in unreadable.items():
        name = survey.relative(folder)
        survey.warnings.append(UNREADABLE_FOLDER(path=folder, error=error.strerror))
        shot = Shot("", excluded="system", evidence={"fault": "unreadable-folder", "error": error.strerror})
        survey.recordings.append(Recording(Case(f"{name}/", (Turn(shots=(shot,)),))))
    run_files = {file for file in files if file.suffix.lower() == ".json"}
    asked_for = {folder / RUN_FILE for folder in folders} | {
        f for f in run_files if len(paths) == 1 or f.name == RUN_FILE
    }
    run_folders = _read_run_files(survey, run_files | set(survey.matching(r"run\.json")), asked_for)
    for read in LAYOUTS:
        read(survey)
    # A file that was named is judged whatever it looks like, but only once.
    judged = {shot.file for each in survey.recordings for turn in each.case.turns for shot in turn.shots}
    loose = {file for file in files - run_files if survey.relative(file) not in judged}
    for folder in survey.files:
        if run_folders.intersection((folder, *folder.parents)):
            survey.leave_out(set(survey.pictures(folder)) - loose, "unlisted")
        loose.update(folder / name for name in survey.files[folder] if is_shot(name))
    record_loose(survey, loose)
    return survey


def _locate(paths: Sequence[Path]) -> tuple[set[Path], set[Path]]:
    """The folders and the files, absolute. A file that is a link keeps its own name."""
    folders, files = set(), set()
    for path in paths:
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise UsageError(common.MISSING_PATH(path=path)) from None
        except OSError as error:
            raise UsageError(common.UNREADABLE(path=path, error=error.strerror)) from None
        if path.is_dir():
            folders.add(path.resolve())
        else:
            files.add(path.parent.resolve() / path.name)
    return folders, files


def _read_run_files(survey: Survey, paths: set[Path], asked_for: set[Path]) -> set[Path]:
    """Gives the folders of those that are runs."""
    if not paths:
        return set()
    # Imported here, so that plain screenshots are checked without loading pydantic.
    from fluency.sources.run_file import read_run_file

    return {path.parent for path in sorted(paths) if read_run_file(survey, path, asked_for=path in asked_for)}


def _cases(recordings: Sequence[Recording]) -> list[Case]:
    """Oldest first. Where a case ran again, its shots are further trials."""
    full_names = defaultdict(set)
    for recording in recordings:
        full_names[recording.case.id].add(recording.full_name)
    trials: Counter[tuple[str, str | None]] = Counter()
    cases = []
    for recording in sorted(recordings, key=lambda each: each.batch.started if each.batch else float("inf")):
        case = recording.case
        if recording.full_name and len(full_names[case.id]) > 1:
            case = replace(case, id=recording.full_name)
        turns = (_renumber(turn, f"{case.id}:{number}", trials) for number, turn in enumerate(case.turns, 1))
        cases.append(replace(case, turns=tuple(turns)))
    return cases


def _renumber(turn: Turn, key: str, trials: Counter[tuple[str, str | None]]) -> Turn:
    """Count on from the trials that earlier runs had of the same shot on the same device."""
    shots = tuple(replace(shot, trial=shot.trial + trials[shot.key or key, shot.device]) for shot in turn.shots)
    for shot in shots:
        trials[shot.key or key, shot.device] = max(shot.trial, trials[shot.key or key, shot.device])
    return replace(turn, shots=shots)
