"""The run folder that a capture writes."""

import json
from itertools import count

import pytest

from fluency.capture import recorder as module
from fluency.capture.plan import Plan
from fluency.capture.recorder import Recorder, Sighting
from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.values.run import Call


def begin(folder, ids, **turn):
    plan = Plan(cases=[{"id": str(name), "turns": [{"open": "http://h", **turn}]} for name in ids])
    recorder = Recorder(plan, folder, "browser", None)
    return recorder, [slots[0] for slots in recorder.begin(["iPhone 15"])]


def turns(folder):
    return [case["turns"][0] for case in json.loads((folder / "run.json").read_bytes())["cases"]]


def test_every_case_gets_a_safe_folder_of_its_own(tmp_path):
    _, slots = begin(tmp_path, ["../a", "A", "con", "..", "点单/拿铁"])
    assert [slot.stem for slot in slots] == ["a/1", "A-2/1", "con-3/1", "case/1", "点单-拿铁/1"]


def test_a_new_capture_replaces_an_earlier_one_and_nothing_else(tmp_path):
    recorder, slots = begin(tmp_path, ["old"])
    recorder.record(slots, Sighting(picture=b"picture"))
    (tmp_path / "mine.png").write_bytes(b"mine")
    begin(tmp_path, ["new"])
    assert sorted(file.name for file in tmp_path.iterdir()) == ["mine.png", "run.json"]


@pytest.mark.parametrize("name", ["run.json", "a/1.png"])
def test_a_file_that_no_capture_wrote_is_never_overwritten(tmp_path, name):
    (tmp_path / "a").mkdir()
    (tmp_path / name).write_text("{}")
    with pytest.raises(UsageError, match="not from an earlier capture"):
        begin(tmp_path, ["a"])
    assert (tmp_path / name).read_text() == "{}"


def test_what_a_turn_expects_is_carried_into_the_run(tmp_path):
    begin(tmp_path, ["a"], expect={"page": "/pages/order", "text": "拿铁", "why": "a note"})
    assert turns(tmp_path)[0]["expect"] == {"page": "/pages/order", "text": ["拿铁"]}


def test_a_longer_run_is_rewritten_no_more_often_and_ends_whole(tmp_path, monkeypatch):
    def writes_for(cases):
        """On a clock by which a turn takes 1 s, and writing takes 10 ms a case."""
        clock, writes = [0.0], count()

        def write(path, content):
            clock[0] += cases / 100
            next(writes)
            write_atomic(path, content)

        monkeypatch.setattr(module, "monotonic", lambda: clock[0])
        monkeypatch.setattr(module, "write_atomic", write)
        recorder, slots = begin(tmp_path, range(cases))
        for slot in slots:
            clock[0] += 1
            recorder.record([slot], Sighting())
        recorder.finish()
        assert not any("excluded" in turn for turn in turns(tmp_path))
        return next(writes)

    assert writes_for(1000) <= writes_for(100) < 10


def test_a_noisy_site_keeps_its_first_notes_within_the_runs_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_ALL_NOTES_BYTES", 50_000)
    recorder, slots = begin(tmp_path, range(10))
    for slot in slots:
        sighting = Sighting()
        sighting.note("dialogs", {"type": "alert", "message": "打烊"})
        for number in range(100):
            sighting.note("console_errors", f"{number} " + "错" * 1000)
        recorder.record([slot], sighting)
    recorder.finish()
    evidence = turns(tmp_path)[-1]["shots"][0]["evidence"]
    assert (len(evidence["dialogs"]), [note.split()[0] for note in evidence["console_errors"]]) == (1, ["0", "1", "2"])
    assert (tmp_path / "run.json").stat().st_size < 60_000


def test_a_file_that_stays_held_costs_at_most_its_own_picture(tmp_path, monkeypatch):
    recorder, (first, second) = begin(tmp_path, ["a", "b"])
    with monkeypatch.context() as held:

        def refuse(path, content):
            raise UsageError(module.NOT_OURS(path=path))

        held.setattr(module, "write_atomic", refuse)
        recorder.record([first], Sighting(picture=b"picture"))
    recorder.record([second], Sighting(picture=b"picture"))
    shots = [turn["shots"][0] for turn in turns(tmp_path)]
    assert [(shot.get("file"), shot.get("excluded")) for shot in shots] == [(None, "system"), ("b/1.png", None)]


def test_a_strangers_picture_is_safe_beside_an_earlier_capture_too(tmp_path):
    begin(tmp_path, ["old"])
    (tmp_path / "new").mkdir()
    (tmp_path / "new/1.png").write_bytes(b"mine")
    with pytest.raises(UsageError, match="not from an earlier capture"):
        begin(tmp_path, ["new"])


def test_a_picture_that_a_killed_capture_left_is_replaced(tmp_path):
    begin(tmp_path, ["a"])
    write_atomic(tmp_path / "a/1.png", b"picture")
    begin(tmp_path, ["a"])
    assert not (tmp_path / "a").exists()


def test_no_secret_is_recorded_but_routes_and_ordinary_parameters_are(tmp_path):
    recorder, slots = begin(tmp_path, ["a"], query="password=hunter2")
    call = Call("login", 5, {"password": "hunter2"}, {"structuredContent": {"accessToken": "hunter2"}})
    sighting = Sighting(page="/pages/a?id=7&token=hunter2", calls=(call,))
    sighting.note("console_errors", "GET https://me:hunter2@h/a failed")
    recorder.record(slots, sighting)
    assert "hunter2" not in (tmp_path / "run.json").read_text(encoding="utf-8")
    assert turns(tmp_path)[0]["card"] == {"path": "/pages/a?id=7&token=REDACTED"}
