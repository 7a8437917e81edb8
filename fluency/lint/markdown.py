"""Markdown to blocks that know their line, heading and introduction."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from fluency.files import read_text
from fluency.lint.faults import Fault, Place
from fluency.lint.language import fold
from fluency.lint.passages import Block, Kind

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w-]+ ?[:：])(?P<yaml>.*?\n)(?P<end>---|\.\.\.)[ \t]*$", re.S | re.M)
_OPEN_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w-]+ ?[:：]")
_MAX_LEAD = 200


@dataclass(frozen=True)
class Markdown:
    path: Path
    text: str
    blocks: tuple[Block, ...]
    faults: tuple[Fault, ...]
    """Where it is malformed. The rest is read all the same."""


def read_markdown(path: Path) -> Markdown:
    text = read_text(path, limit_mb=1)
    front = _FRONT_MATTER.match(text)
    # Blank lines in the front matter's place keep the line numbers.
    body = "\n" * front[0].count("\n") + text[front.end() :] if front else text
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline").parse(body)
    blocks = list(_blocks(path, tokens, text.split("\n")))
    faults = list(_unclosed_fences(path, tokens))
    if front:
        line = text.count("\n", 0, front.start("yaml")) + 1
        blocks.insert(0, Block(path=path, line=line, source=front["yaml"], kind="code"))
        faults += _bad_yaml(path, front["yaml"], line)
    elif _OPEN_FRONT_MATTER.match(text):
        faults.append(Fault("unclosed-front-matter", "warning", Place(path, 1, "---")))
    return Markdown(path, text, tuple(blocks), tuple(faults))


def _blocks(path: Path, tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Block]:
    headings: dict[str, str] = {}
    lists: list[tuple[int, str]] = []
    columns: list[str] = []
    lead = last = ""

    def block(token: Token, kind: Kind, source: str, cells: Sequence[str] = ()) -> Block:
        group, introduction = lists[-1] if lists else (None, lead)
        return Block(
            path=path,
            line=_line(token) + (token.type == "fence"),
            source=source,
            kind=kind,
            headings=tuple(headings.values()),
            lead=introduction,
            group=group,
            cells=dict(zip(columns, cells, strict=False)),
        )

    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            source = tokens[index + 1].content
            lead = _plain(source)
            headings = {tag: title for tag, title in headings.items() if tag < token.tag} | {token.tag: lead}
            yield block(token, "heading", source)
        elif token.type == "paragraph_open":
            source = tokens[index + 1].content
            last = _plain(source)
            if not lists:
                lead = next(reversed(headings.values()), "")
            yield block(token, "item" if lists else "paragraph", source)
            if not lists and (last.endswith(":") or source.endswith("**")):
                lead = last
        elif token.type in ("bullet_list_open", "ordered_list_open", "table_open"):
            lists.append((index, last if lists else lead))
        elif token.type in ("bullet_list_close", "ordered_list_close", "table_close"):
            lists.pop()
        elif token.type == "tr_open":
            row = takewhile(lambda each: each.type != "tr_close", (tokens[at] for at in range(index, len(tokens))))
            cells = [_plain(each.content) for each in row if each.type == "inline"]
            if tokens[index - 1].type == "thead_open":
                columns = cells
            else:
                yield block(token, "row", lines[_line(token) - 1], cells)
        elif token.type in ("fence", "code_block"):
            yield block(token, "code", token.content)


def _plain(source: str) -> str:
    return fold(source).replace("`", "")[-_MAX_LEAD:]


def _line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def _unclosed_fences(path: Path, tokens: Sequence[Token]) -> Iterator[Fault]:
    for token in tokens:
        # A closed fence spans its content and two more lines.
        if token.type == "fence" and token.map:
            content_lines = len(token.content.removesuffix("\n").split("\n")) if token.content else 0
            if token.map[1] - token.map[0] < content_lines + 2:
                yield Fault("unclosed-fence", "warning", Place(path, _line(token), token.markup + token.info))


def _bad_yaml(path: Path, source: str, first_line: int) -> Iterator[Fault]:
    try:
        # Parsed and not loaded, so that no alias is expanded.
        for _ in yaml.parse(source, Loader=yaml.SafeLoader):
            pass
    except yaml.YAMLError as error:
        mark = (error.context_mark or error.problem_mark) if isinstance(error, yaml.MarkedYAMLError) else None
        offset = min(mark.line, source.count("\n") - 1) if mark else 0
        place = Place(path, first_line + offset, source.split("\n")[offset])
        yield Fault("bad-front-matter", "warning", place, params={"error": getattr(error, "problem", error)})
