"""A case for each card that a project declares, found by calling its APIs and opening no page."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs, quote, urlencode

from fluency.capture.plan import FILL_ME, PlanCall, PlanCase, PlanTurn
from fluency.project import Api, PageInfo, Project
from fluency.running.guessing import Arguments, Guesser
from fluency.running.references import Results, Unresolved, referred_apis, remember, resolved
from fluency.simulator.outcome import Outcome
from fluency.userfiles.cases_file import Entity

if TYPE_CHECKING:
    from fluency.simulator.driver import Simulator
    from fluency.simulator.session import Session

# This bounds the search in a project of many skills. An API's own skill is walked first.
_LONGEST_WALK = 16


class Grade(IntEnum):
    """How well an attempt went. An API's case is made from its best attempt."""

    UNFILLED = 0
    REFUSED = 1
    THREW = 2
    NO_HANDOFF = 3
    """The API succeeded, but more state may make it hand its page some data."""
    SETTLED = 4
    """The API hung, or lacked something of ours. Another attempt would only do the same."""
    GOOD = 5


@dataclass(frozen=True)
class Attempt:
    calls: tuple[PlanCall, ...]
    """The last is the API's own, and the others make the state that it needs."""
    grade: Grade
    result: Any = None
    has_card: bool = False

    @property
    def succeeded(self) -> bool:
        return self.grade in (Grade.GOOD, Grade.NO_HANDOFF)


