"""Whether the page's words say that it is an error page, a login wall or a human check."""

from collections.abc import Iterator

from fluency.checks.logging_in import is_about_logging_in
from fluency.checks.notice_causes import CAUSES
from fluency.checks.page import Page
from fluency.values.causes import Finding
from fluency.values.shown import is_in
from fluency.values.verdict import TextLine
from fluency.vision.notices import ERRORS, LISTED_FROM, Meaning, Phrase, meaning_of
from fluency.vision.observation import Observation

# A toast has up to this many lines. With more on the page, it is passing over content.
TOAST_LINES = 2


def notice(seen: Observation) -> Iterator[Finding]:
    if not seen.text:
        return
    page = Page(seen)
    suspects = _whole_page(seen, page) or (_failure_notices(page) if seen.evidence.server_failed else [])
    if suspects and not _is_expected(seen, page):
        line, meaning, labels = suspects[0]
        cause, probability = CAUSES[meaning.likeliest(*labels)], round(meaning.of(*labels), 3)
        yield cause(witness="model", confidence=probability, words=line.text, region=line.region)


Suspect = tuple[TextLine, Meaning, tuple[str, ...]]
"""This is the line to quote, its meaning, and the labels that make the page wrong."""


def _whole_page(seen: Observation, page: Page) -> list[Suspect]:
    # Where nothing tells what the turn is about, a picture of a login form may be a test of that very form.
    logins = {True: (), None: ("login-wall",), False: ("login-wall", "login-form")}[is_about_logging_in(seen.turn)]
    labels = (*ERRORS, "human-check", *logins)
    if not page.headline or page.meaning.of(*labels) < LISTED_FROM:
        return []
    # A question reports nothing, and a toast over content will pass. The model is not told which lines are boxed.
    asks = page.headline.text.endswith(("?", "？"))
    passes = len(page.body) > TOAST_LINES and page.headline in page.body and page.is_boxed(page.headline)
    if (asks or passes) and page.meaning.likeliest(*labels) not in ("stack-trace", "human-check", "login-form"):
        return []
    return [(page.headline, page.meaning, labels)]


def _failure_notices(page: Page) -> list[Suspect]:
    """Once a server has failed, a notice that says so makes the page wrong, however little of it the notice fills."""
    labels = ("failure", "no-network")
    meanings = ((line, _alone(line.text)) for line in page.words)
    return [(line, meaning, labels) for line, meaning in meanings if meaning.of(*labels) >= LISTED_FROM]


def _is_expected(seen: Observation, page: Page) -> bool:
    """A turn may be a test of an error page. It says so by expecting words that tell of the error."""
    expected = seen.turn.expect.text if seen.turn.expect else ()
    shown = " ".join(line.text for line in page.words)
    return any(is_in(words, shown) and _alone(words).of(*CAUSES) >= LISTED_FROM for words in expected)


def _alone(words: str) -> Meaning:
    return meaning_of((Phrase(words, apart=True),))
