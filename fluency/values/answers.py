"""An answer is what a reviewer, a sheet or a model judge said of one item."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from fluency.messages import Message, Text
from fluency.values.frames import Frame

if TYPE_CHECKING:
    from fluency.values.items import CheckItem
    from fluency.values.run import Turn

MISSING_SETS = Text(
    "The settings name {path} for people's answers, but it does not exist, so no answer counts. "
    "If you have reviewed, commit that folder.",
    "设置中存放复核结果的文件夹 {path} 不存在，因此没有任何复核结果生效。如果已经复核过，请把该文件夹提交到仓库。",
)

Fault = Literal["page", "capture", "checker"]
FAULTS: tuple[Fault, ...] = get_args(Fault)
VALIDITY = ("valid", "invalid")
"""These are the labels of a text or page item."""
NAMELESS = ""
"""This is the reviewer of a picture that was put in a set by hand, or of a judgement that nobody signed."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One that a run carries in its turn needs no key, since the turn says what it is about."""

    key: str = ""
    item: str = ""
    indicator: str = ""
    reviewer: str = NAMELESS
    at: str = ""
    label: str
    fault: Fault | None = None
    note: str | None = None
    why: str | None = None
    checker: str | None = None
    """This was the machine's answer at the time, which a later model does not change."""
    hard: bool = False
    """The checker doubted its verdict, or the picture alone had given another."""
    model_version: str | None = None
    screenshot: str | None = None
    sha256: str | None = None
    by_evidence: bool = False
    """The driver's evidence gave the verdict, and the picture alone another."""
    wrong_page: str | None = None
    """This is the cause, where the checker had called the page wrong."""
    query: str | None = None
    sketch: str | None = None
    """It stands for the picture, so that a check need not open every stored one. A recording has none."""

    @property
    def valid(self) -> bool:
        return self.label == "valid"

    @property
    def about_verdict(self) -> bool:
        return self.indicator == "fluency"

    @property
    def corrects(self) -> bool:
        return self.checker is not None and self.label != self.checker

    @property
    def subject(self) -> str:
        """Name what it is an answer on. Items that show the very same picture share one answer."""
        return self.sha256 if self.about_verdict and self.sha256 and not self.by_evidence else self.key


@dataclass(frozen=True)
class StoredPicture:
    sha256: str
    sketch: str
    frame: Frame


@dataclass(frozen=True)
class Sets:
    """A check consults a folder of answers and labelled pictures in this form."""

    folder: Path | None = None
    answers: tuple[Answer, ...] = ()
    """The oldest comes first."""
    on_picture: Mapping[str, tuple[Answer, ...]] = field(default_factory=dict)
    """These are the same answers, by their picture's SHA-256."""
    pictures: tuple[StoredPicture, ...] = ()
    by_hand: frozenset[Path] = frozenset()
    """These are the resolved paths of the pictures whose only label is the folder that they lie in."""
    warnings: tuple[Message, ...] = ()


def missing_sets(folder: Path) -> Sets:
    """Stand in for a folder that the settings name and a fresh checkout lacks."""
    return Sets(warnings=(MISSING_SETS(path=folder),))


def judgement(valid: bool, reason: str | None = None, by: str | None = None) -> Answer:
    """Make an answer on text validity or page validity."""
    return Answer(label="valid" if valid else "invalid", note=reason, reviewer=by or NAMELESS)


def answer_key(item: "CheckItem") -> str:
    """Name the item and what it shows, so that an answer never outlives its reply or its page."""
    if item.indicator == "fluency":
        return _digest(item.id, item.sha256)
    picture = item.sha256 if item.indicator == "page" else None
    return _digest(item.id, item.replay_key or picture, item.query, item.reply)


def replay_key(turn: "Turn") -> str | None:
    """Digest the calls' results and the page's words. Only a turn whose results were recorded has such a key."""
    if all(call.result is None for call in turn.calls):
        return None
    results = [(call.api, call.result, call.error) for call in turn.calls]
    # Lines wrap and repeat with the device, so neither spaces nor the number of shots may matter.
    pages = {"".join(str(line.get("text")) for line in _lines(shot.evidence.get("text"))) for shot in turn.shots}
    return _digest(results, sorted({"".join(words.split()) for words in pages}))


def _lines(text: object) -> list[Mapping[str, object]]:
    return [line for line in text if isinstance(line, Mapping)] if isinstance(text, list | tuple) else []


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:24]
