"""Rule 1, 不声明不存在的接口: the documents ask for no API that mcp.json lacks.

Most names in a skill are fields, values or code. One counts as an API only where it is used as one.
"""

import difflib
from collections.abc import Iterator, Set
from typing import NamedTuple

from fluency.lint.documents import Documents, Surroundings
from fluency.lint.flaws import Certainty, Flaw, FlawKind, sure_if
from fluency.lint.language import IDENTIFIER, clause_after, clause_before, has_prohibition, is_forbidden, name_words
from fluency.lint.passages import Passage
from fluency.lint.words import apis as words
from fluency.messages import Text

UNKNOWN_API = FlawKind(
    "unknown-api",
    Text("{name} is used as an API, and no mcp.json has it.", "文档把 {name} 当作接口，但 MCP 清单中没有它。"),
    Text(
        "Use the name in mcp.json{hint}, add the API, or declare a runtime alias under [lint.aliases].",
        "改用 mcp.json 中的名称{hint}、补上该接口，或在 [lint.aliases] 中声明运行时别名。",
    ),
    once_for_a_name=True,
)
UNDECLARED_ALIAS = FlawKind(
    "undeclared-alias",
    Text(
        "{name} is in no mcp.json, and only the text calls it an alias.", "MCP 清单中没有 {name}，只有文档称它是别名。"
    ),
    Text(
        "Use the name in mcp.json{hint} or, if the alias works at run time, declare it under [lint.aliases].",
        "改用 mcp.json 中的名称{hint}；若别名在运行时确实生效，请在 [lint.aliases] 中声明。",
    ),
    once_for_a_name=True,
)

# A suggestion costs a pass over every name, so a flood of findings goes without.
_MAX_SUGGESTIONS = 50
# Low, since getOrderList should still suggest queryOrders.
_LIKENESS = 0.45
# How many characters speak of a name: before it, after it, and at the end of the line above its list.
_BEFORE, _AFTER, _ABOVE = 40, 8, 20


class Use(NamedTuple):
    """A name in a sentence."""

    passage: Passage
    name: str
    start: int
    end: int
    heads_an_entry: bool
    """It opens an item of a list in which other items open with real APIs."""
    tabled: bool
    """It stands in a table's column of real APIs."""

    @property
    def before(self) -> str:
        return self.passage.marked[: self.start]

    @property
    def after(self) -> str:
        return self.passage.marked[self.end :]

    @property
    def called(self) -> bool:
        return bool(words.CALLED.search(self.before[-_BEFORE:]))


def check(documents: Documents) -> Iterator[Flaw]:
    around = documents.around
    aliases = {name for passage in documents.prose if _declares_alias(passage, around) for name in passage.names}
    hints: dict[str, str] = {}
    for use in _unknown_names(documents):
        certainty = _used_as_an_api(use, around)
        if not certainty or _is_not_offered(use):
            continue
        name, passage = use.name, use.passage
        if name not in hints:
            nearest = (
                difflib.get_close_matches(name, documents.apis, 1, _LIKENESS) if len(hints) < _MAX_SUGGESTIONS else []
            )
            hints[name] = f" ({nearest[0]}?)" if nearest else ""
        # Without app.json, the other skills are unknown.
        elsewhere = around.project.app is None and words.ANOTHER_SKILL.search(passage.text)
        certain = certainty == Certainty.SURE and not (elsewhere or name in aliases or _may_be_called_by_code(use))
        kind = UNDECLARED_ALIAS if name in aliases else UNKNOWN_API
        yield kind.at(passage, passage.block.api or name, certain=certain, name=name, hint=hints[name])


def _unknown_names(documents: Documents) -> Iterator[Use]:
    known, schema_words = documents.around.callable_names, documents.around.schema_words
    lists = {passage.block.group for passage in documents.prose if _leading_name(passage) in known} - {None}
    columns = {column for passage in documents.prose for column, name in _api_cells(passage).items() if name in known}
    for passage in documents.passages:
        leading = _leading_name(passage) if passage.block.group in lists else None
        cells = {cell for column, cell in _api_cells(passage).items() if column in columns}
        for found in words.NAME.find_all(passage.marked):
            name = found[0]
            if name not in known and name not in schema_words and name not in words.PLATFORM_NAMES:
                yield Use(passage, name, found.start(), found.end(), name == leading, name in cells)


