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
from fluency.lint.flaws import Excerpt, Flaw, FlawKind
from fluency.lint.language import fold
from fluency.lint.passages import Block, Kind
from fluency.messages import Text
from fluency.values.places import Place

UNCLOSED_FENCE = FlawKind(
    "unclosed-fence",
    Text(
        "Malformed Markdown: this code block is never closed, so what follows was read as code.",
        "Markdown 格式有误：该代码块没有结束，其后的内容都被当作代码。",
    ),
    Text("Close it with a line of the same marks.", "用同样的标记另起一行结束代码块。"),
)
UNCLOSED_FRONT_MATTER = FlawKind(
    "unclosed-front-matter",
    Text("Malformed Markdown: the front matter is never closed.", "Markdown 格式有误：文件头的 YAML 没有结束。"),
    Text("End it with a line of three hyphens.", "用单独一行 --- 结束它。"),
)
BAD_FRONT_MATTER = FlawKind(
    "bad-front-matter",
    Text(
        "Malformed Markdown: the front matter is not valid YAML at this line.",
        "Markdown 格式有误：文件头的 YAML 在这一行有语法错误。",
    ),
    Text(
        "Pair its quotes and brackets, and quote a value that has a colon.",
        "检查引号和括号是否配对；含冒号的值请加引号。",
    ),
)

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w-]+ ?[:：])(?P<yaml>.*?\n)(?P<end>---|\.\.\.)[ \t]*$", re.S | re.M)
_OPEN_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w-]+ ?[:：]")
_MAX_LEAD = 200

# People type lists, and paste them from word processors, in ways that Markdown does not know.
_WIDE_SPACE = "\u00a0\u3000"
_INDENT = re.compile(rf"^[ \t{_WIDE_SPACE}]+|(?<=#)[{_WIDE_SPACE}]", re.MULTILINE)
_TYPED_MARKER = re.compile(
    rf"""^(?P<indent>[ \t>]*) (?:
        [•·・●○◦▪■□◆◇▶►➢✓✔☑\uf0b7①-⑳－＊–—]    # a bullet, or a number in a circle
      | [-*+] (?=[{_WIDE_SPACE}]) | - (?=[`\u4e00-\u9fff])  # a dash without a plain space
      | [(（]? (?:\d\d?|[一二三四五六七八九十]+) [、)）．]    # 1、 (1) 一、
      | \d\d? \. (?=[`{_WIDE_SPACE}\u4e00-\u9fff])           # 1. without a plain space
    ) [ {_WIDE_SPACE}]*""",
    re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True)
class Markdown:
    blocks: tuple[Block, ...]
    flaws: tuple[Flaw, ...]
    """These say where it is malformed. The rest is read all the same."""


def read_markdown(path: Path, file: str) -> Markdown:
    text = read_text(path, limit_mb=1)
    front = _FRONT_MATTER.match(text)
    # Blank lines in the front matter's place keep the line numbers.
    body = "\n" * front[0].count("\n") + text[front.end() :] if front else text
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline").parse(_with_plain_lists(body))
    blocks = list(_blocks(file, tokens, text.split("\n")))
    flaws = list(_unclosed_fences(file, tokens))
    if front:
        line = text.count("\n", 0, front.start("yaml")) + 1
        blocks.insert(0, Block(file=file, line=line, source=front["yaml"], kind="code"))
        flaws += _bad_yaml(file, front["yaml"], line)
    elif _OPEN_FRONT_MATTER.match(text):
        flaws.append(UNCLOSED_FRONT_MATTER.at(Excerpt(Place(file, 1), "---"), certain=False))
    return Markdown(tuple(blocks), tuple(flaws))


def _with_plain_lists(text: str) -> str:
    spaced = _INDENT.sub(lambda found: found[0].replace("\u00a0", " ").replace("\u3000", " "), text)
    return _TYPED_MARKER.sub(r"\g<indent>- ", spaced)


def _blocks(file: str, tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Block]:
    headings: dict[str, str] = {}
    lists: list[tuple[int, str]] = []
    columns: list[str] = []
    lead = last = ""

    def block(token: Token, kind: Kind, source: str, cells: Sequence[str] = ()) -> Block:
        group, introduction = lists[-1] if lists else (None, lead)
        return Block(
            file=file,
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
            # From the file's own lines, since no marker in code is a list's.
            first = _line(token) - (token.type != "fence")
            yield block(token, "code", "\n".join(lines[first : first + _count_lines(token)]))


def _plain(source: str) -> str:
    return fold(source).replace("`", "")[-_MAX_LEAD:]


def _count_lines(code: Token) -> int:
    return len(code.content.removesuffix("\n").split("\n")) if code.content else 0


def _line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def _unclosed_fences(file: str, tokens: Sequence[Token]) -> Iterator[Flaw]:
    for token in tokens:
        # A closed fence spans its content and two more lines.
        if token.type == "fence" and token.map and token.map[1] - token.map[0] < _count_lines(token) + 2:
            yield UNCLOSED_FENCE.at(Excerpt(Place(file, _line(token)), token.markup + token.info), certain=False)


def _bad_yaml(file: str, source: str, first_line: int) -> Iterator[Flaw]:
    try:
        # Parsed and not loaded, so that no alias is expanded.
        for _ in yaml.parse(source, Loader=yaml.SafeLoader):
            pass
    except yaml.YAMLError as error:
        mark = (error.context_mark or error.problem_mark) if isinstance(error, yaml.MarkedYAMLError) else None
        offset = min(mark.line, source.count("\n") - 1) if mark else 0
        place = Excerpt(Place(file, first_line + offset), source.split("\n")[offset])
        yield BAD_FRONT_MATTER.at(place, certain=False)
