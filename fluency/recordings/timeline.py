"""Joins a recording's moments into its timeline, and finds the rules that it breaks."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from fluency.messages import Text
from fluency.recordings.damage import seconds
from fluency.recordings.moments import Moment, State
from fluency.values.causes import Cause, Finding
from fluency.values.options import Options
from fluency.values.verdict import Stretch

LONG_WAIT = Cause(
    "long-wait",
    "blank",
    name=Text("Long wait", "等待过久"),
    reason=Text(
        "The user waits for {length} s between {start} s and {end} s, which is over the limit of {limit} s. {reason}",
        "用户在第 {start} 秒至第 {end} 秒之间共等待 {length} 秒，超过 {limit} 秒的上限。{reason}",
    ),
    advice=Text(
        "Show content within {limit} s: draw the first screen from the card's data or a cache, "
        "and give slow requests a time limit and a retry.",
        "请在 {limit} 秒内展示内容：用卡片数据或缓存先渲染首屏，并为慢请求设置超时和重试入口。",
    ),
)
MID_SLIDE = Cause(
    "undecided",
    "undecided",
    name=Text("Undecided", "无法判定"),
    reason=Text(
        "The recording stops while a page or a drawer is sliding in, so what the user ends on is unknown.",
        "录屏在页面或抽屉滑入的过程中结束，无法确定用户最终看到的画面。",
    ),
    advice=Text("Record on until the screen has stood still for a second.", "请在画面静止一秒之后再停止录屏。"),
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
# Waits add up if they start within this many times the limit, so that a long session's many brief loads do not.
WAITS_ADD_UP_WITHIN = 5


@dataclass(frozen=True)
class Spell:
    """Moments that have the same state, most often in a row."""

    moments: tuple[Moment, ...]

    @property
    def state(self) -> State:
        return self.moments[0].state

    @property
    def start_ms(self) -> int:
        return self.moments[0].start_ms

    @property
    def length_ms(self) -> int:
        return sum(moment.length_ms for moment in self.moments)

    def telling(self, limit_ms: int) -> Moment:
        """Return the longest moment. It is an undecided one, unless the others last to the limit by themselves."""
        undecided = [moment for moment in self.moments if moment.finding.label is None]
        decided = [moment for moment in self.moments if moment.finding.label is not None]
        is_sure = not undecided or sum(moment.length_ms for moment in decided) >= max(limit_ms, 1)
        return max(decided if is_sure else undecided, key=lambda moment: moment.length_ms)

    @property
    def times(self) -> dict[str, str]:
        end = self.moments[-1].end_ms
        return {"start": seconds(self.start_ms), "end": seconds(end), "length": seconds(self.length_ms)}


@dataclass(frozen=True)
class Timeline:
    spells: tuple[Spell, ...]
    """Transitions count as part of the spell beside them."""
    last_page: Moment | None
    """The recording ends on this, the phone's own panel aside. It is None if there is nothing else."""

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        moments = (moment for spell in self.spells for moment in spell.moments)
        stretches = []
        for (label, code), group in groupby(moments, lambda each: (each.finding.likeliest_label, _cause(each))):
            alike = list(group)
            stretches.append(Stretch(alike[0].start_ms, alike[-1].end_ms, label or "blocked", code))
        return tuple(stretches)

    @property
    def longest_wait_ms(self) -> int:
        return max((spell.length_ms for spell in self.spells if spell.state == State.WAITING), default=0)

    def faults(self, last_page: Moment, options: Options) -> Iterator[tuple[Moment, Finding]]:
        """Yield each rule that the recording breaks, with the moment that shows it."""
        # Halfway through a slide, the old page beside the new one looks just like a drawer.
        if last_page.finding.cause.code == "drawer" and last_page.in_motion:
            yield last_page, MID_SLIDE(witness="timeline", doubtful=True, fault_probability=0.5)
        elif last_page.finding.outcome != "good":
            spell = next(spell for spell in self.spells if last_page in spell.moments)
            text = ENDS if spell.times["length"] != seconds(0) else ENDS_AT_ONCE
            yield last_page, _retold(last_page.finding, text, **spell.times)
        for spell in self.spells:
            if spell.state == State.BLOCKED and spell.length_ms >= options.longest_blocker_ms:
                limit = f"{options.longest_blocker_ms / 1000:g}"
                telling = spell.telling(options.longest_blocker_ms)
                yield telling, _retold(telling.finding, STAYS, limit=limit, **spell.times)
        waits = self._waits(WAITS_ADD_UP_WITHIN * options.longest_wait_ms)
        if waits and waits.length_ms > options.longest_wait_ms:
            telling = waits.telling(options.longest_wait_ms)
            yield telling, _long_wait(telling.finding, waits, options)

    def passing(self, last_page: Moment) -> Finding:
        return _retold(last_page.finding, PASSES, wait=seconds(self.longest_wait_ms))

    def _waits(self, window_ms: int) -> Spell | None:
        """Return the most waiting that starts within one window of time."""
        waits = [spell for spell in self.spells if spell.state == State.WAITING]
        starts = [spell.start_ms for spell in waits]
        windows = (waits[first : bisect_right(starts, start + window_ms)] for first, start in enumerate(starts))
        joined = (Spell(tuple(moment for spell in window for moment in spell.moments)) for window in windows)
        return max(joined, key=lambda spell: spell.length_ms, default=None)


