"""Sentences in English and Chinese.

A `Text` is declared at the top of the file that uses it, or in `common` if several do. Calling it fills in its
values and gives a `Message`, which keeps both languages until an output chooses one.
"""

import locale
import os
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from string import Formatter
from typing import Any, Literal, Self, TypeVar, cast

Lang = Literal["en", "zh"]
T = TypeVar("T")


class Message(str):
    """A sentence in both languages.

    As a string it is the English one, so it fits the text fields of a report. Build longer ones with a `Text` or
    `joined`: an f-string or `+` would keep only the English.
    """

    chinese: str

    def __new__(cls, english: str, chinese: str) -> Self:
        message = super().__new__(cls, english)
        message.chinese = chinese
        return message

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return str(self), self.chinese

    def text(self, lang: Lang) -> str:
        return self.chinese if lang == "zh" else str(self)


@dataclass(frozen=True)
class Text:
    """Two `str.format` patterns that take the same values."""

    english: str
    chinese: str

    def __post_init__(self) -> None:
        if placeholders(self.english) != placeholders(self.chinese):
            raise ValueError(f"The Chinese takes other values than the English: {self.english}")

    def __call__(self, **values: object) -> Message:
        """A value may itself be a `Message`."""
        in_chinese = {name: value.chinese if isinstance(value, Message) else value for name, value in values.items()}
        return Message(self.english.format(**values), self.chinese.format(**in_chinese))


def placeholders(pattern: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(pattern) if name}


def joined(parts: Iterable[str], separator: str = Message(", ", "、")) -> Message:
    """Like `str.join`, but messages keep both their languages."""
    listed = list(parts)
    return Message(separator.join(listed), worded(separator, "zh").join(worded(listed, "zh")))


def worded(value: T, lang: Lang) -> T:
    """The same value, with each message in it, at any depth, as plain text in one language."""
    found: Any = value
    if isinstance(found, Message):
        found = found.text(lang)
    elif type(found) in (list, tuple):
        found = type(found)(worded(part, lang) for part in found)
    elif isinstance(found, dict):
        found = {key: worded(part, lang) for key, part in found.items()}
    elif is_dataclass(found) and not isinstance(found, type):
        found = replace(found, **{field.name: worded(getattr(found, field.name), lang) for field in fields(found)})
    return cast(T, found)


def default_lang() -> Lang:
    """Chinese in a Chinese locale, else English. Windows sets no variable, and names it `Chinese (…)`."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    name = named or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
