"""The wait at its default times, on a clock of the tests' own."""

import asyncio

import pytest

from fluency.capture import waiting
from fluency.capture.recorder import Sighting
from fluency.settings.capture import CaptureSettings


@pytest.fixture
def watch(monkeypatch):
    """`script` gives, from each moment on, the impression and the place. Returns the last, and the time to content."""
    clock = [0.0]

    async def sleep(seconds):
        clock[0] += seconds

    monkeypatch.setattr(waiting, "monotonic", lambda: clock[0])
    monkeypatch.setattr(waiting.asyncio, "sleep", sleep)

    def run(script):
        async def take(keep):
            impression, _, place = script[max(start for start in script if start <= clock[0])].partition("@")
            return waiting.Frame(impression.encode(), place)

        sighting = Sighting()
        impression = asyncio.run(waiting.watch(take, sighting, bytes.decode, CaptureSettings(), 0))
        assert sighting.picture == impression.encode()
        return impression, sighting.evidence["first_content_ms"]

    return run


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param({0: "loading", 2: "fine"}, ("fine", 2000), id="a paint after 2 s passes"),
        pytest.param({0: "loading", 6: "fine"}, ("fine", 6000), id="so does one at the last moment"),
        pytest.param({0: "loading", 6.1: "fine"}, ("loading", None), id="still blank at 6 s fails"),
        pytest.param({0: "fine", 2.3: "wrong"}, ("wrong", 0), id="a pop-up 2 s after the paint is caught"),
        pytest.param({0: "loading", 5: "fine", 7: "wrong"}, ("wrong", 5000), id="also after a late paint"),
        pytest.param({0: "wrong", 1: "fine"}, ("fine", 0), id="one that goes by itself is not"),
        pytest.param({0: "fine", 1: "loading", 4: "fine"}, ("fine", 4000), id="a splash is not the content"),
        pytest.param({0: "fine", 1: "loading"}, ("loading", None), id="a page that goes blank fails"),
        pytest.param({0: "fine@a", 2: "fine@b", 4: "wrong@b"}, ("wrong", 0), id="a redirect is watched afresh"),
    ],
)
def test_it_waits_as_a_user_would(watch, script, expected):
    assert watch(script) == expected
