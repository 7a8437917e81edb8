"""A parsed file, and the one way of naming a file, line and field in an error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.messages import Message, Text

AT_LINE = Text("{path}, line {line}", "{path} 第 {line} 行")
IN_FILE = Text("{place}: {field} {problem}.", "{place}：{field} {problem}。")
IN_CASE = Text("{place}: case {case}: {field} {problem}.", "{place}：用例 {case}：{field} {problem}。")
WHOLE = Text("its content", "其内容")
MUST_BE = {
    dict: Text("must be an object with named fields", "须为带字段名的对象"),
    list: Text("must be a list", "须为列表"),
    str: Text("must be text", "须为文本"),
    int: Text("must be a whole number", "须为整数"),
    float: Text("must be a number", "须为数字"),
    bool: Text("must be true or false", "须为 true 或 false"),
}

Location = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

# Deeper than any field of ours, and short enough for one line.
MAX_PARTS_SHOWN = 8


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: Any
    find_line: Callable[[Location], int | None]
    """None where the file has no value there."""

    def line(self, location: Location) -> int:
        """The line of that value or, where it is absent, of the nearest one that would hold it."""
        outwards = (location[:length] for length in range(len(location), -1, -1))
        return next(filter(None, map(self.find_line, outwards)), 1)

    def remark(self, location: Location, problem: Message) -> Message:
        """A sentence about one field. In a run or a plan, it names the case."""
        place = AT_LINE(path=self.path, line=self.line(location))
        match location:
            case ("cases", int(index), *inner):
                case = self.data["cases"][index]
                name = case.get("id") if isinstance(case, dict) else None
                label = f'"{name}"' if isinstance(name, str | int) and name else index + 1
                return IN_CASE(place=place, case=label, field=dotted(inner), problem=problem)
        return IN_FILE(place=place, field=dotted(location), problem=problem)

    def error(self, location: Location, problem: Message) -> UsageError:
        return UsageError(self.remark(location, problem))

    def expect(self, value: object, kind: type, location: Location) -> Any:
        """`value`, if it is of the type that the format has at `location`. For files whose shape is not ours."""
        if not isinstance(value, kind):
            raise self.error(location, MUST_BE[kind]())
        return value


def dotted(location: Sequence[int | str]) -> str:
    """Lists are counted from 1, as reports count turns."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location[:MAX_PARTS_SHOWN])
    return "".join(parts).lstrip(".") or WHOLE()
