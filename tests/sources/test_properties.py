"""Two promises, over generated runs and layouts."""

import io
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import fluency
from fluency.metrics.interaction import owed_shots
from fluency.sources import load_run
from fluency.sources.pictures import is_shot
from fluency.values.run import Selection
from tests.sources.rigs import TOOLS, as_bytes, zipped

TESTS, STEPS = ("pay", "menu", "order_1000000001"), ("setup", "page", "end")


def loose(root, day, test, pictures, broke=False):
    return {f"{root}/{test}/{day}-{step}.png": content for step, content in pictures.items() if content is not None}


def executions(picture, most):
    """By tool, root, day and test: the pictures taken, and whether the test broke."""
    place = st.tuples(
        st.sampled_from((*TOOLS, loose)), st.sampled_from("ab"), st.integers(0, 2), st.sampled_from(TESTS)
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
@given(executions(st.binary(min_size=8, max_size=8), 12), st.booleans(), st.sampled_from([(), ("pay",), ("page",)]))
def test_every_picture_is_judged_or_counted_as_left_out_in_a_folder_and_in_its_zip(write, executed, latest, exclude):
    files = files_of(executed) | {"clip.mp4": "a recording", "old/1790000000000_small.jpg": "a thumbnail"}
    run = load_run([write(files)], Selection(latest, exclude=exclude))
    judged = [shot.file for shot in shots_of(run) if shot.file]
    pictures = set(filter(is_shot, files))
    assert len(judged) == len(set(judged))
    assert set(judged) <= pictures
    # A turn with no picture is counted too, so there may be more.
    unpictured = sum(not pictures for pictures, _ in executed.values()) + 3 * len(executed) * bool(exclude)
    assert 0 <= len(judged) + sum(each.count for each in run.left_out) - len(pictures) <= unpictured
    if not latest and not exclude:
        assert [(each.cause, each.count) for each in run.left_out if each.cause != "copy"] == [("thumbnail", 1)]
    from_zip = load_run([write({"farm.zip": zipped(files)}) / "farm.zip"], Selection(latest, exclude=exclude))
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


@settings(max_examples=25)
@given(data=st.data())
def test_making_a_good_picture_worse_never_turns_a_failed_gate_into_a_pass(write, pictures, data):
    executed = data.draw(executions(st.sampled_from(["ok", "ok", "blank", "damaged"]), 3))
    place = data.draw(st.sampled_from(list(executed)))
    step, latest = data.draw(st.sampled_from(STEPS)), data.draw(st.booleans())

    def passes(kind):
        taken, broke = executed[place]
        others = {name: each for name, each in taken.items() if name != step}
        changed = executed | {place: (others | {step: kind} if kind else others, broke or not kind)}
        filled = {
            at: ({name: pictures(each) for name, each in taken.items()}, broke)
            for at, (taken, broke) in changed.items()
        }
        return fluency.check(write(files_of(filled)), latest=latest, quick=True, workers=1).gate.status == "passed"

    # None is a test that broke before it took the picture.
    assert passes("ok") or not passes(data.draw(st.sampled_from(["blank", "blocked", "damaged", "missing", None])))
