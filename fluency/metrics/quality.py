"""性能质量: one item for each SKILL.md and each API. Timing is shown and not scored."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from fluency.messages import Text
from fluency.project import SKILL_FILE, Project
from fluency.scoring import shown
from fluency.values.items import CheckItem
from fluency.values.places import Place
from fluency.values.run import Call, Run
from fluency.values.scores import ApiTiming, Finding

DOCUMENT_PASSED = Text("No error under the seven document rules.", "7 项文档质量检测未发现错误。")
DOCUMENT_FAILED = Text("Rule {rule}, {file}:{line}: {message}", "规则 {rule}，{file}:{line}：{message}")
DOCUMENT_MISSING = Text("There is no SKILL.md to check.", "没有可检测的 SKILL.md。")


def quality_items(
    project: Project, findings: Iterable[Finding], *, count_warnings: bool = False
) -> Iterator[CheckItem]:
    """An error counts against the API that it concerns or, where there is none, against the SKILL.md."""
    units = dict.fromkeys(
        (skill.name, unit) for skill in project.skills for unit in (SKILL_FILE, *(api.name for api in skill.apis))
    )
    errors: dict[tuple[str | None, str | None], Finding] = {}
    for finding in findings:
        if finding.rule is not None and (count_warnings or finding.severity == "error"):
            unit = finding.api if (finding.skill, finding.api) in units else SKILL_FILE
            errors.setdefault((finding.skill, unit), finding)
    missing = {(skill.name, SKILL_FILE) for skill in project.skills if not (skill.folder / SKILL_FILE).is_file()}
    for skill, unit in units:
        item = CheckItem(
            id=f"document:{skill}:{unit}",
            metric="quality",
            indicator="document",
            case=f"{skill}/{unit}",
            status="passed",
            reason=DOCUMENT_PASSED(),
        )
        if error := errors.get((skill, unit)):
            reason = DOCUMENT_FAILED(rule=error.rule, file=error.file, line=error.line, message=error.message)
            item = replace(item, status="failed", cause=error.code, reason=reason, advice=error.fix)
            item = replace(item, location=Place(error.file, error.line))
        elif (skill, unit) in missing:
            item = replace(item, status="excluded", cause="missing-file", reason=DOCUMENT_MISSING())
        yield item


def api_timings(run: Run, timeout_s: float) -> tuple[ApiTiming, ...]:
    by_api: dict[str, list[Call]] = defaultdict(list)
    for call in (call for case in run.cases for turn in case.turns for call in turn.calls):
        by_api[call.api].append(call)
    return tuple(_timing(api, calls, timeout_s * 1000) for api, calls in sorted(by_api.items()))


def _timing(api: str, calls: Sequence[Call], timeout_ms: float) -> ApiTiming:
    timed = [call.duration_ms for call in calls if call.duration_ms is not None]
    # A call that was recorded with neither a result nor an error says nothing of success.
    known = [call for call in calls if call.error or call.result is not None]
    succeeded = sum(not call.error and (call.duration_ms or 0) < timeout_ms for call in known)
    return ApiTiming(
        api=api,
        calls=len(calls),
        median_ms=statistics.median(timed) if timed else None,
        max_ms=max(timed, default=None),
        timed_out=sum(duration >= timeout_ms for duration in timed),
        success=shown(Fraction(100 * succeeded, len(known))) if known else None,
    )
