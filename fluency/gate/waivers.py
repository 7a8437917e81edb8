"""Accepted failures. They pass the gate, and still count in the score."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from fluency.gate.matching import is_case, is_cause, is_page
from fluency.gate.outcomes import Outcome, about
from fluency.messages import Lang, say
from fluency.settings.gate import Waiver
from fluency.values.items import CheckItem
from fluency.values.report import WaiverUse
from fluency.values.text import printable

OFFERED_FOR = timedelta(days=30)


def waive(
    items: Sequence[CheckItem], waivers: Sequence[Waiver], today: date
) -> tuple[list[CheckItem], tuple[WaiverUse, ...]]:
    """The items with their waived failures marked, and what became of each waiver."""
    failures = [item for item in items if item.status == "failed"]
    reasons: dict[str, str] = {}
    uses = []
    for waiver in waivers:
        covered = [item.id for item in failures if _covers(waiver, item)]
        expired = waiver.until is not None and waiver.until < today
        if not expired:
            reasons |= dict.fromkeys(covered, waiver.reason)
        uses.append(
            WaiverUse(
                case=waiver.case,
                page=waiver.page,
                cause=waiver.cause,
                reason=waiver.reason,
                until=waiver.until.isoformat() if waiver.until else None,
                state="expired" if expired else "used" if covered else "unused",
                failures=len(covered),
            )
        )
    return [replace(item, waived=reasons[item.id]) if item.id in reasons else item for item in items], tuple(uses)


def waiver_outcomes(items: Sequence[CheckItem], uses: Sequence[WaiverUse], lang: Lang) -> Iterator[Outcome]:
    if waived := [item for item in items if item.waived]:
        yield Outcome("passed", about("gate.waived", waived, lang))
    for use in uses:
        if use.state != "used":
            yield Outcome("warning", say(f"gate.waiver-{use.state}", lang, keys=waiver_keys(use), until=use.until))


def waiver_keys(use: WaiverUse) -> str:
    keys = {"case": use.case, "page": use.page, "cause": use.cause}
    return ", ".join(f'{key} = "{value}"' for key, value in keys.items() if value)


def offered_waiver(item: CheckItem, today: date, lang: Lang) -> str:
    """A waiver for this failure, to paste into fluency.toml."""
    values = {"case": item.case, "cause": item.cause or item.verdict, "reason": say("gate.waiver-reason", lang)}
    lines = [f"{key} = {_toml_string(value)}" for key, value in values.items() if value]
    return "\n".join(["[[gate.waivers]]", *lines, f"until = {today + OFFERED_FOR}"])


def _covers(waiver: Waiver, item: CheckItem) -> bool:
    tests = ((is_case, waiver.case), (is_page, waiver.page), (is_cause, waiver.cause))
    return all(test(item, pattern) for test, pattern in tests if pattern is not None)


def _toml_string(text: str) -> str:
    # TOML cannot spell the stray bytes of a file name that is not Unicode, so a wildcard stands for them.
    quoted = json.dumps(re.sub("[\ud800-\udfff]+", "*", text), ensure_ascii=False)
    return "".join(char if printable(char) == char else f"\\u{ord(char):04x}" for char in quoted)
