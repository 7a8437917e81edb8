"""A project's source, through the simulator, to a run folder."""

import asyncio
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from fluency.capture.plan import Plan, PlanCase, PlanTurn
from fluency.capture.recorder import Recorder, earlier_files
from fluency.capture.world import World
from fluency.errors import UsageError
from fluency.messages import Lang, Text, joined
from fluency.pipeline.looking import look
from fluency.pipeline.verdicts import Progress
from fluency.project import Project
from fluency.running.conversation import Agent
from fluency.running.generating import Generator, distinct
from fluency.running.playing import Player
from fluency.running.saving import steady_time
from fluency.settings import Settings
from fluency.simulator.driver import Simulator
from fluency.userfiles.cases_file import CasesFile, entities_in
from fluency.values.redaction import redacted

NO_APP = Text(
    "{path} has skills but no app.json. Name the whole mini-program's folder.",
    "{path} 中只有 SKILL，没有 app.json。请指定整个小程序的文件夹。",
)
NOTHING_TO_RUN = Text(
    "{path} declares no API and no page metadata, so no card opens its pages. "
    "To open them directly, give --plan a file such as: cases: [{{id: home, turns: [{{open: {page}}}]}}]",
    "{path} 没有声明原子接口和页面元数据，没有卡片可以打开它的页面。"
    "如需直接打开页面，请用 --plan 指定这样的文件：cases: [{{id: home, turns: [{{open: {page}}}]}}]",
)
NO_SUCH_TAG = Text(
    "No case has the tag {tag}. The plan's tags are: {known}.", "没有用例带有标签 {tag}。计划中的标签：{known}。"
)
NO_TAGS = Text("--tag needs a plan whose cases have tags.", "--tag 需要用例带有 tags 的计划。")
NOTHING_TO_RECORD = Text(
    "--record saves the answers of the hosts in the plan's `allow`, and there are none.",
    "--record 保存计划中 allow 所列主机的响应，但计划中没有 allow。",
)
ONLY_QUERIES = Text(
    "Every turn is a query for a model: set base_url and model under [agent] in fluency.toml.",
    "每一轮都需要模型回答：请在 fluency.toml 的 [agent] 中设置 base_url 和 model。",
)

_LONGEST_ID = 30


@dataclass
class Simulation:
    """Where neither the plan nor `cases` gives a case, it generates its own."""

    project: Project
    folder: Path
    settings: Settings
    plan: Plan | None = None
    cases: CasesFile | None = None
    tags: Sequence[str] = ()
    record: bool = False
    lang: Lang = "en"
    recorder: Recorder | None = field(default=None, init=False)
    _intents: dict[str, str] = field(default_factory=dict, init=False)

    def capture(self, progress: Progress | None) -> Recorder:
        """Refuses what cannot work before it starts anything."""
        if self.project.runs_from is None:
            raise UsageError(NO_APP(path=self.project.root))
        if not ((self.plan and self.plan.cases) or self.cases or self.project.apis or self.project.pages):
            raise UsageError(NOTHING_TO_RUN(path=self.project.root, page=self.project.home_page))
        if self.record and not (self.plan and self.plan.allow):
            raise UsageError(NOTHING_TO_RECORD())
        earlier_files(self.folder)
        self._add_intents()
        asks = [turn.asks_agent for case in self._chosen() for turn in case.turns]
        if asks and all(asks) and not self.settings.agent.base_url:
            raise UsageError(ONLY_QUERIES())
        now = (self.plan and self.plan.now) or steady_time(self.folder)
        with ExitStack() as stack:
            agent = None
            if self.plan and any(asks) and self.settings.agent.base_url:
                # The model's answers are cached by what it is shown, which must not move with the clock.
                self.plan = self.plan.model_copy(update={"now": now})
                agent = stack.enter_context(closing(Agent(self.settings.agent, self.project, now)))
            try:
                return _completed(self._capture(self.project.runs_from, now, agent, progress))
            except* UsageError as errors:
                raise _first(errors) from None
            finally:
                if self.recorder:
                    self.recorder.finish()

    def replay(self) -> Plan | None:
        """Gives the plan that takes the same turns again, with the conversation so far as plain calls and replies."""
        if not (self.plan and self.recorder):
            return None
        turns = self.recorder.turns
        cases = [case.model_copy(update={"turns": turns.get(case.id, case.turns)}) for case in self.plan.cases]
        return self.plan.model_copy(update={"cases": cases, "project": str(self.project.root.resolve())})

    async def _capture(self, root: Path, now: datetime, agent: Agent | None, progress: Progress | None) -> Recorder:
        settings = self.settings.capture
        if agent:
            # A case keeps its phone while it waits for the model.
            settings = replace(settings, workers=max(settings.workers, self.settings.agent.workers))
        world = self.plan or World()
        if is_generated := not (self.plan and self.plan.cases):
            world = world.model_copy(update={"now": now})
        simulator = Simulator(root, world, settings=settings, look=look, record=self.record)
        async with simulator:
            if is_generated or self.plan is None:
                generator = Generator(simulator, self.project, entities_in(self.project.root), now)
                self.plan = Plan.model_validate({**dict(world), "cases": await generator.cases()})
            chosen = {"cases": self._chosen(), "app_id": self.plan.app_id or self.project.app_id}
            self.recorder = Recorder(self.plan.model_copy(update=chosen), self.folder, "simulator", progress)
            entities = (self.cases and self.cases.entities) or ()
            try:
                await Player(simulator, self.project, self.recorder, agent, self._intents, entities, self.lang).play()
            finally:
                self.plan = self.plan.model_copy(update={"responses": [*self.plan.responses, *simulator.recorded]})
        return self.recorder

    def _add_intents(self) -> None:
        """A case is named after its intent, so that it keeps its name in a baseline when others are added."""
        if self.cases is None:
            return
        planned = self.plan.cases if self.plan else []
        intents = [case.intent.strip() for case in self.cases.cases]
        names = [" ".join(redacted(intent).split())[:_LONGEST_ID].strip() for intent in intents]
        ids = distinct([*(case.id for case in planned), *names])[len(planned) :]
        self._intents = dict(zip(ids, intents, strict=True))
        cases = [*planned, *(PlanCase(id=id, turns=[PlanTurn(query=intent)]) for id, intent in self._intents.items())]
        self.plan = self.plan.model_copy(update={"cases": cases}) if self.plan else Plan(cases=cases)

    def _chosen(self) -> list[PlanCase]:
        cases = self.plan.cases if self.plan else []
        known = sorted({tag for case in cases for tag in case.tags})
        for tag in self.tags:
            if tag not in known:
                raise UsageError(NO_SUCH_TAG(tag=tag, known=joined(known)) if known else NO_TAGS())
        return [case for case in cases if not self.tags or not set(self.tags).isdisjoint(case.tags)]


def _completed(work: Coroutine[None, None, Recorder]) -> Recorder:
    """The caller may have an event loop running already, as a notebook and Playwright's tests do."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()
    return asyncio.run(work)


def _first(errors: BaseException) -> BaseException:
    return _first(errors.exceptions[0]) if isinstance(errors, BaseExceptionGroup) else errors
