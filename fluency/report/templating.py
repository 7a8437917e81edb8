"""Jinja is set up so that users' text stays text in every page, and ours comes in one language."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fluency.messages import Lang, common, joined, worded
from fluency.report import texts, times, wording
from fluency.report.assets import Assets
from fluency.values.text import printable

PROSE_SHOWN = 600


def render_page(package: str, template: str, lang: Lang, /, **values: object) -> str:
    """A template calls a `Text` as Python does. Any `Message` that it prints comes out in `lang`."""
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
    environment.filters["join"] = joined
    environment.globals |= {"lang": lang, "w": wording, "times": times, "texts": texts, "common": common}
    return environment


def _prose(text: str, limit: int) -> Markup:
    """Shorten a text and keep its line breaks. The whole of it is in report.json."""
    lines = (text if len(text) <= limit else text[:limit] + "…").replace("\r\n", "\n").split("\n")
    return Markup("<br>").join(map(printable, lines))
