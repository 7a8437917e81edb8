"""summary.md: the result and the first problems, short enough for a pull-request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fluency.gate.waivers import waiver_keys
from fluency.messages import Lang, Text, common
from fluency.report import explaining, listing, texts, wording
from fluency.report.assets import Assets
from fluency.report.folder import Format
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.text import printable

METRIC = Text("Metric", "指标")
SCORE = Text("Score", "得分")
RATING = Text("Rating", "评级")
THRESHOLD = Text("Threshold", "门禁分数")
ITEMS = Text("Items", "检查项")
WAIVE_THESE = Text(
    "To accept a failure, paste its waiver into fluency.toml",
    "如要接受某项未通过，把它的豁免粘贴到 fluency.toml",
)
MORE_IN_REPORT = Text("… and {count} more in report.html.", "另有 {count} 项，见 report.html。")


# GitHub refuses a comment of over 65,536 characters. Counting bytes is on the safe side of that.
MAX_BYTES = 60_000
ROWS_SHOWN = 20
NAMES_SHOWN = 5
TEXT_SHOWN = 300
ICONS = {"passed": "✅", "failed": "❌", "incomplete": "⚠️"}


def render_markdown(report: Report, _assets: Assets) -> str:
    for rows in range(ROWS_SHOWN, 0, -1):
        text = "\n\n".join(filter(None, _blocks(report, rows))) + "\n"
        if len(text.encode()) <= MAX_BYTES:
            break
    return text


def _blocks(report: Report, rows: int) -> Iterator[str]:
    lang, gate = report.lang, report.gate
    yield f"## {ICONS[gate.status]} fluency · {texts.GATE[gate.status]().text(lang)}"
    yield _list(map(_text, gate.reasons), rows, lang)
    yield _metrics(report)
    against = (texts.BASELINE().text(lang), wording.baseline_text(report))
    facts = [*wording.tallies(report), *wording.overall(report), against]
    notes = [note for key, _ in wording.ordered_metrics(report) for note in wording.metric_notes(report, key)]
    lines = [f"**{label}** {text}" for label, text in facts if text]
    yield _list([*lines, *map(_text, notes)], len(lines) + rows, lang)
    problems = listing.problems(report)
    if problems:
        yield f"### {wording.problems_text(problems, lang)}"
        yield from (_problem(failures, lang) for failures in problems[:rows])
        yield _more(len(problems) - rows, lang)
    for heading, items in (
        (texts.DOUBTFUL_PASSES, listing.doubtful_passes(report)),
        (texts.EXCLUSIONS, listing.with_status(report, "excluded")),
        (texts.BY_PEOPLE, listing.screenshots_decided_by_people(report)),
        (texts.PENDING, listing.with_status(report, "pending")),
    ):
        cells = [_item(item, lang) for item in items[:rows]]
        yield _table(heading, (texts.ITEM, texts.RESULT, texts.REASON), cells, len(items), lang)
    yield from _scorecard_details(report, rows)
    for heading, lines in (
        (texts.FIXED, [_code(name) for name in wording.fixed_titles(report)]),
        (texts.WAIVERS, [f"{_code(waiver_keys(use))} {_text(wording.waiver_text(use, lang))}" for use in gate.waivers]),
        (texts.WARNINGS, [_text(warning) for warning in (*gate.warnings, *report.warnings)]),
        (texts.LEFT_OUT, [_text(each.reason) for each in report.left_out]),
    ):
        if lines:
            yield f"### {heading().text(lang)} ({len(lines)})\n\n{_list(lines, rows, lang)}"
    yield _waivers(report, [item for failures in problems for item in failures[:NAMES_SHOWN]][:rows])
    yield f"<sub>{texts.FOOTER(version=report.tool_version, model=report.model_version).text(lang)}</sub>"


def _metrics(report: Report) -> str:
    lang = report.lang
    rows = [
        (
            common.METRICS[key]().text(lang),
            f"**{wording.score_text(metric, lang)}**",
            wording.rating_text(metric, lang),
            f"{report.gate.min_score[key]:g}" if key in report.gate.min_score else "-",
            wording.counts_text(metric, lang),
        )
        for key, metric in wording.ordered_metrics(report)
    ]
    return _grid((METRIC, SCORE, RATING, THRESHOLD, ITEMS), rows, lang)


def _problem(failures: Sequence[CheckItem], lang: Lang) -> str:
    first = failures[0]
    names = [_name(item, lang) for item in failures[:NAMES_SHOWN]]
    if len(failures) > NAMES_SHOWN:
        names.append(texts.MORE(count=len(failures) - NAMES_SHOWN).text(lang))
    rows = [
        (texts.ADVICE().text(lang), first.advice),
        (texts.WAIVED().text(lang), first.waived),
        *explaining.leads(failures, lang),
        *(explaining.notes(first, lang) if len(failures) == 1 else ()),
    ]
    lines = [
        _text(first.reason),
        wording.labelled(texts.PLACE().text(lang), common.COMMA().text(lang).join(names), lang),
        *(_text(wording.labelled(label, text, lang)) for label, text in rows if text),
    ]
    heading = wording.problem_title(failures, lang)
    return f"#### {_text(' · '.join(heading))}\n\n" + "\n".join(f"- {line}" for line in lines if line)


def _name(item: CheckItem, lang: Lang) -> str:
    marks = "".join(f" *{mark}*" for mark in wording.marks(item, lang).values())
    return _code(wording.title(item, lang)) + marks


def _item(item: CheckItem, lang: Lang) -> tuple[str, ...]:
    advice = [(texts.ADVICE().text(lang), item.advice)] if item.advice else []
    notes = [wording.labelled(label, text, lang) for label, text in (*advice, *explaining.notes(item, lang))]
    result = wording.kind(item, lang) if item.verdict else wording.cause(item, lang)
    return _name(item, lang), _text(result), "<br>".join(map(_text, filter(None, (item.reason, *notes))))


def _scorecard_details(report: Report, rows: int) -> Iterator[str]:
    if (card := report.scorecard) is None:
        return
    lang = report.lang
    findings = [
        (_code(wording.finding_place(f)), wording.finding_kind(f, lang), _text(f.message), _text(f.fix))
        for f in listing.findings(report)
    ]
    timings = [(_code(timing.api), wording.timing_text(timing, lang)) for timing in card.timings]
    features = [(_text(feature.name), _text(wording.feature_text(feature, lang))) for feature in card.features]
    headings = (texts.PLACE, texts.RESULT, texts.REASON, texts.ADVICE)
    yield _table(texts.FINDINGS, headings, findings[:rows], len(findings), lang)
    yield _table(texts.TIMINGS, (texts.API, texts.RESULT), timings[:rows], len(timings), lang)
    yield _table(texts.FEATURES, (texts.FEATURE, texts.RESULT), features[:rows], len(features), lang)


def _waivers(report: Report, failures: Sequence[CheckItem]) -> str:
    offers = dict.fromkeys(wording.waiver_offer(report, item) for item in failures if not item.waived)
    # Each line starts with one of our own keys, so no name can close the fence. TOML reads the escape back.
    text = "\n\n".join(offer for offer in offers if len(offer) < 2 * TEXT_SHOWN).replace("<", r"\u003c")
    summary = WAIVE_THESE().text(report.lang)
    return text and f"<details><summary>{summary}</summary>\n\n```toml\n{text}\n```\n\n</details>"


def _table(title: Text, headings: Sequence[Text], rows: Sequence[Sequence[str]], total: int, lang: Lang) -> str:
    """`rows` are the first of `total`."""
    if not rows:
        return ""
    blocks = [f"### {title().text(lang)} ({total})", _grid(headings, rows, lang), _more(total - len(rows), lang)]
    return "\n\n".join(filter(None, blocks))


def _more(count: int, lang: Lang) -> str:
    return MORE_IN_REPORT(count=count).text(lang) if count > 0 else ""


def _grid(headings: Sequence[Text], rows: Sequence[Sequence[str]], lang: Lang) -> str:
    head = [heading().text(lang) for heading in headings]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _list(entries: Iterable[str], shown: int, lang: Lang) -> str:
    lines = list(entries)
    if len(lines) > shown:
        lines[shown:] = [_more(len(lines) - shown, lang)]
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


MARKDOWN = Format("summary.md", r"## \S+ fluency · .*</sub>\s*\Z", render_markdown)
