import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from fluency.capture.world import World
from fluency.pipeline.looking import look
from fluency.settings.capture import CaptureSettings
from fluency.simulator.driver import Simulator


class App:
    """A project in a running simulator. Each method is one case, on a first-time user's phone."""

    def __init__(self, runner, simulator):
        self._runner, self.simulator = runner, simulator

    def case(self, steps, **options):
        async def run():
            async with self.simulator.session(**options) as session:
                return await steps(session)

        return self._runner.run(run())

    def open(self, page, query=""):
        return self.case(lambda session: session.open(f"/pages/{page}{query}"))

    def call(self, api, **arguments):
        return self.case(lambda session: session.call(api, arguments))

    def turn(self, api, **arguments):
        async def steps(session):
            return await session.tap(await session.call(api, arguments))

        return self.case(steps)


@pytest.fixture(scope="module")
def simulate(tmp_path_factory):
    """Write a project and start the simulator on it. Keywords are the fields of a plan."""
    stack = AsyncExitStack()

    def start(files, *, root=None, record=False, **world):
        root = root or tmp_path_factory.mktemp("project")
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        settings = CaptureSettings(blank_timeout_s=3)
        simulator = Simulator(root, World(**world), settings=settings, look=look, record=record, plan_folder=root)
        return App(runner, runner.run(stack.enter_async_context(simulator)))

    with asyncio.Runner() as runner:
        yield start
        runner.run(stack.aclose())
