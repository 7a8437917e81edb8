"""Failures that fail the run whatever its score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fluency.gate.matching import is_case_in_any_folder, is_cause, is_page_or_card
from fluency.gate.outcomes import Outcome, about
from fluency.gate.unjudged import is_unjudged
from fluency.messages import Message, Text
from fluency.settings.gate import Veto
from fluency.values.items import CheckItem
from fluency.values.tiers import is_challenge, is_must_pass

VETO_TIER = Text("must-pass cases", "必过用例")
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
    """Give the items with their vetoed failures marked, and the reasons."""
    outcomes = []
    vetoed: set[str] = set()
    for rule, meant, must_match in _rules([item for item in items if not is_challenge(item.tags)], vetoes):
        if failures := [item for item in meant if item.status == "failed" and not item.waived]:
            vetoed.update(item.id for item in failures)
            outcomes.append(Outcome("failed", about(VETOED, failures, rule=rule)))
        elif unseen := [item for item in meant if is_unjudged(item) and not item.waived]:
            outcomes.append(Outcome("incomplete", about(VETO_UNSEEN, unseen, rule=rule)))
        elif must_match and not any(item.status in ("passed", "failed") for item in meant):
            # A typing slip would otherwise switch the veto off unseen.
            outcomes.append(Outcome("warning", VETO_IDLE(rule=rule)))
    return [replace(item, vetoed=True) if item.id in vetoed else item for item in items], outcomes


def _rules(items: Sequence[CheckItem], vetoes: Veto) -> Iterator[tuple[Message, list[CheckItem], bool]]:
    """Yield each veto's name, the items under it, and whether a good run has any such."""
    yield VETO_TIER(), [item for item in items if is_must_pass(item.tags)], False
    for verdict in vetoes.verdicts:
        # A screenshot that was not judged might have any verdict.
        meant = [i for i in items if is_cause(i, verdict) or (i.indicator == "fluency" and is_unjudged(i))]
        yield VETO_VERDICT(pattern=verdict), meant, False
    for case in vetoes.cases:
        yield VETO_CASE(pattern=case), [item for item in items if is_case_in_any_folder(item, case)], True
    for page in vetoes.pages:
        yield VETO_PAGE(pattern=page), [item for item in items if is_page_or_card(item, page)], True