def _retold(finding: Finding, text: Text, **values: str) -> Finding:
    return replace(finding, witness="timeline", reason=text(reason=finding.reason, **values))


def _long_wait(finding: Finding, waits: Spell, options: Options) -> Finding:
    values: dict[str, Any] = {"reason": finding.reason, "limit": f"{options.longest_wait_ms / 1000:g}", **waits.times}
    long = LONG_WAIT(**values)
    cause = replace(LONG_WAIT, effect=finding.effect) if finding.label else finding.cause
    return replace(finding, cause=cause, witness="timeline", reason=long.reason, advice=long.advice)


def timeline_of(moments: Sequence[Moment], options: Options) -> Timeline:
    spells = _spells(moments)
    longest_transition = min(TRANSITION_MS, options.longest_blocker_ms)
    smoothed: list[Moment] = []
    for index, spell in enumerate(spells):
        is_brief = spell.length_ms < longest_transition and not any(moment.settled for moment in spell.moments)
        host = _host(spells, index) if is_brief else None
        smoothed += [
            replace(host, start_ms=each.start_ms, end_ms=each.end_ms, settled=False) if host else each
            for each in spell.moments
        ]
    spells = _spells(smoothed)
    return Timeline(spells, _last_page(spells))


def _spells(moments: Sequence[Moment]) -> tuple[Spell, ...]:
    return tuple(Spell(tuple(group)) for _, group in groupby(moments, lambda moment: moment.state))


def _host(spells: Sequence[Spell], index: int) -> Moment | None:
    """Return the neighbour that a brief spell in motion belongs to, if it is a transition."""
    state = spells[index].state
    before = spells[index - 1].moments[-1] if index else None
    after = spells[index + 1].moments[0] if index + 1 < len(spells) else None
    if state == State.PANEL:
        return None
    # The last frame counts however brief it is, since Android records nothing after the screen's last change.
    if not after:
        return before if before and before.state == State.PANEL else None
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
    if spells[-1].state != State.PANEL:
        return spells[-1].moments[-1]
    looked_at = (spell for spell in reversed(pages) if not spell.state.is_fault or spell.length_ms >= LOOKED_AT_MS)
    last = next(looked_at, pages[-1])
    return next((moment for moment in reversed(last.moments) if moment.settled), last.moments[-1])


def _cause(moment: Moment) -> str | None:
    return None if moment.state == State.USABLE and moment.finding.label else moment.finding.cause.code
