"""What the checks that use words share: which pages are read, and how a page's lines stand to each other."""

import re
from dataclasses import dataclass
from itertools import pairwise

from fluency.checks.vocabulary import Vocabulary, errors, login, says
from fluency.checks.vocabulary.states import RECORDS, REMEDIES
from fluency.values.run import Turn
from fluency.values.shown import is_in
from fluency.vision.lines import Line, rows_of
from fluency.vision.observation import Observation

# Every threshold in this file was chosen on `screens/train`.
# Shares of the screen's height: the status bar, the title bar, and the tab bar with the system's own buttons.
STATUS_BAR, TITLE_BAR, TAB_BAR = 0.025, 0.11, 0.88
# Anything shorter, in its own heights, is an icon or a single character.
SHORTEST_LINE = 1.15
# A page with more lines has content of its own, whatever else it says.
MOST_LINES = 14
OFF_CENTRE = 0.1
# A notice's own picture keeps it this far below any tabs and filters. Without one, few lines may stand above it.
ILLUSTRATION, MOST_ABOVE = 0.12, 3
# The grey levels between the page and a toast's or button's box. A tinted banner or a card is nearer.
BOX_CONTRAST = 70
MENU_ROWS, MENU_UNEVENNESS = 4, 0.12


@dataclass(frozen=True)
class Page:
    """A page of few lines. Each is read only when its text is asked for."""

    heading: list[Line]
    """In the title bar, or at the very top of a capture that has no bars."""
    body: list[Line]
    background: tuple[int, int, int]

    @property
    def words(self) -> list[Line]:
        """The body, without clocks, counters and icons."""
        return [line for line in self.body if has_words(line.text)]

    @property
    def prominent(self) -> list[Line]:
        """Where a notice can be: on a row of its own, and centred or among the first lines."""
        top = self.heading if len(self.body) <= MOST_ABOVE else []
        alone = [row[0] for row in rows_of(top + self.body) if len(row) == 1]
        first = self.body[:2]
        return [line for line in alone if is_centred(line) or line in top or line in first]

    def saying(self, vocabulary: Vocabulary) -> list[Line]:
        return [line for line in self.prominent if says(line.text, vocabulary)]

    def is_boxed(self, line: Line) -> bool:
        """As a toast or a button is."""
        return max(abs(a - b) for a, b in zip(line.background, self.background, strict=True)) > BOX_CONTRAST

    def besides(self, notice: Line, vocabulary: Vocabulary) -> list[Line]:
        """The page's own content: neither in the notice's centred column, nor more words of its kind."""
        column = [line for line in self.prominent if is_centred(line)] if is_centred(notice) else []
        if self.is_boxed(notice) or _is_menu(column):
            column = []
        rest = [line for line in self.words if line is not notice and line not in column]
        return [line for line in rest if not says(line.text, vocabulary + REMEDIES)]

    def is_all_about(self, notice: Line, vocabulary: Vocabulary, most_below: int) -> bool:
        """Whether the notice is what the page as a whole says."""
        others = self.besides(notice, vocabulary)
        if any(says(line.text, RECORDS) for line in self.body if line.y > notice.y or line in others[-2:]):
            return False
        if self.is_boxed(notice):
            return not others
        if not is_centred(notice) or _is_menu(self.prominent):
            return len(others) <= most_below
        above = [line for line in others if line.y < notice.y]
        set_apart = len(above) <= MOST_ABOVE or notice.top - above[-1].bottom >= ILLUSTRATION
        return set_apart and len(others) - len(above) <= most_below


def sparse_page(seen: Observation) -> Page | None:
    """Return None if the page has too many lines to be a mere notice."""
    lines = [line for line in seen.lines if line.length >= SHORTEST_LINE]
    body = [line for line in lines if TITLE_BAR < line.y < TAB_BAR]
    heading = [line for line in lines if STATUS_BAR < line.y <= TITLE_BAR]
    return Page(heading, body, seen.histogram.background) if len(body) <= MOST_LINES else None


def is_centred(line: Line) -> bool:
    return abs(line.x - 0.5) < OFF_CENTRE


def has_words(text: str) -> bool:
    return re.search(r"[^\W\d_]{2}", text) is not None


def is_expected(text: str, turn: Turn) -> bool:
    """A turn may be a test of an error page. Words that it expects are then no fault."""
    expected = turn.expect.text if turn.expect else ()
    faults = errors.ERRORS + login.DEMANDS + login.BUTTONS
    return any(says(words, faults) and (is_in(words, text) or is_in(text, words)) for words in expected)


def _is_menu(lines: list[Line]) -> bool:
    """Evenly spaced, and further apart than the lines of a paragraph."""
    steps = [below.y - above.y for above, below in pairwise(lines)]
    if len(lines) < MENU_ROWS or min(steps) < 1.5 * max(line.height for line in lines):
        return False
    return max(steps) - min(steps) <= MENU_UNEVENNESS * max(steps)
