"""A recording's moments to its timeline, and to the rule that it breaks, if any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from fluency.messages import Text
from fluency.recordings.damage import seconds
from fluency.recordings.moments import Moment, State
from fluency.values.causes import Cause, Ruling
from fluency.values.options import Options
from fluency.values.verdict import Stretch

LONG_WAIT = Cause(
    "long-wait",
    "blank",
    name=Text("Long wait", "等待过久"),
    reason=Text(
        "The user waits for {length} s, from {start} s to {end} s, which is over the limit of {limit} s. {reason}",
        "用户从第 {start} 秒等到第 {end} 秒，共 {length} 秒，超过 {limit} 秒的上限。{reason}",
    ),
    advice=Text(
        "Show content within {limit} s: draw the first screen from the card's data or a cache, "
        "and give slow requests a time limit and a retry.",
        "请在 {limit} 秒内展示内容：用卡片数据或缓存先渲染首屏，并为慢请求设置超时和重试入口。",
    ),
)
STAYS = Text(
    "{reason} It stays for {length} s, from {start} s to {end} s of the recording, and {limit} s is enough to fail.",
    "{reason}从录屏第 {start} 秒持续到第 {end} 秒，共 {length} 秒；达到 {limit} 秒即不通过。",
)
ENDS = Text(
    "{reason} The recording ends so: from {start} s to {end} s, which is {length} s.",
    "{reason}录屏以此结束：从第 {start} 秒到第 {end} 秒，共 {length} 秒。",
)
ENDS_AT_ONCE = Text("{reason} The recording ends so, at {end} s.", "{reason}录屏在第 {end} 秒以此结束。")
PASSES = Text(
    "The recording ends on a usable page, no blocker stays, and the longest wait is {wait} s.",
    "录屏以可用页面结束，没有持续的遮挡，最长等待 {wait} 秒。",
)

# Pages slide in 300 to 500 ms, on iOS and Android alike.
TRANSITION_MS = 700
# A tester who stops a recording on a fault has looked at it first. A briefer one was merely hidden by the panel.
LOOKED_AT_MS = 1000


@dataclass(frozen=True)
class Spell:
    """Moments in a row that have the same state."""

    moments: tuple[Moment, ...]

    @property
    def state(self) -> State:
        return self.moments[0].state

    @property
    def length_ms(self) -> int:
        return self.moments[-1].end_ms - self.moments[0].start_ms

    @property
    def longest(self) -> Moment:
        return max(self.moments, key=lambda moment: moment.length_ms)

    @property
    def times(self) -> dict[str, str]:
        start, end = self.moments[0].start_ms, self.moments[-1].end_ms
        return {"start": seconds(start), "end": seconds(end), "length": seconds(end - start)}


@dataclass(frozen=True)
class Timeline:
    spells: tuple[Spell, ...]
    """Transitions count as part of the spell beside them."""
    last_page: Moment | None
    """What the recording ends on, the phone's own panel aside. None if it shows nothing else."""

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        moments = (moment for spell in self.spells for moment in spell.moments)
        stretches = []
        for (label, code), group in groupby(moments, lambda each: (each.ruling.label, _cause(each))):
            alike = list(group)
            stretches.append(Stretch(alike[0].start_ms, alike[-1].end_ms, label or "blocked", code))
        return tuple(stretches)

    @property
    def longest_wait_ms(self) -> int:
        wait = self._longest(State.WAITING)
        return wait.length_ms if wait else 0

    def decide(self, last_page: Moment, options: Options) -> tuple[Moment, Ruling]:
        """The moment that decides, and its ruling with the times put in."""
        if last_page.state.is_fault:
            spell = next(spell for spell in self.spells if last_page in spell.moments)
            text = ENDS if spell.times["length"] != seconds(0) else ENDS_AT_ONCE
            return last_page, replace(last_page.ruling, reason=text(reason=last_page.ruling.reason, **spell.times))
        blocker, wait = self._longest(State.BLOCKED), self._longest(State.WAITING)
        if blocker and blocker.length_ms >= options.longest_blocker_ms:
            ruling, limit = blocker.longest.ruling, f"{options.longest_blocker_ms / 1000:g}"
            return blocker.longest, replace(ruling, reason=STAYS(reason=ruling.reason, limit=limit, **blocker.times))
        if wait and wait.length_ms > options.longest_wait_ms:
            ruling, limit = wait.longest.ruling, f"{options.longest_wait_ms / 1000:g}"
            values: dict[str, Any] = {"reason": ruling.reason, "limit": limit, **wait.times}
            long = replace(LONG_WAIT, verdict=ruling.cause.verdict)(**values)
            return wait.longest, replace(ruling, cause=long.cause, reason=long.reason, advice=long.advice)
        return last_page, replace(last_page.ruling, reason=PASSES(wait=seconds(self.longest_wait_ms)))

    def _longest(self, state: State) -> Spell | None:
        return max((each for each in self.spells if each.state == state), key=lambda each: each.length_ms, default=None)


def timeline_of(moments: Sequence[Moment], options: Options, *, ends_sliding: bool = False) -> Timeline:
    spells = _spells(moments)
    longest_transition = min(TRANSITION_MS, options.longest_blocker_ms)
    smoothed: list[Moment] = []
    for index, spell in enumerate(spells):
        in_motion = spell.length_ms < longest_transition and not any(moment.settled for moment in spell.moments)
        host = _host(spells, index, ends_sliding) if in_motion else None
        smoothed += [
            replace(host, start_ms=each.start_ms, end_ms=each.end_ms, settled=False) if host else each
            for each in spell.moments
        ]
    spells = _spells(smoothed)
    return Timeline(spells, _last_page(spells))


def _spells(moments: Sequence[Moment]) -> tuple[Spell, ...]:
    return tuple(Spell(tuple(group)) for _, group in groupby(moments, lambda moment: moment.state))


def _host(spells: Sequence[Spell], index: int, ends_sliding: bool) -> Moment | None:
    """The neighbour that a brief spell in motion belongs to, if it is a transition."""
    state = spells[index].state
    before = spells[index - 1].moments[-1] if index else None
    after = spells[index + 1].moments[0] if index + 1 < len(spells) else None
    if state == State.PANEL:
        return None
    if not after:
        return before if before and (before.state == State.PANEL or (ends_sliding and state.is_fault)) else None
    # A spinner never stands still, and is a wait all the same.
    if state == State.WAITING:
        return None
    if not before:
        return after if after.state < state else None
    return min(before, after, key=lambda moment: moment.state)


def _last_page(spells: Sequence[Spell]) -> Moment | None:
    pages = [spell for spell in spells if spell.state != State.PANEL]
    if not pages:
        return None
    last = pages[-1]
    if spells[-1].state == State.PANEL:
        looked_at = (spell for spell in reversed(pages) if not spell.state.is_fault or spell.length_ms >= LOOKED_AT_MS)
        last = next(looked_at, last)
    elif last.state.is_fault:
        return last.moments[-1]
    return next((moment for moment in reversed(last.moments) if moment.settled), last.moments[-1])


def _cause(moment: Moment) -> str | None:
    return None if moment.state == State.USABLE else moment.ruling.cause.code
