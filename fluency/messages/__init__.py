"""English and Chinese texts. The code `area.name` is `TEXTS[name]` of the module `area` in this package."""

import locale
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Literal

Lang = Literal["en", "zh"]
Texts = Mapping[str, tuple[str, str]]


@dataclass(frozen=True)
class Message:
    """A sentence whose language is chosen later. A parameter may itself be a `Message`."""

    code: str
    params: Mapping[str, object] = field(default_factory=dict)

    def text(self, lang: Lang) -> str:
        return say(self.code, lang, **self.params)


def say(code: str, lang: Lang, /, **params: object) -> str:
    area, name = code.split(".", 1)
    texts: Texts = import_module(f"{__name__}.{area}").TEXTS
    values = {key: value.text(lang) if isinstance(value, Message) else value for key, value in params.items()}
    return texts[name][lang == "zh"].format(**values)


def default_lang() -> Lang:
    """Chinese in a Chinese locale, else English. Windows sets no variable, and names it `Chinese (…)`."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    name = named or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
