"""summary.md holds the result and the first problems, and is short enough for a pull-request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fluency.messages import Lang, Text, joined, worded
from fluency.report import explaining, listing, texts, wording
from fluency.report.assets import Assets
from fluency.report.folder import Format
from fluency.report.tables import Table, tables
from fluency.report.wording import Row, rows
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.text import printable

SCORE = Text("Score", "得分")
RATING = Text("Rating", "评级")
THRESHOLD = Text("Threshold", "门禁分数")
ITEMS = Text("Items", "检查项")
WAIVE_THESE = Text(
    "To accept a failure, paste its waiver into fluency.toml",
    "如要接受某项未通过，把它的豁免粘贴到 fluency.toml",
)
MORE_IN_REPORT = Text("… and {count} more in report.html.", "另有 {count} 项，见 report.html。")

SIGNATURE = r"## \S+ fluency · .*</sub>\s*\Z"
# GitHub refuses a comment of over 65,536 characters. Counting bytes is on the safe side of that.
MAX_BYTES = 60_000
ROWS_SHOWN = 20
NAMES_SHOWN = 5
TEXT_SHOWN = 300
ICONS = {"passed": "✅", "failed": "❌", "incomplete": "⚠️"}


def render_markdown(report: Report, _assets: Assets) -> str:
    for shown in range(ROWS_SHOWN, 0, -1):
        text = "\n\n".join(filter(None, _blocks(report, shown))) + "\n"
        if len(text.encode()) <= MAX_BYTES:
            break
    return text


def _blocks(report: Report, shown: int) -> Iterator[str]:
    lang, gate, problems, scores = report.lang, report.gate, listing.problems(report), wording.scores(report)
    yield f"## {ICONS[gate.status]} fluency · {worded(wording.gate_text(report), lang)}"
    yield _list(map(_text, gate.reasons), shown, lang)
    thresholds = {key: f"{least:g}" for key, least in gate.min_score.items()}
    cells = [(s.name, f"**{worded(s.figure, lang)}**", s.rating, thresholds.get(s.key, "-"), s.counts) for s in scores]
    yield _grid(*worded([(texts.METRIC(), SCORE(), RATING(), THRESHOLD(), ITEMS()), *cells], lang))
    pairs = worded([(label, text) for label, text in (*wording.overall(report), *wording.tallies(report))], lang)
    facts = [f"**{label}** {_text(text)}" for label, text in pairs]
    notes = [_text(worded(note, lang)) for score in scores for note in score.notes]
    yield _list([*facts, *notes], len(facts) + shown, lang)
    listed = [(each.title, each.groups) for each in listing.to_look_at(report)]
    for title, groups in [(wording.problems_text(problems), problems), *listed]:
        if groups:
            yield f"### {worded(title, lang)}"
            yield from (block for group in groups[:shown] for block in _group(report, group))
            yield _more(len(groups) - shown, lang)
    warnings = Table("warnings", texts.WARNINGS().text(lang), (), [(w,) for w in (*gate.warnings, *report.warnings)])
    yield from (block for table in (*tables(report), warnings) if table.rows for block in _table(table, shown, lang))
    yield _waivers(report, [item for problem in problems for item in problem.items[:NAMES_SHOWN]][:shown])
    yield f"<sub>{texts.FOOTER(version=report.tool_version, model=report.model_version).text(lang)}</sub>"


def _group(report: Report, group: listing.Group) -> Iterator[str]:
    lang, (first, *rest) = report.lang, group.items
    names = wording.shortened([_name(report, item) for item in group.items], NAMES_SHOWN)
    found = [
        *rows((texts.ADVICE, first.advice), (texts.WAIVED, first.waived)),
        *explaining.leads(group.items),
        *(() if rest else explaining.notes_in_words(first)),
    ]
    place = Row(texts.PLACE(), joined(names)).line.text(lang)
    lines = [_text(first.reason), place, *(_text(row.line.text(lang)) for row in found)]
    yield f"#### {_text(' · '.join(wording.group_title(group, lang)))}"
    yield "\n".join(f"- {line}" for line in lines if line)
    if paste := explaining.paste(first):
        yield texts.PASTE().text(lang)
        yield _fenced("yaml", paste)


def _name(report: Report, item: CheckItem) -> str:
    names = filter(None, (worded(wording.title(item), report.lang), item.page, wording.location(report, item)))
    return " ".join([*map(_code, names), *(f"*{mark}*" for mark in worded(wording.marks(item), report.lang).values())])


def _table(table: Table, shown: int, lang: Lang) -> Iterator[str]:
    yield f"### {table.title} ({len(table.rows)})"
    if table.headings:
        yield _grid(table.headings, *((_code(name), *map(_text, cells)) for name, *cells in table.rows[:shown]))
        yield _more(len(table.rows) - shown, lang)
    else:
        yield _list((_text(entry) for (entry,) in table.rows), shown, lang)


def _waivers(report: Report, failures: Sequence[CheckItem]) -> str:
    offers = dict.fromkeys(wording.waiver_offer(report, item) for item in failures if not item.waived)
    # Some forges end the fold at a closing tag even inside a fence. TOML reads the escape back.
    text = "".join(offer for offer in offers if len(offer) < 2 * TEXT_SHOWN).replace("<", r"\u003c")
    summary = WAIVE_THESE().text(report.lang)
    return text and f"<details><summary>{summary}</summary>\n\n{_fenced('toml', text.splitlines())}\n\n</details>"


def _fenced(language: str, lines: Sequence[str]) -> str:
    """The fence is longer than any run of backticks inside it, so that users' text cannot close it."""
    text = "\n".join(map(printable, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}" if len(text) < MAX_BYTES // 4 else ""


def _more(count: int, lang: Lang) -> str:
    return MORE_IN_REPORT(count=count).text(lang) if count > 0 else ""


def _grid(headings: Sequence[str], *cells: Sequence[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *cells))


def _list(entries: Iterable[str], shown: int, lang: Lang) -> str:
    lines = list(entries)
    if len(lines) > shown:
        lines[shown:] = [_more(len(lines) - shown, lang)]
    return "\n".join(f"- {line}" for line in lines)


def _short(text: str) -> str:
    line = printable(text)
    return line if len(line) <= TEXT_SHOWN else line[:TEXT_SHOWN] + "…"


def _text(text: str | None) -> str:
    """Escape prose that may quote users' words."""
    line = _short(text or "").strip().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    line = re.sub(r"[\\`*_\[\]|~$]|^[-+#]|(?<=\d)[.)](?= )", r"\\\g<0>", line)
    # Forges find mentions, issue numbers and addresses after unescaping, so only an unseen joiner stops them.
    return re.sub(r"@|[#!](?=\d)|:(?=//)|\bwww(?=\.)", "\\g<0>\u2060", line, flags=re.IGNORECASE)


def _code(name: str) -> str:
    """Readers differ on what these characters do inside a code span, above all in a table."""
    return _text(name) if re.search(r"[`|<\[]", name) else f"`{_short(name)}`"


MARKDOWN = Format("summary.md", SIGNATURE, render_markdown)
