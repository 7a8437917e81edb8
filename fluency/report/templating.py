"""Jinja, set up so that users' text stays text in every page."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fluency.messages import Lang, say
from fluency.report import wording
from fluency.report.assets import Assets
from fluency.values.text import printable


def render_page(package: str, template: str, lang: Lang, /, **values: object) -> str:
    """`package` holds a folder `templates`."""
    words = {"lang": lang, "w": wording, "t": lambda code, **params: say(code, lang, **params)}
    return _environment(package).get_template(template).render(**words, **values)


def resource(package: str, name: str) -> str:
    return (files(package) / "templates" / name).read_text(encoding="utf-8")


def styles(assets: Assets, css: str) -> Markup:
    """The element that brings in the style sheet."""
    if assets.separate:
        return Markup('<link rel="stylesheet" href="{}">').format(assets.file(css.encode(), ".css"))
    return Markup("<style>\n{}</style>").format(Markup(css))


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("fluency.report")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = _prose
    return environment


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str, limit: int = 600) -> Markup:
    """A query or a reply: its line breaks are kept, and its whole text is in report.json."""
    lines = (text if len(text) <= limit else text[:limit] + "…").replace("\r\n", "\n").split("\n")
    return Markup("<br>").join(map(printable, lines))