@dataclass
class Generator:
    simulator: "Simulator"
    project: Project
    entities: Sequence[Entity]
    now: datetime
    _best: dict[str, Attempt] = field(default_factory=dict)
    _succeeded: dict[str, Attempt] = field(default_factory=dict)
    """These are in the order in which they first succeeded, so each comes after those that it needs."""

    async def cases(self) -> list[PlanCase]:
        """An API with no card gets no case, unless none has one: such a project must not pass on its home page."""
        await self._search()
        apis = {api.name: api for api in self.project.apis}
        carded = [name for name in apis if self._has_card(apis[name])]
        carded.sort(key=lambda name: len(self._best[name].calls))
        turns = [(name, self._best[name].calls, "") for name in carded or apis]
        turns += [(page.route.lstrip("/"), *self._page_turn(page)) for page in self.project.pages]
        return [
            PlanCase(id=case, turns=[PlanTurn(call=list(calls), guessed=True).model_copy(update={"open": to})])
            for case, (_, calls, to) in zip(distinct(name for name, _, _ in turns), turns, strict=True)
        ]

    async def _search(self) -> None:
        """Each round tries the APIs that are still open, with what the earlier rounds found."""
        apis = list({api.name: api for api in self.project.apis}.values())
        while True:
            attempts = await asyncio.gather(*map(self._attempt, apis))
            before = dict(self._succeeded)
            for api, attempt in zip(apis, attempts, strict=True):
                if api.name not in self._best or attempt.grade > self._best[api.name].grade:
                    self._best[api.name] = attempt
                    self._succeeded |= {api.name: attempt} if attempt.succeeded else {}
            apis = [api for api in self.project.apis if self._is_open(api)]
            if not apis or self._succeeded == before:
                return

    def _is_open(self, api: Api) -> bool:
        best = self._best[api.name]
        if best.grade == Grade.NO_HANDOFF:
            return any(_has_handoff(each.result) for each in self._succeeded.values())
        return best.grade < Grade.SETTLED

    async def _attempt(self, api: Api) -> Attempt:
        variants = self._guesser(api.name, api.input_schema).variants(self._results(api.name))
        if all(arguments.unfilled for arguments in variants):
            return Attempt((PlanCall(api=api.name, arguments=variants[0].values),), Grade.UNFILLED)
        sources = [source for arguments in variants[:1] for source in referred_apis(arguments.values)]
        direct = await self._walk(api, self._chain(sources), try_after_each=False)
        others = [name for name in self._nearest(api.name)[:_LONGEST_WALK] if name not in sources]
        if direct.grade >= Grade.SETTLED or not others:
            return direct
        walked = await self._walk(api, self._chain([*sources, *others]), try_after_each=True)
        if walked.grade <= direct.grade:
            return direct
        # Often only the last step mattered.
        needed = [*referred_apis(walked.calls[-1].arguments), *(call.api for call in walked.calls[-2:-1])]
        short = await self._walk(api, self._chain(needed), try_after_each=False)
        return short if short.grade >= walked.grade else walked

    async def _walk(self, api: Api, steps: Sequence[PlanCall], *, try_after_each: bool) -> Attempt:
        """Takes the steps as a first-time user, and tries the API after them."""
        results: Results = {}
        taken: list[PlanCall] = []
        attempts = []
        async with self.simulator.session() as session:
            for step in steps:
                if (outcome := await self._call(session, step, results)) and not outcome.calls[-1].error:
                    taken.append(step)
                if try_after_each and step is not steps[-1]:
                    attempts.append(await self._try(session, api, taken, results))
                    if attempts[-1].grade >= Grade.SETTLED:
                        return attempts[-1]
            attempts.append(await self._try(session, api, taken, results))
        return max(attempts, key=lambda attempt: attempt.grade)

    async def _try(self, session: "Session", api: Api, taken: Sequence[PlanCall], results: Results) -> Attempt:
        variants = self._guesser(api.name, api.input_schema).variants(results)
        best = Attempt((PlanCall(api=api.name, arguments=variants[0].values),), Grade.UNFILLED)
        for arguments in (each for each in variants if not each.unfilled):
            call = PlanCall(api=api.name, arguments=arguments.values)
            outcome = await self._call(session, call, dict(results))
            if outcome and (attempt := _graded(api, (*taken, call), arguments, outcome)).grade > best.grade:
                best = attempt
            if best.grade >= Grade.NO_HANDOFF:
                break
        return best

    async def _call(self, session: "Session", call: PlanCall, results: Results) -> Outcome | None:
        schema = next(api.input_schema for api in reversed(self.project.apis) if api.name == call.api)
        try:
            outcome = await session.call(call.api, resolved(call.arguments, schema, results))
        except Unresolved:
            return None
        remember(results, outcome)
        return outcome

    def _page_turn(self, page: PageInfo) -> tuple[tuple[PlanCall, ...], str]:
        """Gives the calls that make the state which the page's query names, and the page's address."""
        results = self._results(page.route)
        variants = self._guesser(page.route, page.query_schema).variants(results)
        chosen = max(variants, key=lambda arguments: (-len(arguments.unfilled), len(arguments.values)))
        fixed = parse_qs(page.fixed_query, keep_blank_values=True)
        asked = {name: value for name, value in chosen.values.items() if name not in fixed}
        values = resolved(asked, page.query_schema, results)
        spelt = {name: str(value).lower() if isinstance(value, bool) else value for name, value in values.items()}
        query = "&".join(filter(None, (page.fixed_query, urlencode(spelt, quote_via=quote))))
        return self._chain(referred_apis(asked)), f"{page.route}?{query}" if query else page.route

    def _chain(self, names: Iterable[str]) -> tuple[PlanCall, ...]:
        """Gives the calls that make these APIs succeed, each API once."""
        calls: dict[str, PlanCall] = {}
        for name in names:
            for call in self._succeeded[name].calls if name in self._succeeded else ():
                calls.setdefault(call.api, call)
        return tuple(calls.values())

    def _nearest(self, api: str) -> list[str]:
        """Gives the other APIs that have succeeded, with those of the same skill first."""
        strangers = self._strangers(api)
        return sorted((name for name in self._succeeded if name != api), key=lambda name: name in strangers)

    def _strangers(self, api: str) -> set[str]:
        skills = ({each.name for each in skill.apis} for skill in self.project.skills)
        return {name for names in skills if api not in names for name in names}

    def _results(self, api: str) -> Results:
        # A guesser prefers the most recent result, which stands last.
        return {name: self._succeeded[name].result for name in reversed(self._nearest(api))}

    def _guesser(self, name: str, schema: Any) -> Guesser:
        return Guesser(name, schema, self.entities, self.now, self._strangers(name))

    def _has_card(self, api: Api) -> bool:
        if api.page or self._best[api.name].has_card:
            return True
        handoffs = (each for skill in self.project.skills for each in skill.code.handoffs.get(api.name, ()))
        return not self._best[api.name].succeeded and any(handoff.pages for handoff in handoffs)


def distinct(names: Iterable[str]) -> list[str]:
    """Numbers each name that repeats."""
    found: list[str] = []
    for name in names:
        numbered = (name if number == 1 else f"{name}-{number}" for number in range(1, len(found) + 2))
        found.append(next(each for each in numbered if each not in found))
    return found


def _graded(api: Api, calls: tuple[PlanCall, ...], arguments: Arguments, outcome: Outcome) -> Attempt:
    fault = outcome.sighting.evidence.get("fault")
    if not outcome.calls[-1].error:
        result = outcome.results[0]
        is_good = any(map(_has_handoff, outcome.results)) or not api.page
        return Attempt(calls, Grade.GOOD if is_good else Grade.NO_HANDOFF, result, outcome.card is not None)
    if outcome.sighting.excluded or fault == "api-hung":
        return Attempt(calls, Grade.SETTLED)
    if outcome.refused:
        return Attempt(calls, Grade.REFUSED)
    if arguments.shaky:
        marked = PlanCall(api=api.name, arguments=arguments.values | dict.fromkeys(sorted(arguments.shaky), FILL_ME))
        return Attempt((*calls[:-1], marked), Grade.REFUSED)
    return Attempt(calls, Grade.THREW)


def _has_handoff(result: object) -> bool:
    return isinstance(result, dict) and result.get("handoff") is not None