def _used_as_an_api(use: Use, around: Surroundings) -> Certainty:
    parts, called = name_words(use.name), use.called or use.tabled
    labelled, quoted = words.LABELLED_AS_AN_API.search(use.after), use.before.endswith("`")
    if len(parts) == 1 or use.name.isupper():
        # A plain word is a name only in backticks, or as in 调用 refund 接口.
        in_chinese = labelled and not use.before[-4:].isascii()
        return Certainty.SURE if use.name.islower() and called and (quoted or in_chinese) else Certainty.NO
    fetches = parts[0] in words.FETCHING_VERBS or parts[0] == "check"
    field_like = parts[-1] in (words.NEVER_AN_API if fetches else words.FIELD_ENDINGS)
    verb_first = parts[0] in words.VERBS and not field_like
    if use.name[0].isupper() and not verb_first:
        # 调用 DeepSeek 接口 names a product.
        return Certainty.SURE if called and quoted else Certainty.NO
    if called or (labelled and (verb_first or words.USED.search(use.before[-_BEFORE:]))):
        return Certainty.SURE
    if field_like:
        return Certainty.NO
    if words.THE_API_IS.search(use.before[-_BEFORE:]):
        return Certainty.MAYBE
    neighbours = _real_neighbours(use, around.callable_names)
    if verb_first:
        return Certainty.SURE if use.heads_an_entry or neighbours else _by_its_verb(use, parts, around)
    # Beside an API stand its fields too. A name with no verb in it needs a list of nothing but APIs.
    return sure_if(neighbours > 1) if neighbours or use.heads_an_entry else Certainty.NO


def _by_its_verb(use: Use, parts: list[str], around: Surroundings) -> Certainty:
    if parts[0] in words.FETCHING_VERBS or words.BEHAVES_AS_AN_API.search(use.after):
        return Certainty.SURE
    if not words.USED.search(use.before[-_BEFORE:]):
        return Certainty.NO
    # loadOrders, beside a real queryOrders, is no field.
    lookalike = "".join(parts[1:]) in around.name_endings
    return sure_if(parts[0] in words.PLAIN_VERBS or lookalike or words.ARROW.search(use.before))


def _is_not_offered(use: Use) -> bool:
    """It is named only to say that it is not to be called, or is not there."""
    text, lead = use.passage.marked, use.passage.block.lead
    own_clause = clause_before(text, use.start)
    # After a call, "the order does not exist" is about the order.
    remark = clause_after(text, use.end) if use.called else f"{use.after} {lead[-_ABOVE:]}"
    absent = words.NOT_OFFERED.search(own_clause) or words.NOT_OFFERED.search(remark)
    return bool(absent or words.INSTEAD_OF.search(own_clause) or is_forbidden(text, use.start, lead))


def _may_be_called_by_code(use: Use) -> bool:
    block = use.passage.block
    near = f"{' '.join(block.headings[-1:])} {block.lead[-_ABOVE:]} {use.before} {use.after[:_AFTER]}"
    # In a code block, only a call verb or an arrow tells an API from the author's own function.
    own_function = block.kind == "code" and not use.called and not words.ARROW.search(use.before)
    return own_function or bool(words.CALLED_BY_CODE.search(near))


def _real_neighbours(use: Use, known: Set[str]) -> int:
    """How many real APIs stand in one unbroken list with the name."""
    before, after = use.before, use.after
    count, end, start = 0, len(before), 0
    for name in reversed([*IDENTIFIER.finditer(before)]):
        if name[0] in known and words.BETWEEN_NAMES.is_all_of(before[name.end() : end]):
            count, end = count + 1, name.start()
    for name in IDENTIFIER.finditer(after):
        if name[0] in known and words.BETWEEN_NAMES.is_all_of(after[start : name.start()]):
            count, start = count + 1, name.end()
    return count


def _leading_name(passage: Passage) -> str | None:
    """The name with which a list item or a table row opens."""
    found = passage is passage.block.passages[0] and words.HEADS_AN_ENTRY.starts(passage.marked)
    return found["name"] if found else None


def _api_cells(passage: Passage) -> dict[tuple[int | None, str], str]:
    """The compound names that stand alone in a table's column of APIs, by table and column."""
    block = passage.block
    cells = {title: cell.strip(" `*") for title, cell in block.cells.items() if words.API_COLUMN.search(title)}
    return {(block.group, title): cell for title, cell in cells.items() if words.COMPOUND_NAME.is_all_of(cell)}


def _declares_alias(passage: Passage, around: Surroundings) -> bool:
    said = words.ALIAS.search(f"{passage.block.lead} {' '.join(passage.block.cells)} {passage.text}")
    denied = has_prohibition(passage.text) or words.THERE_IS_NONE.search(passage.text)
    return bool(said and not denied) and not around.api_names.isdisjoint(passage.names)
