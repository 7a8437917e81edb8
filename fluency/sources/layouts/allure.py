"""Allure's raw results and a report built from them may both hold an execution, which is judged once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from fluency.sources.claims import DAMAGED, Claim, NoPage, Unread, no_pages
from fluency.sources.layouts.allure_results import Test, read_test
from fluency.sources.layouts.results import at, entries, read_result, text
from fluency.sources.listing import Listing, are_alike
from fluency.sources.pictures import is_picture, is_recording

_REPORT_FOLDERS = ("plugin", "plugins", "assets")
_FIELDS_OF_A_RESULT = {"uuid", "uid", "fullName", "steps", "attachments", "testStage"}


def allure(listing: Listing) -> Iterator[Claim]:
    raw = {file: read_result(listing, file) for file in listing.matching(r".+-(result|container)\.json")}
    built = {file: read_result(listing, file) for file in listing.matching(r".+\.json") if _is_built(listing, file)}
    tests = [*_raw_tests(listing, raw), *(_built_test(listing, *each) for each in built.items() if _is_test(each[1]))]
    attachments = listing.matching(r".+-attachment\..*")
    ours = {test.folder for test in tests} | {file.parent for file in attachments}
    for file, result in (raw | built).items():
        is_whole = at(result, "children") or at(result, "uuid") if "-container" in file.name else _is_test(result)
        if is_whole:
            yield NoPage(file, "record")
        elif file.parent in ours or file in built or (result is None and listing.start(file)[:1] in b"{"):
            yield Unread(file, DAMAGED(tool="Allure"))

    executions: dict[object, list[Test]] = defaultdict(list)
    ran_in: dict[str | None, set[Path]] = defaultdict(set)
    for test in tests:
        ran = test.execution
        executions[ran.full_name, ran.device, ran.started].append(test)
        ran_in[ran.full_name] |= set() if test.is_built else {test.folder}
    for copies in executions.values():
        # The best copy has the most of its pictures. A raw one comes first, and so wins a tie.
        best = max(copies, key=lambda test: sum(map(listing.holds, test.pictures)))
        for test in copies:
            yield from no_pages(filter(listing.holds, test.videos), "attached-video")
            if _repeats(listing, test, best):
                yield from no_pages(filter(listing.holds, test.pictures), "copy")
            else:
                yield replace(test.execution, folder=_run_of(test, ran_in[test.execution.full_name]))

    reports = {test.folder.parent.parent for test in tests if test.is_built}
    yield from no_pages((file for file in attachments if is_recording(file.name)), "attached-video")
    assets = listing.under({report / name for report in reports for name in _REPORT_FOLDERS})
    yield from no_pages((file for _, file in assets if is_picture(file.name)), "report-asset")


def _is_built(listing: Listing, file: Path) -> bool:
    """A report may have been published without its attachments."""
    data = file.parent.parent
    is_listed = file.parent.name in ("test-cases", "test-results")
    return is_listed and (data.name == "data" or data / "attachments" in listing.folders)


def _is_test(result: Any) -> bool:
    return bool((text(result, "name") or text(result, "fullName")) and _FIELDS_OF_A_RESULT & result.keys())


def _raw_tests(listing: Listing, files: dict[Path, Any]) -> Iterator[Test]:
    fixtures: dict[tuple[Path, str], list[Any]] = defaultdict(list)
    for file, container in files.items():
        children = at(container, "children")
        for child in children if isinstance(children, list) else ():
            fixtures[file.parent, str(child)].append(container)
    for file, result in files.items():
        if file.name.endswith("-result.json") and _is_test(result):
            around = fixtures[file.parent, str(result.get("uuid"))]
            before, after = ([each for one in around for each in entries(one, side)] for side in ("befores", "afters"))
            yield read_test(listing, result, file.parent, (before, result, after), is_built=False)


def _built_test(listing: Listing, file: Path, result: Any) -> Test:
    if file.parent.name == "test-cases":
        stages = entries(result, "beforeStages"), result.get("testStage"), entries(result, "afterStages")
    else:
        # Allure 3 lists every attachment twice: among the steps, and all together.
        stages = entries(result, "setup"), {"steps": result.get("steps")}, entries(result, "teardown")
    return read_test(listing, result, file.parent.parent / "attachments", stages, is_built=True)


def _repeats(listing: Listing, test: Test, best: Test) -> bool:
    """Two shards can start one test at the same moment and see different things, so their pictures must agree."""
    agree = (any(are_alike(file, own) for own in best.pictures) for file in filter(listing.holds, test.pictures))
    return test.folder != best.folder and all(agree)


def _run_of(test: Test, ran_in: set[Path]) -> Path:
    """A report belongs with the nearest results that it may have been built from."""
    sources = sorted(folder for folder in ran_in if test.folder.is_relative_to(folder.parent))
    nearest = max(sources, key=lambda folder: len(folder.parts), default=test.folder.parent.parent)
    return nearest if test.is_built else test.folder
