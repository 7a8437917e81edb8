"""Failures that fail the run whatever its score."""

from collections.abc import Sequence
from dataclasses import replace

from fluency.gate.matching import is_case_in_any_folder, is_cause, is_page_or_card
from fluency.gate.outcomes import Outcome, about
from fluency.messages import Text
from fluency.settings.gate import Veto
from fluency.values.items import CheckItem

VETO_VERDICT = Text('verdict "{pattern}"', "判定“{pattern}”")
VETO_CASE = Text('case "{pattern}"', "用例“{pattern}”")
VETO_PAGE = Text('page "{pattern}"', "页面“{pattern}”")
VETOED = Text("failures under the veto on {rule} ({count}): {names}", "{rule}一票否决，{count} 项未通过：{names}")
VETO_IDLE = Text(
    "the veto on {rule} matches nothing that was evaluated", "{rule}的一票否决没有匹配到任何已评估的检查项"
)
VETO_UNSEEN = Text(
    "items under the veto on {rule} could not be evaluated ({count}): {names}",
    "{rule}一票否决，但有 {count} 项未能评估：{names}",
)


def veto(items: Sequence[CheckItem], vetoes: Veto) -> tuple[list[CheckItem], list[Outcome]]:
    """The items with their vetoed failures marked, and the reasons."""
    outcomes = []
    vetoed: set[str] = set()
    kinds = (
        (VETO_VERDICT, is_cause, vetoes.verdicts),
        (VETO_CASE, is_case_in_any_folder, vetoes.cases),
        (VETO_PAGE, is_page_or_card, vetoes.pages),
    )
    for kind, test, patterns in kinds:
        for pattern in patterns:
            meant = [item for item in items if test(item, pattern)]
            rule = kind(pattern=pattern)
            if failures := [item for item in meant if item.status == "failed" and not item.waived]:
                vetoed.update(item.id for item in failures)
                outcomes.append(Outcome("failed", about(VETOED, failures, rule=rule)))
            elif unseen := [item for item in meant if item.status == "excluded"]:
                outcomes.append(Outcome("incomplete", about(VETO_UNSEEN, unseen, rule=rule)))
            elif kind is not VETO_VERDICT and not any(item.status in ("passed", "failed") for item in meant):
                # A typing slip would otherwise switch the veto off unseen.
                outcomes.append(Outcome("warning", VETO_IDLE(rule=rule)))
    return [replace(item, vetoed=True) if item.id in vetoed else item for item in items], outcomes
