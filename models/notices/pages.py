"""The pages that the text model learns from: generated ones, the words of real markup, and real screenshots."""

import csv
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from opencc import OpenCC

from fluency.vision.notices import ERRORS, Phrase, phrases_of
from models.notices.readings import failures, reading
from models.training.real import RealScreen

WORDINGS = Path(__file__).parent / "wordings"
# A real page's label is coarser than the model's, so it allows any of several.
MARKUP_LABELS = {
    "error": (*ERRORS, "human-check"),
    "login": ("login-wall", "login-form"),
    "loading": ("wait",),
    "empty": ("empty",),
    "content": ("content",),
}
FAILURE_LABELS = {"error-page": ERRORS, "login-wall": ("login-wall",)}
HARMLESS = ("content", "empty", "login-form")
KIND_LABELS = {"empty-state": ("empty", "content"), "spinner": ("wait", "content")} | dict.fromkeys(
    ("skeleton", "white", "loading-mask"), ("wait", *HARMLESS)
)
# This is how often each label is generated. Half of all are harmless.
WEIGHTS = dict(zip(ERRORS, (5, 6, 6, 10, 4, 3), strict=True))
WEIGHTS |= {"login-wall": 11, "login-form": 2, "human-check": 3, "wait": 5, "empty": 14, "content": 34}
# Out of its page, a line with one of these might be a notice after all.
TELLING = re.compile("登[录入錄]|失[败敗效]|错误|异常|加载|过期|下架|error|fail|loading|(log|sign) ?in", re.IGNORECASE)
ENGLISH_PARTS = {
    "题": "title",
    "栏目": "tabs",
    "底栏": "tab bar",
    "推荐": "recommended",
    "补救": "remedy",
    "按钮": "button",
    "菜单": "menu",
    "品": "product",
    "价": "price",
}


@dataclass(frozen=True)
class Page:
    phrases: list[Phrase]
    labels: Sequence[str]
    """Any of these is right."""
    line: int | None = None
    """This is the line to quote, where that is known."""


def sections(*files: Path) -> dict[str, list[str]]:
    """Return the lines under each `[name]`."""
    found: dict[str, list[str]] = {}
    for line in (line for file in files for line in file.read_text(encoding="utf-8").splitlines()):
        if heading := re.fullmatch(r"\[([\w -]+)\]", line):
            lines = found.setdefault(heading[1], [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return found


def markup_pages(file: Path) -> list[Page]:
    with file.open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table))
    return [Page([Phrase(text) for text in row["lines"].split(" | ")], MARKUP_LABELS[row["label"]]) for row in rows]


def screenshot_pages(screens: Path, chosen: Sequence[RealScreen]) -> list[Page]:
    pages = []
    for screen in chosen:
        failure = failures(screens)[screen.path]
        phrases = list(phrases_of(reading(screen.path.read_bytes())).values())
        if phrases and failure in ("", *FAILURE_LABELS):
            pages.append(Page(phrases, FAILURE_LABELS.get(failure) or KIND_LABELS.get(screen.kind, HARMLESS)))
    return pages


