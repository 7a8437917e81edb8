"""What the items of every metric share: unique ids, and the fields that a ruling fills."""

from collections import Counter
from dataclasses import replace

from fluency.values.causes import Ruling
from fluency.values.items import CheckItem


class Ids:
    """Where a name comes again, it gets ~2, ~3 and so on."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def unique(self, name: str) -> str:
        self._seen[name] += 1
        return name if self._seen[name] == 1 else f"{name}~{self._seen[name]}"


def ruled(item: CheckItem, ruling: Ruling) -> CheckItem:
    effect = ruling.cause.verdict
    passed = effect in ("ok", "right-page")
    return replace(
        item,
        status="passed" if passed else "excluded" if effect == "not-evaluated" else "failed",
        cause=None if passed else ruling.cause.code,
        cause_name=None if passed else ruling.cause.name(),
        reason=ruling.reason,
        advice=ruling.advice,
        doubtful=ruling.doubtful,
        region=ruling.region,
        judged_by=ruling.person,
    )
