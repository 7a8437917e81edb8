"""Accepted failures. They pass the gate, and still count in the score."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from fluency.gate.matching import by_device, is_case, is_cause, is_page, is_page_or_card, matches
from fluency.gate.outcomes import Outcome, about, some
from fluency.gate.unjudged import is_unjudged
from fluency.messages import Message, Text, joined
from fluency.settings.gate import Waiver
from fluency.values.items import CheckItem
from fluency.values.names import stable
from fluency.values.report import WaiverUse
from fluency.values.text import printable

WAIVED = Text("waived failures ({count}): {names}", "已豁免 {count} 项未通过：{names}")
WAIVER_EXPIRED = Text("the waiver for {keys} expired after {until}", "{keys} 的豁免已于 {until} 到期")
WAIVER_UNUSED = Text(
    "the waiver for {keys} is unused: it matches no failure", "{keys} 的豁免未被使用：没有匹配到未通过项"
)
COVERS = Text("{keys} covers {count}", "{keys} 覆盖 {count} 项")
EACH_COVERS = Text("failures under each waiver: {names}", "各条豁免覆盖的未通过项：{names}")
OFFER = Text(
    '[[gate.waivers]]\n{keys}\nreason = "Accepted for now: say why here"\nuntil = {until}\n',
    '[[gate.waivers]]\n{keys}\nreason = "暂时接受：请在此写明原因"\nuntil = {until}\n',
)

OFFERED_FOR = timedelta(days=30)
KEYS = ("case", "turn", "step", "device", "page", "cause")


def waive(
    items: Sequence[CheckItem], waivers: Sequence[Waiver], today: date
) -> tuple[list[CheckItem], tuple[WaiverUse, ...]]:
    """Give the items with their waived failures marked, and what became of each waiver.

    An item that was not judged counts as failed, so it can be waived too.
    """
    failures = [each for item in items if item.status == "failed" or is_unjudged(item) for each in by_device(item)]
    by_turn = defaultdict(list)
    for item in failures:
        by_turn[_turn(item)].append(item)
    reasons: dict[tuple[str, str | None], str] = {}
    uses = []
    for waiver in waivers:
        candidates = by_turn[_turn(waiver)] if waiver.exact else failures
        covered = [(item.id, item.device) for item in candidates if _covers(waiver, item)]
        expired = waiver.until is not None and waiver.until < today
        if not expired:
            reasons |= dict.fromkeys(covered, waiver.reason)
        uses.append(
            WaiverUse(
                **{key: getattr(waiver, key) for key in KEYS},
                reason=waiver.reason,
                until=waiver.until.isoformat() if waiver.until else None,
                state="expired" if expired else "used" if covered else "unused",
                failures=len(covered),
            )
        )

    def marked(item: CheckItem) -> CheckItem:
        found = [reasons.get((item.id, device)) for device in item.wrong_on or [item.device]]
        return replace(item, waived=found[0]) if all(found) else item

    return list(map(marked, items)), tuple(uses)


def waiver_outcomes(items: Sequence[CheckItem], uses: Sequence[WaiverUse]) -> Iterator[Outcome]:
    if waived := [item for item in items if item.waived]:
        yield Outcome("passed", about(WAIVED, waived))
        counts = (COVERS(keys=f"[{waiver_keys(use)}]", count=use.failures) for use in uses if use.state == "used")
        yield Outcome("passed", EACH_COVERS(names=some(counts)))
    for use in uses:
        if use.state == "expired":
            yield Outcome("warning", WAIVER_EXPIRED(keys=waiver_keys(use), until=use.until))
        elif use.state == "unused":
            yield Outcome("warning", WAIVER_UNUSED(keys=waiver_keys(use)))


def waiver_keys(use: WaiverUse) -> str:
    values = {key: getattr(use, key) for key in KEYS}
    return ", ".join(
        f"{key} = {value}" if key == "turn" else f'{key} = "{value}"' for key, value in values.items() if value
    )


def offered_waiver(item: CheckItem, today: date) -> Message:
    """Give the lines to paste into fluency.toml that waive this one failure, in any trial."""
    return joined((_offered(each, today) for each in by_device(item)), "\n")


def _offered(item: CheckItem, today: date) -> Message:
    step = item.step if item.step and item.step.strip() else None
    values = {"case": item.case, "turn": item.turn, "step": step, "device": item.device}
    values["cause"] = item.cause or item.verdict
    lines = [f"{key} = {_toml(value)}" for key, value in values.items() if value]
    return OFFER(keys="\n".join([*lines, "exact = true"]), until=today + OFFERED_FOR)


def _covers(waiver: Waiver, item: CheckItem) -> bool:
    if waiver.cause is not None and not is_cause(item, waiver.cause):
        return False
    # A page item is known by the route that its card named, too.
    names_page = is_page_or_card if item.indicator == "page" else is_page
    if waiver.page is not None and not names_page(item, waiver.page):
        return False
    if waiver.exact:
        return _step_and_device(waiver) == _step_and_device(item)
    patterns = ((item.step, waiver.step), (item.device, waiver.device))
    return (
        (waiver.case is None or is_case(item, waiver.case))
        and waiver.turn in (None, item.turn)
        and all(name is not None and matches(name, pattern) for name, pattern in patterns if pattern is not None)
    )


def _turn(named: Waiver | CheckItem) -> Hashable:
    return printable(named.case or ""), named.turn


def _step_and_device(named: Waiver | CheckItem) -> Hashable:
    """A step's name may hold the time at which it ran."""
    return stable(printable(named.step or "")).strip(), printable(named.device or "")


def _toml(value: str | int) -> str:
    # TOML cannot hold the stray bytes of a name that is not Unicode, so both sides compare them as escapes.
    return json.dumps(printable(value), ensure_ascii=False) if isinstance(value, str) else str(value)
