"""Items and reports for the tests of the gate, the reports, review and trend. Scores and the gate are the real ones."""

import hashlib
import unicodedata
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from fractions import Fraction
from io import StringIO
from pathlib import Path

import typer

from fluency.checks.kinds import DIALOG
from fluency.cli.options import Format
from fluency.cli.output import finish
from fluency.gate.deciding import Policy
from fluency.messages import Message
from fluency.pipeline.reporting import Results, build_report, in_language
from fluency.scoring import score_items, with_score
from fluency.settings.gate import GateSettings
from fluency.values.items import CheckItem, Weighed
from fluency.values.places import Place
from fluency.values.report import ScoreChange
from fluency.values.run import Call, Card, Case, Conversation, LedgerRow, Run, Turn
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
    """Give the item a real file as its screenshot."""
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    return replace(item, screenshot=file.relative_to(root).as_posix(), sha256=digest)


def report_of(
    items, *, root=Path(), lang="en", model_version=None, min_score=None, baseline=None, wrong_pages=(), **settings
):
    keys = dict.fromkeys(["interaction", *(item.metric for item in items)])
    found = Results(items, {key: score_items(key, items) for key in keys}, wrong_pages)
    report = build_report(Run(root.resolve(), ()), found, Policy(GateSettings(**settings), min_score, baseline))
    return in_language(replace(report, model_version=model_version or report.model_version), lang)


def scorecard_report(items=(), *, root=Path(), lang="en", text="先确认"):
    """Give a report of all four metrics, with `text` wherever a project's own words appear."""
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
    return in_language(build_report(run, Results(items, metrics, scorecard=card), Policy()), lang)


def source_report(screens, *, lang="en"):
    """Give a run from source with a crash, an unanswered request and an undecided page, against a baseline."""
    asked = {"function": {"name": "searchDrinks", "arguments": '{"keyword": "拿铁"}'}}
    messages = (
        {"role": "user", "content": "来一杯拿铁"},
        {"role": "assistant", "content": None, "tool_calls": [asked]},
    )
    order = Turn(
        query="来一杯拿铁",
        reply="已为你选好拿铁",
        calls=(Call("searchDrinks", 42, {"keyword": "拿铁"}, {"drinkId": 7}),),
        card=Card("/pages/order?id=7", "去下单"),
        conversation=Conversation(messages, "tiny-model", 1234, 900),
    )
    crash = {"verdict": "blank", "cause": "script-error", "cause_name": "Script error", "reason": "The page threw."}
    weighed = (
        Weighed(
            cause="script-error", name="Script error", effect="blank", witness="driver", confidence=1, decided=True
        ),
        Weighed(cause="white", name="White page", effect="blank", witness="pixels", confidence=0.9),
    )
    gap = {"missing": ["GET https://api.example.com/menu"], "paste": "responses:\n  - {url: /menu, json: {}}"}
    pictures = {
        "blank/white.png": shot("order", "failed", **crash, weighed=weighed, location=Place("pages/order.js", 12)),
        "blank/spinner.png": shot("menu", "excluded", cause="unanswered-request", evidence=gap, size=(9, 9)),
        "ok/dark.png": shot("night", "excluded", cause="undecided", fault_probability=0.41, size=(9, 9)),
    }
    items = [*(pictured(item, screens / file, screens) for file, item in pictures.items()), shot("gone")]
    cases = (Case("order", (order,), ("must-pass",)), Case("menu", (Turn(calls=(Call("getMenu"),)),), ("challenge",)))
    run = Run(screens, cases, ledger=(LedgerRow("old.tar.gz", "unread", "damaged", "It is cut off."),))
    timing = ApiTiming(api="searchDrinks", calls=4, median_ms=42, max_ms=50, timed_out=0, success=75.0)
    results = Results(
        items[:-1], {"interaction": score_items("interaction", items[:-1])}, scorecard=Scorecard(timings=(timing,))
    )
    report = build_report(run, results, Policy(baseline=report_of(items)))
    change = ScoreChange(group="skills", name="drinks", metric="interaction", before=87.5, after=12.5)
    report = replace(
        report,
        project_root="shop",
        settings_file="../fluency.toml",
        skills={"drinks": {"interaction": 12.5, "delivery": None}},
        baseline=replace(report.baseline, changes=(change,)),
    )
    return in_language(report, lang)


def printed(report, *, verbose=True):
    """Give what a command prints of the report, on both streams."""
    with redirect_stdout(screen := StringIO()), redirect_stderr(screen), suppress(typer.Exit):
        finish(report, format=Format.text, out=None, separate_assets=False, verbose=verbose)
    return screen.getvalue()


def rows_on_screen(text):
    """Wrap as a terminal of 100 columns does, which moves a wide character whole to the next row."""
    rows = 0
    for line in text.splitlines():
        rows, column = rows + 1, 0
        for char in line:
            width = 2 if unicodedata.east_asian_width(char) in "WF" else 1
            if column + width > 100:
                rows, column = rows + 1, 0
            column += width
    return rows
