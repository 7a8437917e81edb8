"""Allure: each execution of a test once, though raw results and a built report may both hold it."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from fluency.sources import storage
from fluency.sources.allure_tests import Test, built_tests, raw_tests
from fluency.sources.survey import Batch, Execution, Survey
from fluency.values.run import Case

_REPORT_FOLDERS = ("plugin", "plugins", "assets")


def read_allure(survey: Survey) -> None:
    (raw, damaged), built = raw_tests(survey), list(built_tests(survey))
    executions: dict[tuple[str, str | None, float], list[Test]] = defaultdict(list)
    for test in (*raw, *built):
        executions[test.full_name, test.device, test.started].append(test)
    sources = _sources(raw, built)
    judged: dict[Path, None] = {}
    recorded = {}
    # Newest first, so that a picture which several executions list is the one's that --latest keeps.
    for key in sorted(executions, key=lambda key: -key[2]):
        recorded[key] = [
            _execution(survey, test, sources.get(test.folder, test.folder), judged)
            for test in _one_copy(survey, executions[key])
        ]
    survey.executions += [each for key in executions for each in recorded[key]]
    survey.add_dead_runs("allure", {test.folder for test in raw})
    for path in damaged:
        # With no picture of its own left to judge, it would let its test's older pictures stand in.
        if not survey.pictures(path.parent):
            survey.record_unread(path)
    _leave_out_copies(survey, list(judged))
    for folder in survey.files:
        attached = (file for file in survey.videos(folder) if _is_attachment(file))
        survey.leave_out(attached, "attached-video")
    own = {test.folder.parent.parent / name for test in built for name in _REPORT_FOLDERS}
    for folders in survey.folders_under(own).values():
        survey.leave_out([file for folder in folders for file in survey.pictures(folder)], "report-asset")


def _execution(survey: Survey, test: Test, results: Path, judged: dict[Path, None]) -> Execution:
    survey.leave_out([step.file for step in test.videos], "attached-video")
    # A shared fixture's picture is listed under every test that used it.
    steps = [step for step in test.steps if step.file not in judged]
    judged |= dict.fromkeys(step.file for step in steps)
    batch = Batch(f"allure {survey.output_root(results)}", str(test.started), test.started)
    case = Case(test.name, survey.turns(test.id_name, steps, test.device))
    shares = len(steps) < len(test.steps) and (not steps or not test.broke)
    return Execution(case, batch, test.full_name, test.device, test.broke, shares_pictures=shares)


def _sources(raw: list[Test], built: list[Test]) -> dict[Path, Path]:
    """For a built report's attachments, the raw folder that it was built from: the nearest that ran a test of it."""
    ran_in: dict[str, set[Path]] = defaultdict(set)
    for test in raw:
        ran_in[test.full_name].add(test.folder)
    candidates: dict[Path, set[Path]] = defaultdict(set)
    for test in built:
        candidates[test.folder] |= {each for each in ran_in[test.full_name] if test.folder.is_relative_to(each.parent)}
    sources = {folder: folder.parent.parent for folder in candidates}
    return sources | {folder: max(sorted(raws), key=_depth) for folder, raws in candidates.items() if raws}


def _depth(folder: Path) -> int:
    return len(folder.parts)


def _one_copy(survey: Survey, tests: list[Test]) -> list[Test]:
    """Of the folders that hold one execution, the one with most of its pictures; the raw one, if they tie."""
    copies: dict[Path, list[Test]] = defaultdict(list)
    for test in tests:
        copies[test.folder].append(test)
    files = {folder: [step.file for test in copy for step in test.steps] for folder, copy in copies.items()}
    best = max(files, key=lambda folder: sum(map(survey.holds, files[folder])))
    kept = []
    for folder, copy in copies.items():
        # Two shards can start one test at the same moment, and see different things.
        others = [file for file in files[folder] if survey.holds(file)] if folder != best else []
        is_repeat = all(any(storage.are_alike(file, own) for own in files[best]) for file in others)
        if folder != best and (is_repeat or copy[0].is_built != copies[best][0].is_built):
            survey.leave_out(files[folder], "copy")
        else:
            kept += copy
    return kept


def _is_attachment(file: Path) -> bool:
    return "-attachment." in file.name or file.parts[-3:-1] == ("data", "attachments")


def _leave_out_copies(survey: Survey, judged: list[Path]) -> None:
    """An attachment whose own result is damaged may still have been judged in the other folder."""
    strays = [file for folder in survey.files for file in survey.pictures(folder) if _is_attachment(file)]
    by_size: dict[int, list[Path]] = defaultdict(list)
    for file in (*judged, *strays) if strays else ():
        with suppress(OSError, ValueError):
            twins = by_size[storage.size_of(file)]
            others = (twin for twin in twins if twin.parent != file.parent and survey.holds(file))
            if twin := next((twin for twin in others if storage.are_alike(twin, file)), None):
                twins.remove(twin)
                survey.leave_out([file], "copy")
            else:
                twins.append(file)
