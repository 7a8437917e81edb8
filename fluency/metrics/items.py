"""What the items of every metric share: unique ids, and the fields that a finding fills."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fluency.values.causes import Finding, Outcome
from fluency.values.items import CheckItem, Status, Weighed
from fluency.values.run import Shot

STATUSES: dict[Outcome, Status] = {"good": "passed", "fault": "failed", "unjudged": "excluded"}


class Ids:
    """Where a name comes again, it gets ~2, ~3 and so on."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def unique(self, name: str) -> str:
        self._seen[name] += 1
        return name if self._seen[name] == 1 else f"{name}~{self._seen[name]}"


def ruled(item: CheckItem, finding: Finding, weighed: Iterable[Finding] = ()) -> CheckItem:
    """Give the item the result of the finding that decided it."""
    passed = finding.outcome == "good"
    return replace(
        item,
        status=STATUSES[finding.outcome],
        cause=None if passed else finding.cause.code,
        cause_name=None if passed else finding.cause.name(),
        reason=finding.reason,
        advice=finding.advice,
        doubtful=finding.doubtful,
        region=finding.region,
        fault_probability=finding.fault_probability,
        location=finding.location,
        judged_by=finding.person,
        weighed=tuple(dict.fromkeys(_weighed(each, finding) for each in weighed)),
    )


def own_evidence(shot: Shot) -> dict[str, Any]:
    """The driver's text is left out, since the item's `text` holds it."""
    return {key: value for key, value in shot.evidence.items() if key != "text"}


def _weighed(finding: Finding, deciding: Finding) -> Weighed:
    return Weighed(
        cause=finding.cause.code,
        name=finding.cause.name(),
        effect=finding.effect,
        witness=finding.witness,
        confidence=finding.confidence,
        decided=(finding.cause, finding.witness) == (deciding.cause, deciding.witness),
    )
