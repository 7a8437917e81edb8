"""One user's phone, for the length of a case."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from playwright.async_api import Error

from fluency.capture.recorder import Sighting, brief
from fluency.capture.waiting import Impression, Look
from fluency.capture.world import World
from fluency.settings.capture import CaptureSettings
from fluency.simulator import evidence
from fluency.simulator.cards import card_of, forced_calls, refusal_of
from fluency.simulator.network import Gaps, Network, can_be_ignored
from fluency.simulator.outcome import Handoff, Outcome
from fluency.simulator.questions import Question
from fluency.simulator.source import Source
from fluency.simulator.tab import StuckError, Tab
from fluency.simulator.visit import Visit
from fluency.values.redaction import redacted
from fluency.values.run import Call

# These are WeChat's scene values.
_FROM_LIST, _FROM_METADATA, _FROM_HANDOFF = 1001, 1435, 1443
_MAX_FORCED_CALLS = 10
_TURN_LIMIT_S = 600
"""It ends a turn only when the browser itself has stopped answering."""
_MOST_OF_PAGE = 0.5


@dataclass(frozen=True)
class Rig:
    """What all the sessions of a run share."""

    source: Source
    world: World
    now_ms: float
    network: Network
    look: Look
    settings: CaptureSettings


class Session:
    """No method raises for a fault of the app or of the browser. Storage outlives both."""

    def __init__(self, rig: Rig, take_tab: Callable[[], Awaitable[Tab]]) -> None:
        self.tab: Tab | None = None
        self._rig, self._take_tab = rig, take_tab
        storage = {key: json.dumps(value) for key, value in rig.world.storage.items()}
        self._user = {"storage": storage, "granted": rig.world.granted}
        self._restarts = 0
        self._showing: Literal["nothing", "good page", "bad page"] = "nothing"
        self._gaps_in_calls = Gaps()

    async def call(self, api: str, arguments: Mapping[str, Any]) -> Outcome:
        """Call an API, and then those that its `apiCalls` force."""
        sighting, gaps, source = Sighting(), Gaps(), self._rig.source
        calls: list[Call] = []
        results: list[Any] = []
        card, refusal = None, None
        waiting = [(api, dict(arguments))]
        await self._return_to_chat()
        while waiting and "fault" not in sighting.evidence:
            name, parameters = waiting.pop(0)
            record = await self._call_once(name, parameters, sighting, gaps)
            result = record.get("result")
            refusal = refusal_of(result)
            error = sighting.evidence.get("error") or (refusal and brief(redacted(refusal)))
            calls.append(Call(name, record.get("ms"), redacted(parameters), redacted(result), error))
            results.append(result)
            card = None if error else card_of(result, record.get("pagePath")) or card
            waiting = [] if error else [*forced_calls(result), *waiting]
            if waiting and len(calls) > _MAX_FORCED_CALLS:
                card = None
                evidence.blame_app(sighting, "api-hung", {"message": "apiCalls force calls without end"}, source)
        if not card:
            sighting.blame_app("no-card", calls[-1].error or f"{calls[-1].api} returned no card")
        # An API that fails may have needed what an earlier one could not get.
        if not card and not gaps:
            gaps.add(self._gaps_in_calls)
        self._gaps_in_calls.add(gaps)
        if gaps:
            evidence.exclude(sighting, gaps)
        return Outcome(tuple(calls), tuple(results), card, refusal is not None, sighting, gaps)

    async def tap(self, outcome: Outcome, earlier: Sequence[Outcome] = ()) -> Sighting:
        """Follow the outcome's card. `earlier` are the turn's other calls, whose gaps are the turn's too."""
        gaps = Gaps()
        for each in (*earlier, outcome):
            gaps.add(each.gaps)
        if outcome.card:
            return await self._visit(outcome.card, _FROM_HANDOFF, gaps)
        sighting = deepcopy(outcome.sighting)
        if gaps:
            evidence.exclude(sighting, gaps)
        return sighting

    async def open(self, route: str, *, card: bool = False) -> Sighting:
        """Open a page with no handoff. With `card`, the user came by a card of the page metadata."""
        whole = route if "://" in route.partition("?")[0] else f"/{route.lstrip('/')}"
        return await self._visit(Handoff(whole), _FROM_METADATA if card else _FROM_LIST, Gaps())

    async def _return_to_chat(self) -> None:
        """What the app does as the user leaves belongs to no turn. After a bad page, the app is closed."""
        showing, self._showing = self._showing, "nothing"
        if showing == "nothing":
            return
        async with self._running(Sighting(), Gaps(), "unresponsive"):
            if showing == "bad page":
                await self._step("closeApp")
            else:
                await self._step("advance", await self._step("leave"))

    async def _call_once(self, api: str, arguments: Any, sighting: Sighting, gaps: Gaps) -> Mapping[str, Any]:
        async with self._running(sighting, gaps, "api-hung"):
            await self._step("beginCall", api, arguments)
            reply = await self._step("continueCall")
            record: dict[str, Any] = reply["call"]
            if record.get("fault") == "api-refused":
                sighting.blame_rig("api-refused", record["failure"]["message"])
            elif "fault" in record:
                evidence.blame_app(sighting, record["fault"], record["failure"], self._rig.source)
                gaps.add(self._needed_answers(reply["log"]))
            self._note_log(reply["log"], sighting, gaps)
            return {**record, "ms": round(record["ms"], 1)}
        return {}

    async def _visit(self, card: Handoff, scene: int, gaps: Gaps) -> Sighting:
        rig, own_gaps = self._rig, Gaps()
        sighting = Sighting(card=redacted(card.route), page=redacted(card.route))
        handoff = {"payload": card.payload} if scene == _FROM_HANDOFF else None
        await self._return_to_chat()
        async with self._running(sighting, own_gaps, "unresponsive"):
            tab = await self._started()
            visit = Visit(tab, self._step, rig.look, rig.settings)
            opened = {"route": card.route, "scene": scene, "handoff": handoff}
            impression = await visit.run(opened, sighting)
            seen = await self._step("look")
            if seen["log"].get("fault", {}).get("code") != "missing-page":
                sighting.page = redacted(visit.state.get("route") or card.route)
            await self._note(seen, sighting, own_gaps, tab)
            if not sighting.evidence.keys() & {"fault", "dialogs", "mask"}:
                own_gaps.add(self._gaps_to_blame(seen, impression))
            self._showing = "bad page" if own_gaps or sighting.evidence.keys() & {"fault", "dialogs"} else "good page"
        gaps.add(own_gaps)
        if gaps:
            evidence.exclude(sighting, gaps)
        return sighting

    async def _note(self, seen: Mapping[str, Any], sighting: Sighting, gaps: Gaps, tab: Tab) -> None:
        for dialog in seen["dialogs"]:
            evidence.locate(sighting, dialog.pop("place"), self._rig.source)
            sighting.note("dialogs", redacted(dialog))
        self._note_log(seen["log"], sighting, gaps)
        if seen["frozenMs"] > 1000 * self._rig.settings.blank_timeout_s:
            sighting.blame_app("unresponsive", f"a script ran for {seen['frozenMs'] / 1000:.0f} s")
        if unshown := seen.get("unshown"):
            sighting.evidence["unshown"] = {
                "cause": unshown["cause"],
                "detail": evidence.described(unshown, self._rig.source),
            }
        sighting.evidence["text"] = redacted(seen["text"])
        if not sighting.evidence.keys() & {"fault", "dialogs"} and (mask := await tab.mask()):
            sighting.evidence["mask"] = mask

    def _note_log(self, log: Mapping[str, Any], sighting: Sighting, gaps: Gaps) -> None:
        evidence.note_log(sighting, log, self._rig.source)
        waived = filter(can_be_ignored, self._rig.world.ignore)
        gaps.add(Gaps(unsupported=sorted(set(log["missing"]).difference(waived))))

    def _gaps_to_blame(self, seen: Mapping[str, Any], impression: Impression) -> Gaps:
        """Name what a good page can do without, but which may be why this one is not good."""
        gaps = Gaps()
        if impression != "fine" or (seen.get("unshown") or {}).get("cause") == "load-threw":
            gaps.add(self._needed_answers(seen["log"]))
            gaps.add(Gaps(unsupported=redacted(seen["log"]["doubts"])))
        if impression != "fine":
            gaps.add(self._hidden_by_grey_boxes(seen["pictures"], impression))
        if impression == "loading":
            gaps.add(self._gaps_in_calls)
        return gaps

    def _needed_answers(self, log: Mapping[str, Any]) -> Gaps:
        """Name the ignored requests on whose empty answers the app threw."""
        return Gaps({name: line for name, line in self._rig.network.ignored.items() if name in log["neededAnswers"]})

    def _hidden_by_grey_boxes(self, pictures: Sequence[Mapping[str, Any]], impression: Impression) -> Gaps:
        """Name the unanswered pictures, if they may be why the page looks blank or wrong."""
        grey = [each for each in pictures if each["url"] in self._rig.network.grey_boxes]
        if impression == "wrong" and sum(each["share"] for each in grey) < _MOST_OF_PAGE:
            return Gaps()
        questions = [Question("url", each["url"]) for each in grey]
        return Gaps({each.name: each.plan_line.replace("json: {}", "file: picture.png") for each in questions})

    async def _started(self) -> Tab:
        if self.tab is None:
            self.tab = await self._take_tab()
            rig, later = self._rig, self._restarts
            # A restarted phone must not give out the same random ids or times again.
            start = {"screen": self.tab.screen, "now": rig.now_ms + 600_000 * later, "seed": rig.world.seed + later}
            await self.tab.call("start", {**start, **self._user}, busy_s=_TURN_LIMIT_S)
        return self.tab

    async def _step(self, method: str, *arguments: object) -> Any:
        tab = await self._started()
        reply = await tab.call(f"session.{method}", *arguments, busy_s=self._rig.settings.blank_timeout_s)
        if isinstance(reply, dict):
            self._user = reply.get("user", self._user)
        return reply

    @asynccontextmanager
    async def _running(self, sighting: Sighting, gaps: Gaps, when_stuck: str) -> AsyncIterator[None]:
        """Note the unanswered requests in `gaps`, and any mishap in `sighting`. A mishap costs the tab."""
        try:
            async with asyncio.timeout(_TURN_LIMIT_S):
                tab = await self._started()
                tab.gaps = gaps
                sighting.device = tab.screen["model"]
                yield
                tab.gaps = Gaps()
                return
        except StuckError as stuck:
            failure = {"message": str(stuck), "file": stuck.file, "line": stuck.line}
            evidence.blame_app(sighting, when_stuck, failure, self._rig.source)
        except (Error, TimeoutError) as error:
            if "crashed" in str(error):
                sighting.blame_app("crash" if when_stuck == "unresponsive" else "api-threw", error)
            else:
                sighting.blame_rig("browser-error", error)
        tab_lost, self.tab = self.tab, None
        self._restarts += 1
        if tab_lost:
            await tab_lost.close()
