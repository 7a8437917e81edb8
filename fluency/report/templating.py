"""Jinja is set up so that users' text stays text in every page, and ours comes in one language."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from types import ModuleType, SimpleNamespace
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fluency.messages import Lang, Text, common, worded
from fluency.report import times, wording
from fluency.report.assets import Assets
from fluency.values.text import printable

PROSE_SHOWN = 600


def render_page(package: str, template: str, lang: Lang, /, **values: object) -> str:
    """`package` holds a folder `templates`, and the words of its pages in a module `texts`.

    A template calls them as Python does, `texts.NAME(count=1)` or `common.METRICS[key]()`, and gets plain text in
    `lang`. So does any `Message` that it prints.
    """
    return _environment(package, lang).get_template(template).render(**values)


def resource(package: str, name: str) -> str:
    return (files(package) / "templates" / name).read_text(encoding="utf-8")


def styles(assets: Assets, css: str) -> Markup:
    """Give the element that brings in the style sheet."""
    if assets.separate:
        return Markup('<link rel="stylesheet" href="{}">').format(assets.file(css.encode(), ".css"))
    return Markup("<style>\n{}</style>").format(Markup(css))


@cache
def _environment(package: str, lang: Lang) -> Environment:
    def as_text(value: object) -> object:
        is_plain = isinstance(value, str) and not isinstance(value, Markup)
        return printable(str(worded(value, lang))) if is_plain else value

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("fluency.report")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = lambda text, limit=PROSE_SHOWN: _prose(worded(text, lang), limit)
    texts = import_module(f"{package}.texts")
    environment.globals |= {
        "lang": lang,
        "w": wording,
        "times": times,
        "texts": _texts_of(texts, lang),
        "common": _texts_of(common, lang),
    }
    return environment


def _texts_of(module: ModuleType, lang: Lang) -> SimpleNamespace:
    """Give the module's `Text` constants, and its tables of them, each answering in `lang`."""

    def in_lang(found: Any) -> object:
        if isinstance(found, Text):
            return lambda **values: found(**values).text(lang)
        return {code: in_lang(text) for code, text in found.items()} if isinstance(found, dict) else found

    return SimpleNamespace(**{name: in_lang(found) for name, found in vars(module).items() if name.isupper()})


def _prose(text: str, limit: int) -> Markup:
    """Shorten a text and keep its line breaks. The whole of it is in report.json."""
    lines = (text if len(text) <= limit else text[:limit] + "…").replace("\r\n", "\n").split("\n")
    return Markup("<br>").join(map(printable, lines))
