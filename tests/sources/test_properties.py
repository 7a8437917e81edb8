"""What holds over generated runs and layouts."""

import io
import itertools
from pathlib import PurePosixPath

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image

import fluency
from fluency.metrics.interaction import owed_shots
from fluency.sources import load_run
from fluency.sources.pictures import is_shot
from fluency.values.run import Selection
from tests.sources.rigs import TOOLS, as_bytes, tarred, zipped

TESTS, STEPS = ("pay", "menu", "order_1000000001"), ("setup", "page", "end")


def loose(root, day, test, pictures, broke=False):
    return {f"{root}/{test}/{day}-{step}.png": content for step, content in pictures.items() if content is not None}


def sheet(root, day, test, pictures, broke=False):
    rows = "".join(f"{test},{step},好的,{step}.png\n" for step in pictures)
    files = {f"{root}/{test}{day}/{step}.png": content for step, content in pictures.items() if content is not None}
    return files | {f"{root}/{test}{day}/turns.csv": f"用例,问题,回复,截图\n{rows}"}


def executions(picture, most):
    """By tool, root, day and test: the pictures taken, and whether the test broke."""
    place = st.tuples(
        st.sampled_from((*TOOLS, loose, sheet)), st.sampled_from("ab"), st.integers(0, 2), st.sampled_from(TESTS)
    )
    outcome = st.tuples(st.dictionaries(st.sampled_from(STEPS), picture), st.booleans())
    return st.dictionaries(place, outcome, min_size=1, max_size=most)


def files_of(executed):
    files = {}
    for (tool, root, day, test), (pictures, broke) in executed.items():
        files |= tool(f"{tool.__name__}/{root}", day, test, pictures, broke)
    return files


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    top, numbers = tmp_path_factory.mktemp("generated"), itertools.count()

    def to_new_folder(files):
        folder = top / str(next(numbers)) / "farm"
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(as_bytes(content))
        return folder

    return to_new_folder


def shots_of(run):
    return [shot for case in run.cases for turn in case.turns for shot in turn.shots]


@settings(max_examples=50)
@given(executions(st.binary(min_size=8, max_size=8), 8), st.booleans(), st.sampled_from([(), ("pay",), ("page",)]))
def test_every_file_is_in_the_ledger_once_in_a_folder_and_in_its_zip(write, executed, latest, exclude):
    files = files_of(executed) | {"clip.mp4": "a recording", "old/1790000000000_small.jpg": "a thumbnail", "a.log": ""}
    run = load_run([write(files)], Selection(latest, exclude=exclude))
    assert sorted(row.file for row in run.ledger if not (run.root / row.file).is_dir()) == sorted(files)
    judged = [shot.file for shot in shots_of(run) if shot.file]
    assert sorted(judged) == [row.file for row in run.ledger if row.fate == "judged"]
    assert {row.cause for row in run.ledger if is_shot(row.file) and row.fate == "no-page"} == {"thumbnail"}
    from_zip = load_run([write({"farm.zip": zipped(files)}) / "farm.zip"], Selection(latest, exclude=exclude))
    assert [(row.file.removeprefix("farm.zip/"), row.fate) for row in from_zip.ledger[1:]] == [
        (row.file, row.fate) for row in run.ledger
    ]
    assert [case.id for case in from_zip.cases] == [case.id for case in run.cases]
    assert [(shot.key, shot.trial) for shot in shots_of(from_zip)] == [(shot.key, shot.trial) for shot in shots_of(run)]


TURNS = {
    "pictured": {"card": {"path": "/pages/a"}, "shots": [{"file": "a.png"}]},
    "redirected": {"card": {"path": "/pages/a"}, "shots": [{"file": "a.png", "page": "/pages/login"}]},
    "elsewhere": {"card": {"path": "/pages/b"}, "shots": [{"file": "a.png"}]},
    "card only": {"card": {"path": "/pages/a"}},
    "no card": {"card": None},
    "dead card": {"shots": [{"page": "/chat.html", "evidence": {"fault": "dead-card"}}]},
    "misspelt": {"shot": [{"file": "a.png"}]},
    "judged": {"page_valid": True},
    "lost": {"excluded": "system"},
}


@given(
    st.lists(st.lists(st.sampled_from(list(TURNS)), min_size=1, max_size=4), min_size=1, max_size=4),
    st.builds(
        Selection,
        include=st.sampled_from([(), ("c0",), ("/pages/a",)]),
        exclude=st.sampled_from([(), ("c1",)]),
        handoff_pages=st.sampled_from([None, frozenset({"/pages/a"})]),
    ),
)
def test_every_turn_is_kept_or_counted_as_left_out_and_a_project_drops_only_its_other_pages(write, kinds, selection):
    cases = [{"id": f"c{index}", "turns": [TURNS[kind] for kind in turns]} for index, turns in enumerate(kinds)]
    run = load_run([write({"run.json": {"cases": cases}})], selection)
    kept = [turn for case in run.cases for turn in case.turns if owed_shots(turn) or turn.no_card]
    left_out = {each.cause: each.count for each in run.left_out}
    assert len(kept) + sum(left_out.values()) == sum(map(len, kinds))
    if selection.handoff_pages and not selection.include and not selection.exclude:
        assert left_out.get("not-handoff", 0) == sum(turns.count("elsewhere") for turns in kinds)