class Writer:
    """It writes each page anew. Notices and their twins get the same surroundings, so that the words decide."""

    def __init__(self, seed: int, markup: Sequence[Page], screenshots: Sequence[Page]) -> None:
        self._random, self._markup, self._screenshots = Random(seed), markup, screenshots
        self._full = [page for page in screenshots if page.labels == HARMLESS and len(page.phrases) > 14]
        self._contents = [page for page in markup if page.labels == ("content",)]
        self._wordings = sections(*(WORDINGS / name for name in ("errors.txt", "demands.txt", "harmless.txt")))
        parts = sections(WORDINGS / "parts.txt")
        self._parts = {name: " , ".join(lines).split(" , ") for name, lines in parts.items()}
        # The vocabulary reads traditional characters as simplified, but Taiwan's words differ too.
        self._taiwanese = OpenCC("s2twp")

    def page(self) -> Page:
        makers = (self._generated, self._from_markup, self._from_screenshot, self._with_an_aside, self._stray)
        page = self._random.choices(makers, (62, 16, 11, 3, 8))[0]()
        reword = self._taiwanese.convert if self._sometimes(0.12) else str
        phrases = [phrase._replace(text=self._misread(reword(phrase.text))) for phrase in page.phrases]
        return Page(phrases, page.labels, page.line)

    def _generated(self) -> Page:
        label = self._random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        texts = self.wording(label)
        english = "".join(texts).isascii() != self._sometimes(0.05)

        def part(name: str, share: float, *, apart: bool = False, centred: bool = True) -> list[Phrase]:
            lines = self.filled(f"<{ENGLISH_PARTS[name] if english else name}>") if self._sometimes(share) else []
            return [Phrase(text, apart and not row, centred and len(lines) == 1) for row, text in enumerate(lines)]

        page = part("题", 0.8, centred=self._sometimes(0.7)) + part("栏目", 0.15, centred=False)
        centred, apart = self._sometimes(0.8 if len(texts) < 4 else 0.4), self._sometimes(0.75)
        if centred and apart and self._sometimes(0.3):
            page += self._controls()
        quoted = next((row for row, text in enumerate(texts) if text.startswith("*")), 0)
        starts = []
        for row, text in enumerate(texts):
            starts.append(len(page))
            wrapped = textwrap.wrap(text.lstrip("*"), self._random.randint(16, 26) * (1 + text.isascii()))
            page += [Phrase(piece, apart and not row and not index, centred) for index, piece in enumerate(wrapped)]
        if label == "login-wall" and self._sometimes(0.3):
            # Over a menu, the same words head a profile page.
            label = "content"
            for row in range(self._random.randint(3, 7)):
                page += part("菜单", 1, apart=self._sometimes(0.1 if row else 0.5), centred=self._sometimes(0.1))
        elif label in (*ERRORS, "empty", "content"):
            page += part("补救", 0.2 if label in ERRORS else 0.04) + part("按钮", 0.5 if label in ERRORS else 0.2)
        if label in (*ERRORS[:-1], "login-wall", "empty", "content") and self._sometimes(0.17):
            page += part("推荐", 1, apart=self._sometimes(0.7), centred=self._sometimes(0.5))
            for _ in range(self._random.randint(2, 6)):
                page += part("品", 1, apart=self._sometimes(0.3), centred=False) + part("价", 0.8, centred=False)
            page += self._random.choice(self._full).phrases[6:] if self._sometimes(0.4) else []
        page += part("底栏", 0.15, apart=True)
        return Page(page, (label,), None if label == "content" else starts[quoted])

    def _controls(self) -> list[Phrase]:
        """Return a real page's first short lines, to stand for the tabs and buttons above a notice."""
        short = [phrase for phrase in self._random.choice(self._full).phrases if re.fullmatch(r"\D{2,9}", phrase.text)]
        return [phrase._replace(apart=False) for phrase in short[: self._random.randint(1, 9)]]

    def _stray(self) -> Page:
        """Notices are short, so a few lines of any other kind must be shown to mean nothing."""
        source = self._random.choice(self._full if self._sometimes(0.7) else self._contents).phrases
        start = self._random.randrange(len(source))
        texts = [phrase.text for phrase in source[start : start + self._random.randint(1, 3)]]
        phrases = [Phrase(text, self._sometimes(0.6), self._sometimes(0.8)) for text in texts]
        return self._stray() if TELLING.search(" ".join(texts)) else Page(phrases, ("content", "empty"))

    def _from_markup(self) -> Page:
        """Markup has no layout, so one is drawn at random."""
        page, centred = self._random.choice(self._markup), self._random.random()
        phrases = [Phrase(phrase.text, self._sometimes(0.25), self._sometimes(centred)) for phrase in page.phrases]
        return Page(phrases, page.labels)

    def _from_screenshot(self) -> Page:
        return self._random.choice(self._screenshots)

    def _with_an_aside(self) -> Page:
        """A full page stays content when one line in the thick of it tells of a failure."""
        phrases = list(self._random.choice(self._full).phrases)
        label = self._random.choice(("taken-down", "no-network", "failure", "login-wall", "wait"))
        aside = self.wording(label)[0].lstrip("*")
        phrases.insert(self._random.randint(4, 10), Phrase(aside, False, self._sometimes(0.3)))
        return Page(phrases, HARMLESS)

    def wording(self, label: str) -> list[str]:
        return self.filled(self._random.choice(self._wordings[label]))

    def filled(self, wording: str) -> list[str]:
        """Return the wording's lines, with each choice made."""

        def choose(match: re.Match[str]) -> str:
            return self._random.choice(self._parts[match[1]] if match[1] else match[2].split(";"))

        changes = 1
        while changes:
            wording, changes = re.subn(r"<([\w ]+)>|\{([^{}]*)\}", choose, wording)
        return [line.strip() for line in wording.split("|") if line.strip()]

    def _misread(self, text: str) -> str:
        """The reader loses spaces and stops, and now and then a letter."""
        if self._sometimes(0.03):
            text = text.replace(" ", "", 1)
        if self._sometimes(0.15):
            text = text.rstrip("。.!！~…") or text
        if len(text) > 7 and self._sometimes(0.05):
            lost = self._random.randrange(len(text))
            text = text[:lost] + text[lost + 1 :]
        return text

    def _sometimes(self, share: float) -> bool:
        return self._random.random() < share
