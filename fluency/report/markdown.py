"""summary.md: the result and the first failures, short enough for a pull-request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from fluency.gate.waivers import offered_waiver
from fluency.messages import Lang, Text, common, say
from fluency.report import wording
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.text import printable

BASELINE = Text("Against the baseline", "与基线对比")
FOOTER = Text(
    "fluency {version}, model {model}. Scores are predictions: WeChat's own review decides.",
    "fluency {version}，模型 {model}。分数为预测值，以微信评测结果为准。",
)
WAIVE_THESE = Text(
    "To accept a failure, paste its waiver into fluency.toml",
    "如要接受某项未通过，把它的豁免粘贴到 fluency.toml",
)
MORE_IN_REPORT = Text("… and {count} more in report.html.", "另有 {count} 项，见 report.html。")


# GitHub refuses a comment of over 65,536 characters. Counting bytes is on the safe side of that.
MAX_BYTES = 60_000
ROWS_SHOWN = 20
TEXT_SHOWN = 300
ICONS = {"passed": "✅", "failed": "❌", "incomplete": "⚠️"}


def render_markdown(report: Report) -> str:
    for rows in range(ROWS_SHOWN, 0, -1):
        text = "\n\n".join(filter(None, _blocks(report, rows))) + "\n"
        if len(text.encode()) <= MAX_BYTES:
            break
    return text


def _blocks(report: Report, rows: int) -> Iterator[str]:
    lang, gate = report.lang, report.gate
    yield f"## {ICONS[gate.status]} fluency · {say(f'report.gate-{gate.status}', lang)}"
    yield _list(map(_text, gate.reasons), rows, lang)
    yield _metrics(report)
    facts = [*wording.overall(report), (BASELINE().text(lang), wording.baseline_text(report))]
    yield _list((f"**{label}** {text}" for label, text in facts if text), ROWS_SHOWN, lang)
    yield _list((_text(note) for _, metric in wording.ordered_metrics(report) for note in metric.notes), rows, lang)
    failures = wording.failures(report)
    for code, items in (
        ("failures", failures),
        ("doubtful-passes", wording.doubtful_passes(report)),
        ("exclusions", wording.with_status(report, "excluded")),
    ):
        yield _table(code, ("item", "result", "reason", "advice"), [_item(item, lang) for item in items], rows, lang)
    yield from _scorecard_details(report, rows)
    for code, lines in (
        ("fixed", [_code(name) for name in wording.fixed_titles(report)]),
        ("warnings", [_text(warning) for warning in (*gate.warnings, *report.warnings)]),
        ("left-out", [_text(each.reason) for each in report.left_out]),
    ):
        if lines:
            yield f"### {say(f'report.{code}', lang)} ({len(lines)})\n\n{_list(lines, rows, lang)}"
    yield _waivers(report, failures[:rows])
    yield f"<sub>{FOOTER(version=report.tool_version, model=report.model_version).text(lang)}</sub>"


def _metrics(report: Report) -> str:
    lang = report.lang
    rows = [
        (
            say(f"common.metric-{key}", lang),
            f"**{wording.score_text(metric, lang)}**",
            wording.rating_text(metric, lang),
            f"{report.gate.min_score[key]:g}" if key in report.gate.min_score else "-",
            wording.counts_text(metric, lang),
        )
        for key, metric in wording.ordered_metrics(report)
    ]
    return _grid(("metric", "score", "rating", "threshold", "items"), rows, lang)


def _item(item: CheckItem, lang: Lang) -> tuple[str, ...]:
    result = common.REPORT_COMMA().text(lang).join([wording.kind(item, lang), *wording.marks(item, lang).values()])
    return _code(wording.title(item, lang)), _text(result), _text(item.reason), _text(item.waived or item.advice)


def _scorecard_details(report: Report, rows: int) -> Iterator[str]:
    if (card := report.scorecard) is None:
        return
    lang = report.lang
    findings = [
        (_code(wording.finding_place(f)), wording.finding_kind(f, lang), _text(f.message), _text(f.fix))
        for f in wording.findings(report)
    ]
    timings = [(_code(timing.api), wording.timing_text(timing, lang)) for timing in card.timings]
    features = [(_text(feature.name), _text(wording.feature_text(feature, lang))) for feature in card.features]
    yield _table("findings", ("place", "result", "reason", "advice"), findings, rows, lang)
    yield _table("timings", ("api", "result"), timings, rows, lang)
    yield _table("features", ("feature-name", "result"), features, rows, lang)


def _waivers(report: Report, failures: Sequence[CheckItem]) -> str:
    today = date.fromisoformat(report.created_at[:10])
    offers = dict.fromkeys(offered_waiver(item, today).text(report.lang) for item in failures if not item.waived)
    # Each line starts with one of our own keys, so no name can close the fence. TOML reads the escape back.
    text = "\n\n".join(offer for offer in offers if len(offer) < 2 * TEXT_SHOWN).replace("<", r"\u003c")
    summary = WAIVE_THESE().text(report.lang)
    return text and f"<details><summary>{summary}</summary>\n\n```toml\n{text}\n```\n\n</details>"


def _table(code: str, headings: Sequence[str], rows: Sequence[Sequence[str]], shown: int, lang: Lang) -> str:
    if not rows:
        return ""
    blocks = [f"### {say(f'report.{code}', lang)} ({len(rows)})", _grid(headings, rows[:shown], lang)]
    if len(rows) > shown:
        blocks.append(MORE_IN_REPORT(count=len(rows) - shown).text(lang))
    return "\n\n".join(blocks)


def _grid(headings: Sequence[str], rows: Sequence[Sequence[str]], lang: Lang) -> str:
    head = [say(f"report.{code}", lang) for code in headings]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _list(entries: Iterable[str], shown: int, lang: Lang) -> str:
    lines = list(entries)
    if len(lines) > shown:
        lines[shown:] = [MORE_IN_REPORT(count=len(lines) - shown).text(lang)]
    return "\n".join(f"- {line}" for line in lines)


def _short(text: str) -> str:
    line = printable(text)
    return line if len(line) <= TEXT_SHOWN else line[:TEXT_SHOWN] + "…"


def _text(text: str | None) -> str:
    """Prose that may quote users' words."""
    line = _short(text or "").strip().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    line = re.sub(r"[\\`*_\[\]|~$]|^[-+#]|(?<=\d)[.)](?= )", r"\\\g<0>", line)
    # Forges find mentions, issue numbers and addresses after unescaping, so only an unseen joiner stops them.
    return re.sub(r"@|[#!](?=\d)|:(?=//)|\bwww(?=\.)", "\\g<0>\u2060", line, flags=re.IGNORECASE)


def _code(name: str) -> str:
    """Readers differ on what these characters do inside a code span, above all in a table."""
    return _text(name) if re.search(r"[`|<\[]", name) else f"`{_short(name)}`"
