"""One user's phone for the length of a case: it makes a turn's calls, and says what the turn showed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fluency.capture.plan import PlanCall, PlanTurn, unfilled
from fluency.capture.recorder import Sighting
from fluency.project import Project
from fluency.running.references import Results, Unresolved, remember, resolved
from fluency.simulator.outcome import Outcome
from fluency.values.redaction import REDACTED
from fluency.values.routes import route_of

if TYPE_CHECKING:
    from fluency.simulator.session import Session

_CRASHES = ("api-threw", "api-hung")


class Phone:
    def __init__(self, session: "Session", project: Project) -> None:
        self.results: Results = {}
        self._session = session
        self._schemas = {api.name: api.input_schema for api in project.apis}
        self._build = (project.runs_from or project.root).relative_to(project.root)
        self._described = {page.route for page in project.pages}
        self._lacks_state = False
        """A call went wrong through no fault of the app's, so a later one may be refused for the same reason."""

    def arguments(self, call: PlanCall) -> Any:
        """Raises `Unresolved`."""
        return resolved(call.arguments, self._schemas.get(call.api), self.results)

    async def call(self, call: PlanCall) -> Outcome:
        outcome = await self._session.call(call.api, self.arguments(call))
        remember(self.results, outcome)
        # A saved plan may have lost a secret that the API asks for.
        self._lacks_state |= outcome.sighting.excluded or REDACTED in str(call.arguments)
        return outcome

    async def play(self, turn: PlanTurn) -> tuple[Sighting, list[Outcome]]:
        """Takes a turn that the plan spells out."""
        outcomes: list[Outcome] = []
        marked = unfilled(turn.open, turn)
        try:
            for call in () if marked else turn.call:
                outcomes.append(await self.call(call))
        except Unresolved as error:
            marked = f"$ref: {error}"
        if marked and not any(outcome.calls[-1].error for outcome in outcomes):
            self._lacks_state |= bool(turn.call)
            return self._completed(Sighting().blame_rig("unfilled", marked), outcomes), outcomes
        if marked:
            # The value is missing because an earlier call failed, and that call is the cause.
            outcomes = outcomes[: max(at for at, each in enumerate(outcomes) if each.calls[-1].error) + 1]
            turn = turn.model_copy(update={"open": ""})
        return await self.look(turn, outcomes), outcomes

    async def look(self, turn: PlanTurn, outcomes: Sequence[Outcome]) -> Sighting:
        """Taps the turn's card, once its calls are made."""
        crashed = next((each for each in outcomes if each.sighting.evidence.get("fault") in _CRASHES), None)
        if turn.open and (lacking := next((each for each in outcomes if each.sighting.excluded), None)):
            return self._completed(lacking.sighting, outcomes)
        if turn.open and not crashed:
            # A plan that `init` wrote has an H5 build's addresses.
            route = turn.open.split("#/", 1)[-1]
            is_card = route_of(route) in self._described and bool(turn.conversation or turn.guessed)
            return self._completed(await self._session.open(route, card=is_card), outcomes)
        if not outcomes:
            return Sighting()
        last = crashed or outcomes[-1]
        is_ours = (last.refused and turn.guessed) or (last.calls[-1].error and self._lacks_state)
        if is_ours and not any(each.sighting.excluded for each in outcomes):
            refusal = f"{last.calls[-1].api}: {last.calls[-1].error}"
            return self._completed(Sighting().blame_rig("api-refused", refusal), outcomes)
        sighting = await self._session.tap(last, earlier=[each for each in outcomes if each is not last])
        return self._completed(replace(sighting, card_title=last.card.title if last.card else None), outcomes)

    def _completed(self, sighting: Sighting, outcomes: Sequence[Outcome]) -> Sighting:
        """Adds the turn's calls. A fault's place starts at the folder that the user named, not at its build."""
        evidence = dict(sighting.evidence)
        if place := evidence.get("location"):
            evidence["location"] = {**place, "file": (self._build / place["file"]).as_posix()}
        return replace(sighting, evidence=evidence, calls=tuple(call for each in outcomes for call in each.calls))
