"""Failures that fail the run whatever its score."""

from collections.abc import Sequence
from dataclasses import replace

from fluency.gate.matching import is_case, is_cause, is_page
from fluency.gate.outcomes import Outcome, about
from fluency.messages import Lang, say
from fluency.settings.gate import Veto
from fluency.values.items import CheckItem


def veto(items: Sequence[CheckItem], vetoes: Veto, lang: Lang) -> tuple[list[CheckItem], list[Outcome]]:
    """The items with their vetoed failures marked, and the reasons."""
    outcomes = []
    vetoed: set[str] = set()
    kinds = (("verdict", is_cause, vetoes.verdicts), ("case", is_case, vetoes.cases), ("page", is_page, vetoes.pages))
    for kind, test, patterns in kinds:
        for pattern in patterns:
            meant = [item for item in items if test(item, pattern)]
            rule = say(f"gate.veto-{kind}", lang, pattern=pattern)
            if failures := [item for item in meant if item.status == "failed" and not item.waived]:
                vetoed.update(item.id for item in failures)
                outcomes.append(Outcome("failed", about("gate.vetoed", failures, lang, rule=rule)))
            elif kind != "verdict" and not any(item.status in ("passed", "failed") for item in meant):
                # A typing slip or a lost screenshot would otherwise switch the veto off unseen.
                outcomes.append(Outcome("warning", say("gate.veto-idle", lang, rule=rule)))
    return [replace(item, vetoed=True) if item.id in vetoed else item for item in items], outcomes
