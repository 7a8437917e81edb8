"""Blocks of a document, and their sentences."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from fluency.lint.language import IDENTIFIER, fold
from fluency.values.places import Place

# Longer runs are cut, which is what keeps the word lists' time linear.
_MAX_SENTENCE = 400
_SENTENCE = re.compile(
    rf"""[^\s。！？；;.!?](?:
        [^。！？；;.!?\n【]
      | (?<=e\.g)\. | (?<=i\.e)\. | [.!?](?!\s)        # not a full stop
      | [。！？](?=[」』”"])                            # inside a quotation
      | (?<![\s）)】])【(?![^】\n]{{0,12}}】\s*(?:[①禁严]))  # emphasis, not a label that opens a new remark
      | (?<![.:：])\n(?=[ \t>]*[a-z`]) | (?<=[,，、a-z])\n  # a wrapped line
    ){{0,{_MAX_SENTENCE}}}""",
    re.VERBOSE,
)
_LINE = re.compile(rf"\S[^\n]{{0,{_MAX_SENTENCE}}}")

Kind = Literal["heading", "paragraph", "item", "row", "code", "api", "parameter", "output"]


@dataclass(frozen=True, eq=False, kw_only=True)
class Block:
    """Holds a paragraph, list item, table row or code block of Markdown, or one description in mcp.json."""

    file: str
    line: int
    source: str
    kind: Kind
    headings: tuple[str, ...] = ()
    lead: str = ""
    """This line introduces it: a parent item, a line that ends in a colon, or else its heading."""
    group: int | None = None
    """The items of one list share this, as do the rows of one table."""
    cells: Mapping[str, str] = field(default_factory=dict)
    """A row has its cells under their columns' titles."""
    api: str | None = None
    parameter: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    @property
    def in_markdown(self) -> bool:
        return self.kind not in ("api", "parameter", "output")

    @cached_property
    def text(self) -> str:
        return fold(self.source).replace("`", "")

    @cached_property
    def context(self) -> str:
        """Rules that look beyond one sentence read this much of the block."""
        return self.text[: 2 * _MAX_SENTENCE]

    @cached_property
    def passages(self) -> tuple["Passage", ...]:
        return tuple(self._split())

    def _split(self) -> Iterator["Passage"]:
        line, counted = self.line, 0
        # A diagram's lines are no wrapped sentences.
        splitter = _LINE if self.kind == "code" else _SENTENCE
        for found in splitter.finditer(self.source):
            if self.in_markdown:
                line += self.source.count("\n", counted, found.start())
                counted = found.start()
            marked = fold(found[0])
            yield Passage(self, Place(self.file, line), found[0].strip(), marked, marked.replace("`", ""))


@dataclass(frozen=True, eq=False)
class Passage:
    """Holds one sentence as it is written (`quote`), folded (`marked`), and folded without backticks (`text`)."""

    block: Block
    place: Place
    quote: str
    marked: str
    text: str

    @property
    def context(self) -> str:
        """These words may complete it. An API's description speaks of many things, so there it stands alone."""
        return self.text if self.block.kind == "api" else self.block.context

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(IDENTIFIER.findall(self.text)))
