"""What the combination weighs. Each clue is a number, and none decides anything by itself."""

import re
from math import log

from fluency.checks.page import Page
from fluency.values.verdict import TextLine
from fluency.vision.blocker_words import blocker_odds
from fluency.vision.crosses import cross_likeness
from fluency.vision.lines import CORNERS, READING_SIDE
from fluency.vision.notices import ERRORS
from fluency.vision.observation import Observation
from fluency.vision.region import blocker_box

# No network is trusted to be surer than these odds.
SUREST = 2000
# A box is worth a close look if it is marked this surely, and is no larger than these shares of the screen.
MARKED, WIDEST, TALLEST = 0.5, 0.75, 0.3
# From these probabilities of a small box and of an advert, the slower searches for their signs are made.
POSSIBLE_BOX, POSSIBLE_ADVERT = 0.1, 0.01
# No loading page of `screens/train` has more ink than this. More is a picture, and so content.
SPARSE_INK = 0.1
# Tabs, a search box or a notification may reach down to this share of the height, even on a blank page.
TABS = 0.2
# A patch that is this like a cross may be a close button.
CROSS = 0.72

SKIP = re.compile(r"^.{0,4}(跳[过過]|skip).{0,6}$|^(关闭广告|close ad)$", re.IGNORECASE)
# A welcome tour has a skip button too, but only an advert's counts down or calls itself an advert.
ADVERTS_OWN = re.compile(r"\d|[广廣]告|\bad\b", re.IGNORECASE)
# A plain splash advert looks like any sparse page, and has only a slogan and a button that counts down.
COUNTDOWN = re.compile(r"\d\d?\W*[s秒]?\W*(跳[过過]|skip)\W*|(跳[过過]|skip)\W*\d\d?\W*[s秒]?\W*", re.IGNORECASE)
SLOGAN_LINES = 4
ADVERT_SIGNS = re.compile(
    r"[广廣]告|跳[过過转]|关闭|^\d\d?\s*[s秒]$|\b(ads?|sponsored|skip|close|install)\b", re.IGNORECASE
)


def picture_clues(seen: Observation) -> dict[str, float]:
    labels = seen.classification.labels
    return {
        "constant": 1,
        "looks-blocked": _log_odds(labels["blocked"], labels["ok"]),
        "looks-blank": _log_odds(labels["blank"], labels["ok"]),
        "spinner-in-box": _spinner_in_box(seen),
        "flat": seen.histogram.flat,
    }


def word_clues(seen: Observation, page: Page) -> dict[str, float]:
    """These add to the picture's clues. An empty content area says nothing if an error stands above it."""
    meaning, headline = page.meaning, page.headline
    sparse = seen.histogram.ink < SPARSE_INK
    in_toast = headline in page.body and page.is_boxed(headline)
    # A title leaves a page as empty as it was, but a server's bare error stands at the very top.
    explains = meaning.of(*ERRORS) + (headline in page.body) * meaning.of("empty", "login-wall", "human-check")
    advert = seen.classification.kinds["blocked"]["fullscreen-ad"]
    skip = skip_button(seen, page)
    return {
        "flat": seen.histogram.flat * (1 - explains),
        "only-waits": sparse * (headline in page.body) * meaning.of("wait"),
        "says-why": (not in_toast) * explains,
        "lone-toast": (sparse and in_toast and len(page.body) <= 2) * meaning.of(*ERRORS, "empty"),
        "has-content": meaning.of("content") * any(page.boxes[line].y > TABS for line in page.body),
        "blockers-words": blocker_odds(TextLine(line.text, box) for line, box in page.boxes.items()),
        "skip-button": advert * bool(skip),
        "adverts-skip-button": bool(skip and ADVERTS_OWN.search(skip.text)),
        "countdown-and-slogan": bool(skip and COUNTDOWN.fullmatch(skip.text) and len(page.body) <= SLOGAN_LINES),
        "bare-poster": advert * (_may_be_advert(seen) and not skip and not _has_advert_signs(seen)),
    }


def skip_button(seen: Observation, page: Page) -> TextLine | None:
    """Where an advert is possible, the corners are searched for finer print than the page's text has."""
    for line, box in page.boxes.items():
        if SKIP.search(line.text) and any(corner.holds_middle_of(box) for corner in CORNERS):
            return line
    fine_print = seen.corner_lines if _may_be_advert(seen) else ()
    return next((line.as_text() for line in fine_print if SKIP.search(line.text)), None)


def _may_be_advert(seen: Observation) -> bool:
    answer = seen.classification
    return answer.labels["blocked"] * answer.kinds["blocked"]["fullscreen-ad"] >= POSSIBLE_ADVERT


def _has_advert_signs(seen: Observation) -> bool:
    texts = [line.text for line in seen.text] + [line.text for line in seen.corner_lines]
    return any(map(ADVERT_SIGNS.search, texts)) or cross_likeness(seen.pixels(READING_SIDE)) >= CROSS


def _spinner_in_box(seen: Observation) -> float:
    """A box with a spinner blocks the page, and the same box with a tick is a toast. Only a close look tells which."""
    answer = seen.classification
    toast = answer.labels["ok"] * answer.kinds["ok"]["toast"]
    loading = answer.labels["blocked"] * answer.kinds["blocked"]["loading-mask"]
    if toast + loading < POSSIBLE_BOX or answer.blocker.max() < MARKED:
        return 0
    box = blocker_box(answer.blocker)
    if box.width > WIDEST or box.height > TALLEST:
        return 0
    signs = seen.signs()
    return (toast + loading) * (signs["loading"] - signs["toast"])


def _log_odds(probability: float, against: float) -> float:
    return log((probability + 1 / SUREST) / (against + 1 / SUREST))
