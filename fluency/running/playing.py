"""Taking a plan's turns in the simulator, with the cases side by side."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from fluency.capture.plan import PlanTurn
from fluency.capture.recorder import Recorder, Sighting, Slot
from fluency.messages import Lang, Message, Text
from fluency.model_judge.client import NoAnswer
from fluency.project import Project
from fluency.running.conversation import Agent, Chat
from fluency.running.phone import Phone
from fluency.userfiles.cases_file import Entity
from fluency.values.run import Conversation

if TYPE_CHECKING:
    from fluency.simulator.driver import Simulator

NO_AGENT = Text(
    "a query with no call, open or reply needs base_url and model under [agent] in fluency.toml.",
    "只有 query 而没有 call、open 或 reply 的轮次，须在 fluency.toml 的 [agent] 中设置 base_url 和 model。",
)
AFTER_UNANSWERED = Text("an earlier turn of this case got no answer.", "该用例前面的轮次没有得到回答。")


@dataclass
class Player:
    simulator: "Simulator"
    project: Project
    recorder: Recorder
    agent: Agent | None = None
    intents: Mapping[str, str] = field(default_factory=dict)
    """A simulated user goes on with each of these cases."""
    entities: Sequence[Entity] = ()
    lang: Lang = "en"

    async def play(self) -> None:
        plan = self.recorder.plan
        self.recorder.begin(list(dict.fromkeys(map(self.simulator.device_name, plan.devices))))
        async with asyncio.TaskGroup() as tasks:
            for case in plan.cases:
                tasks.create_task(self._play_case(case.id))

    async def _play_case(self, case: str) -> None:
        """The conversation is held once. Further devices and trials replay it."""
        first = self.recorder.conversations(case)[0]
        await self._take(first, self.agent, self.intents.get(case))
        async with asyncio.TaskGroup() as tasks:
            for slots in self.recorder.conversations(case)[1:]:
                tasks.create_task(self._take(slots, None, None))

    async def _take(self, slots: list[Slot], agent: Agent | None, intent: str | None) -> None:
        async with self.simulator.session(device=slots[0].device or "") as session:
            phone = Phone(session, self.project)
            chat = Chat(agent, phone) if agent else None
            while slots:
                slot, sighting = await self._take_turn(slots.pop(0), phone, chat)
                if slot.turn.asks_agent:
                    self.recorder.record([slot], sighting)
                    self.recorder.record(slots, self._unanswered(AFTER_UNANSWERED()))
                    return
                # The next turn is entered first, so that an interrupted run never shows a case as finished.
                goes_on = agent and slot.number < agent.max_turns and not sighting.excluded
                if chat and intent and goes_on and not slots:
                    slots = await self._go_on(slot, chat, intent)
                self.recorder.record([slot], sighting)

    async def _take_turn(self, slot: Slot, phone: Phone, chat: Chat | None) -> tuple[Slot, Sighting]:
        if slot.turn.asks_agent:
            if chat is None:
                return slot, self._unanswered(AFTER_UNANSWERED() if self.agent else NO_AGENT())
            turn, sighting = await chat.answer(slot.turn, self.lang)
            return self.recorder.set_turn(slot.case, slot.number, turn), sighting
        sighting, outcomes = await phone.play(slot.turn)
        if chat:
            chat.recall(slot.turn, outcomes)
        if said := slot.turn.conversation:
            sighting = replace(
                sighting, conversation=Conversation(model=said.model, fault=said.fault, error=said.error)
            )
        return slot, sighting

    async def _go_on(self, last: Slot, chat: Chat, intent: str) -> list[Slot]:
        query = await chat.next_query(intent, self.entities)
        if query is None:
            return []
        if isinstance(query, NoAnswer):
            # The intent may be unmet, so the turn that was lost must show.
            lost = self.recorder.set_turn(last.case, last.number + 1, PlanTurn(query=intent))
            self.recorder.record([lost], self._unanswered(query.fault))
            return []
        return [self.recorder.set_turn(last.case, last.number + 1, PlanTurn(query=query))]

    def _unanswered(self, why: Message) -> Sighting:
        return Sighting().blame_rig("agent-fault", why.text(self.lang))
