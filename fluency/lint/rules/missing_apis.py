"""Rule 1, 不声明不存在的接口: the documents ask for no API that mcp.json lacks.

Most names in a skill are fields, values or code. One counts as an API only where it is used as one.
"""

import difflib
import re
from collections.abc import Iterator

from fluency.lint.documents import Documents, Surroundings
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import COMPOUND_NAME, IDENTIFIER, clause_after, clause_before, is_forbidden, name_words
from fluency.lint.passages import Passage
from fluency.lint.wordlists import WordLists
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

words = WordLists("missing_apis")

# A suggestion costs a pass over every name, so a flood of findings goes without.
_MAX_SUGGESTIONS = 50
# The bar is low, since getOrderList should still suggest queryOrders.
_LIKENESS = 0.45
# This many characters before a name, or at the end of the line above its list, speak of it.
_NEAR = 30
# A name stands by itself, unlike those in `wx.login`, `preview*`, `size=large`, `pages/list` or a URL.
_NAME = re.compile(
    r"(?<![\w.*$#@{<-])(?<!-skill/)(?<![ `(]/)[A-Za-z]\w*(?![\w*=\[-]|\.\w|/[a-z]+\b|://)",
    re.ASCII,
)
_HEAD_OF_AN_ENTRY = re.compile(r"[| `*]*([A-Za-z]\w*)[ `*]*(?:[:|(—–-]|$)", re.ASCII)
_CLOSING_MARKS = " `\"'」』】)"


def check(documents: Documents) -> Iterator[Flaw]:
    around = documents.around
    aliases = {name for passage in documents.prose if _declares_alias(passage, around) for name in passage.names}
    # A list or a table's column that has one real API holds APIs.
    lists = {key for each in documents.prose for key, name in _entries(each) if name in around.callable_names}
    hints: dict[str, str] = {}
    for passage in documents.passages:
        text, listed = passage.marked, {name: key[1] for key, name in _entries(passage) if key in lists}
        for found in _NAME.finditer(text):
            name, before, after = found[0], text[: found.start()], text[found.end() :]
            # A plain word is a name only in backticks, or as in 调用 refund 接口.
            plain = name.isalpha() and name.islower() and not before.endswith("`") and before[-4:].isascii()
            known = name in around.callable_names or name in around.schema_words
            if plain or known or words.platform_names.is_all_of(name):
                continue
            called = bool(listed.get(name) or words.called.ends(before[-_NEAR:]))
            certain = _is_an_api(name, before, after, around, called=called, listed=name in listed)
            if certain is None or _is_not_offered(passage, found, called=called):
                continue
            if name not in hints:
                nearest = difflib.get_close_matches(
                    name, documents.apis if len(hints) < _MAX_SUGGESTIONS else (), 1, _LIKENESS
                )
                hints[name] = f" ({nearest[0]}?)" if nearest else ""
            # Without app.json, the other skills are unknown.
            elsewhere = around.project.app is None and words.another_skill.search(passage.text)
            certain = certain and not (
                elsewhere or name in aliases or _may_be_code(passage, before, after, called=called)
            )
            kind = UNDECLARED_ALIAS if name in aliases else UNKNOWN_API
            yield kind.at(passage, passage.block.api or name, certain=certain, name=name, hint=hints[name])


def _is_an_api(name: str, before: str, after: str, around: Surroundings, *, called: bool, listed: bool) -> bool | None:
    """Returns True where the name is surely used as an API, False where it may be, and None where it is not."""
    parts, quoted, following = name_words(name), before.endswith("`"), after.lstrip(_CLOSING_MARKS)
    labelled = words.labelled.starts(following)
    if len(parts) == 1 or name.isupper():
        return True if name.islower() and called and (quoted or labelled) else None
    fetches = words.fetching_verbs.is_all_of(parts[0])
    field_like = (words.never_an_api if fetches or parts[0] == "check" else words.field_endings).is_all_of(parts[-1])
    verb_first, used = words.verbs.is_all_of(parts[0]) and not field_like, words.used.ends(before[-_NEAR:])
    if name[0].isupper() and not verb_first:
        # 调用 DeepSeek 接口 names a product.
        return True if called and quoted else None
    if called or (labelled and (verb_first or used)):
        return True
    if field_like:
        return None
    if words.the_api_is.ends(before[-_NEAR:]):
        return False
    neighbours = _real_neighbours(before, after, around)
    if not verb_first:
        # Beside an API stand its fields too. A name with no verb in it needs a list of nothing but APIs.
        return neighbours > 1 if neighbours or listed else None
    if (
        listed
        or neighbours
        or fetches
        or after.lstrip("`").startswith("(")
        or words.behaves_as_an_api.starts(following)
    ):
        return True
    # loadOrders, beside a real queryOrders, is no field.
    lookalike = "".join(parts[1:]) in around.name_endings
    return (words.plain_verbs.is_all_of(parts[0]) or lookalike or _after_an_arrow(before)) if used else None


def _is_not_offered(passage: Passage, name: re.Match[str], *, called: bool) -> bool:
    """Spots a name that is given only to say that it is not to be called, or is not there."""
    text, lead = passage.marked, passage.block.lead
    own_clause = clause_before(text, name.start())
    # After a call, "the order does not exist" is about the order.
    remark = clause_after(text, name.end()) if called else f"{text[name.end() :]} {lead[-_NEAR:]}"
    absent = words.not_offered.search(own_clause) or words.not_offered.search(remark)
    return bool(absent or words.instead_of.search(own_clause[-14:]) or is_forbidden(text, name.start(), lead))


def _may_be_code(passage: Passage, before: str, after: str, *, called: bool) -> bool:
    block = passage.block
    # In a code block, only a call verb or an arrow tells an API from the author's own function.
    if block.kind == "code" and not called and not _after_an_arrow(before):
        return True
    return bool(words.called_by_code.search(" ".join([*block.headings[-1:], block.lead[-_NEAR:], before, after[:8]])))


def _after_an_arrow(before: str) -> bool:
    return before.rstrip(" `").endswith(("→", "->"))


def _real_neighbours(before: str, after: str, around: Surroundings) -> int:
    """Counts the real APIs that stand in one unbroken list with the name."""
    count = 0
    for text, step in ((before, -1), (after, 1)):
        text = re.sub(r",? (?:and|or) ", ",", text)
        for name, gap in zip(IDENTIFIER.findall(text)[::step], IDENTIFIER.split(text)[::step], strict=False):
            if name not in around.callable_names or not words.between_names.is_all_of(gap.strip(" `")):
                break
            count += 1
    return count


def _entries(passage: Passage) -> Iterator[tuple[tuple[int, str], str]]:
    """Yields the name that opens a list item or a row, and those alone in a column of APIs, by list and column."""
    block = passage.block
    if block.group is None:
        return
    if passage is block.passages[0] and (head := _HEAD_OF_AN_ENTRY.match(passage.marked)):
        yield (block.group, ""), head[1]
    for title, cell in block.cells.items():
        if words.api_column.search(title) and COMPOUND_NAME.fullmatch(name := cell.strip(" `*")):
            yield (block.group, title), name


def _declares_alias(passage: Passage, around: Surroundings) -> bool:
    said = words.alias.search(f"{passage.block.lead} {' '.join(passage.block.cells)} {passage.text}")
    return bool(said and not words.prohibition.search(passage.text)) and not around.api_names.isdisjoint(passage.names)
