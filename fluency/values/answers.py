"""What reviewers said."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from fluency.messages import Message
from fluency.values.frames import Frame
from fluency.values.items import CheckItem

Fault = Literal["page", "capture", "checker"]
"""Whose fault it was."""
FAULTS: tuple[Fault, ...] = get_args(Fault)
NAMELESS = ""
"""The reviewer of a picture that was put in a set by hand, or of a judgement that nobody signed."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    key: str
    item: str
    indicator: str
    reviewer: str
    at: str
    label: str
    fault: Fault | None = None
    note: str | None = None
    why: str | None = None
    checker: str | None = None
    """The machine's answer at the time, which a later model does not change."""
    hard: bool = False
    """The checker doubted its verdict, or the picture alone had given another."""
    model_version: str | None = None
    screenshot: str | None = None
    sha256: str | None = None
    by_evidence: bool | None = None
    """The driver's evidence gave the verdict, and the picture alone another. None where that was not recorded."""
    wrong_page: str | None = None
    """The cause, where the checker had called the page wrong."""
    query: str | None = None
    sketch: str | None = None
    """Of the picture, so that a check need not open every stored one. A recording has none."""

    @property
    def about_verdict(self) -> bool:
        return self.indicator == "fluency"

    @property
    def corrects(self) -> bool:
        return self.checker is not None and self.label != self.checker

    @property
    def subject(self) -> str:
        """What it is an answer on. Items that show the very same picture share one answer."""
        return self.sha256 if self.about_verdict and self.sha256 and not self.by_evidence else self.key


@dataclass(frozen=True)
class StoredPicture:
    sha256: str
    sketch: str
    frame: Frame


@dataclass(frozen=True)
class Sets:
    """A folder of answers and labelled pictures, as a check consults it."""

    answers: tuple[Answer, ...] = ()
    """Oldest first."""
    on_picture: Mapping[str, tuple[Answer, ...]] = field(default_factory=dict)
    """The same answers, by their picture's SHA-256."""
    pictures: tuple[StoredPicture, ...] = ()
    by_hand: frozenset[Path] = frozenset()
    """The resolved paths of the pictures whose only label is the folder that they lie in."""
    warnings: tuple[Message, ...] = ()


def answer_key(item: CheckItem) -> str:
    """The item and what it shows. It stays the same in a later report for as long as both do."""
    words = [] if item.indicator == "fluency" else [item.query, item.reply]
    picture = None if item.indicator == "text" else item.sha256
    return hashlib.sha256(json.dumps([item.id, picture, *words]).encode()).hexdigest()[:24]
