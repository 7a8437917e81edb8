"""Items and reports for the tests of the gate, the reports, review and trend. Scores and the gate are the real ones."""

import hashlib
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from fluency.checks.classifier import DIALOG
from fluency.gate.deciding import Policy
from fluency.messages import Message
from fluency.pipeline.reporting import Findings, build_report, in_language
from fluency.scoring import score_items, with_score
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem
from fluency.values.run import Run
from fluency.values.scores import ApiTiming, FeatureCoverage, Finding, Metric, Scorecard

LATER = Message("Open it later.", "请稍后再打开。")
FAULT = {
    "verdict": "blocked",
    "cause": "dialog",
    "cause_name": DIALOG.name(),
    "reason": DIALOG.reason(),
    "advice": LATER,
}
HOSTILE = '<script>alert(1)</script>"&]]>|`[x](http://a.test)\x1b[31m\x00\u202e\n# @team \udcff'


def shot(case, status="passed", *, trial=1, device=None, **fields):
    usual = {
        "passed": {"verdict": "ok"},
        "failed": FAULT,
        "excluded": {"cause": "empty-file", "reason": "The file is empty.", "advice": "Capture it again."},
    }[status]
    return CheckItem(
        **{
            "id": f"fluency:{case}:1:{device or ''}:{trial}",
            "metric": "interaction",
            "indicator": "fluency",
            "case": case,
            "turn": 1,
            "trial": trial,
            "device": device,
            "status": status,
            "screenshot": f"{case}.png",
            **usual,
            **fields,
        }
    )


def shots(passed=0, failed=0, excluded=0):
    counts = {"passed": passed, "failed": failed, "excluded": excluded}
    return [shot(f"{status}-{number}", status) for status, count in counts.items() for number in range(count)]


def trials(case, results, **fields):
    """`results` spells each trial: + passed, x failed, . excluded."""
    statuses = {"+": "passed", "x": "failed", ".": "excluded"}
    return [shot(case, statuses[mark], trial=number, **fields) for number, mark in enumerate(results, 1)]


def reply(case, status, indicator="text", **fields):
    usual = {"id": f"{indicator}:{case}:1", "metric": "delivery", "query": "来一杯拿铁", "reply": "已为你选好拿铁"}
    return CheckItem(**{**usual, **fields}, indicator=indicator, case=case, turn=1, status=status)


def wrong_page(case, **fields):
    usual = {"cause": "dead-card", "cause_name": Message("Dead card", "卡片无效"), "reason": "The card opens nothing."}
    return reply(case, "failed", "page", **{**usual, **fields})


def pictured(item, file, root):
    """The item with a real file as its screenshot."""
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    return replace(item, screenshot=file.relative_to(root).as_posix(), sha256=digest)


def report_of(
    items, *, root=Path(), lang="en", model_version=None, min_score=None, baseline=None, wrong_pages=(), **settings
):
    keys = dict.fromkeys(["interaction", *(item.metric for item in items)])
    found = Findings(items, {key: score_items(key, items) for key in keys}, wrong_pages)
    report = build_report(Run(root.resolve(), ()), found, Policy(GateSettings(**settings), min_score, baseline))
    return in_language(replace(report, model_version=model_version or report.model_version), lang)


def scorecard_report(items=(), *, root=Path(), lang="en", text="先确认"):
    """All four metrics, with `text` wherever a project's own words appear."""
    document = CheckItem(id="document:shop", metric="quality", indicator="document", case="shop", status="failed")
    items = [*(items or shots(passed=1)), reply("a", "passed"), reply("b", "pending"), replace(document, reason=text)]
    metrics = {key: score_items(key, items) for key in ("interaction", "delivery", "quality")}
    metrics["delivery"] = replace(metrics["delivery"], notes=("Judge the pending items.",))
    metrics["coverage"] = with_score("coverage", Metric(), Fraction(5005, 57))
    finding = {"rule": 2, "code": "unconfirmed-delete", "severity": "error", "file": "SKILL.md", "line": 96}
    card = Scorecard(
        rating="insufficient",
        composite=61.5,
        first_review="failed",
        findings=(Finding(**finding, message=f"Deletes unasked: {text}", quote=text, fix="Ask the user first."),),
        timings=(ApiTiming(api="selectDrink", calls=3, median_ms=420, max_ms=91000, timed_out=1),),
        features=(FeatureCoverage(name="咖啡点单", weight=0.32, coverage=0.9, missing=(text,)),),
    )
    run = Run(root.resolve(), (), app_id="wx0000000000000000", task_name=text)
    return in_language(build_report(run, Findings(items, metrics, scorecard=card), Policy()), lang)