@pytest.fixture(scope="module")
def pictures(screens):
    """Gives the bytes of each kind of picture."""

    def small(name):
        stored = io.BytesIO()
        Image.open(screens / name).convert("RGB").reduce(2).save(stored, "JPEG", quality=90)
        return stored.getvalue()

    samples = {"ok": "ok/orders.png", "blank": "blank/white.png", "blocked": "blocked/dialog.png"}
    return ({kind: small(name) for kind, name in samples.items()} | {"damaged": b"\x89PNG", "missing": None}).get


STRAYS = {"README.md": "# Results", "rig.log": "done", ".DS_Store": "\0", ".git/config": "", "timings.csv": "step,ms"}


def is_good(shot):
    file = shot.frame and shot.frame.path
    return bool(file) and file.is_file() and file.read_bytes() == b"ok"


def nothing_is_amiss(folder, latest):
    """The strictest gate, with pictures that say what they show. It is quick, so many cases can be tried."""
    run = load_run([folder], Selection(latest))
    shots = [shot for case in run.cases for turn in case.turns for shot in owed_shots(turn)]
    return bool(shots) and all(map(is_good, shots)) and all(row.fate != "unread" for row in run.ledger)


def harmed(files, data):
    """The files with one damaged, hidden, or removed where a record names it. Packed, the archive may be damaged."""
    name = data.draw(st.sampled_from(sorted(files)))
    content, others = as_bytes(files[name]), {each: files[each] for each in files if each != name}
    harm = data.draw(st.sampled_from(["cut", "hide", "remove", "cut archive"]))
    if harm == "cut":
        # A text that is cut at the end of a line is a whole, shorter one. No reader could tell.
        kept = content[: data.draw(st.integers(0, max(len(content) - 2, 0)))]
        assume(not name.endswith((".csv", ".txt")) or kept[-1:] not in (b"\n", b"}") or not kept)
        return others | {name: b"" if is_shot(name) else kept}
    if harm == "hide":
        parts = PurePosixPath(name).parts
        depth = data.draw(st.integers(0, len(parts) - 1))
        shown, hidden = "/".join(parts[: depth + 1]), "/".join((*parts[:depth], f".{parts[depth]}"))
        return {
            hidden + each[len(shown) :] if f"{each}/".startswith(f"{shown}/") else each: files[each] for each in files
        }
    if harm == "remove":
        assume(is_shot(name) and not name.startswith("loose"))
        return others
    archive, packed = data.draw(st.sampled_from([("more.zip", zipped), ("more.tar.gz", tarred)]))
    return others | {archive: packed({name: content})[: -data.draw(st.integers(1, 60))]}


@settings(max_examples=150)
@given(data=st.data())
def test_harming_any_input_never_hides_that_something_is_amiss(write, data):
    files = files_of(data.draw(executions(st.sampled_from([b"ok", b"ok", b"white", None]), 3)))
    latest = data.draw(st.booleans())
    assume(files and not nothing_is_amiss(write(files), latest))
    assert not nothing_is_amiss(write(harmed(files, data)), latest)


@settings(max_examples=40)
@given(
    st.sampled_from([*TOOLS, loose, sheet]),
    st.sets(st.sampled_from(TESTS), min_size=1),
    st.integers(1, 3),
    st.booleans(),
)
def test_a_clean_run_stays_clean_among_stray_files(write, tool, tests, days, latest):
    files = files_of({(tool, "a", day, test): ({"page": b"ok"}, False) for day in range(days) for test in tests})
    folders = {PurePosixPath(name).parent for name in files} | {PurePosixPath()}
    strays = {str(folder / name): content for folder in folders for name, content in STRAYS.items()}
    assert nothing_is_amiss(write(files | strays), latest)


@settings(max_examples=25)
@given(data=st.data())
def test_harming_any_input_never_turns_the_real_gate_into_a_pass(write, pictures, data):
    kinds = st.sampled_from(["ok", "ok", "ok", "blank", "blocked", "damaged", "missing"]).map(pictures)
    files, latest = files_of(data.draw(executions(kinds, 3))), data.draw(st.booleans())
    assume(files)

    def passes(files):
        return bool(fluency.check(write(files), latest=latest, quick=True, workers=1))

    assert not passes(harmed(files, data)) or passes(files)
