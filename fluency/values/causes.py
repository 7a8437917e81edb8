"""Causes say why a page gets its verdict, and a finding is a cause as one witness saw it on one page."""

from dataclasses import dataclass
from typing import Literal, get_args

from fluency.messages import Message, Text
from fluency.values.boxes import Box
from fluency.values.places import Place

Label = Literal["ok", "blocked", "blank", "black"]
LABELS: tuple[Label, ...] = get_args(Label)

FluencyEffect = Label | Literal["failed", "undecided", "not-evaluated"]
"""These answer whether the page is fluent. `failed` is a fault that no label describes."""
PageEffect = Literal["right-page", "wrong-page", "unchecked-page"]
"""These answer whether it is the right page."""
Effect = FluencyEffect | PageEffect | Literal["warning"]

Question = Literal["fluency", "page"]
Outcome = Literal["good", "fault", "unjudged"]

Witness = Literal["run", "driver", "person", "file", "timeline", "pixels", "route", "model", "words", "expect"]
"""`run` is the run's own exclusion, `file` the picture's readability, `words` a fixed rule on the text, and `expect`
the turn's expectation. The text model is a `model`. `fluency.resolver.RANKS` says which outranks which."""


@dataclass(frozen=True)
class Cause:
    """Each cause is declared once, beside the check that finds it."""

    code: str
    """Reports store this, and waivers name it."""
    effect: Effect
    name: Text
    """These few words stand for the code on a page."""
    reason: Text
    advice: Text | None = None
    defers_to: tuple[Effect, ...] = ()
    """A weaker finding with one of these effects agrees and says more, so the verdict keeps that one's cause."""
    only_over: tuple[str, ...] = ()
    """If any are given, the cause counts only where the weaker findings come to one of these effects or codes."""

    def __call__(
        self,
        *,
        witness: Witness = "file",
        confidence: float = 1.0,
        doubtful: bool = False,
        region: Box | None = None,
        fault_probability: float | None = None,
        location: Place | None = None,
        **values: object,
    ) -> "Finding":
        """Return this cause as found on one page. `values` fill in the reason and the advice."""
        advice = self.advice(**values) if self.advice else None
        reason = self.reason(**values)
        return Finding(self, witness, reason, advice, confidence, doubtful, region, fault_probability, location)


@dataclass(frozen=True)
class Finding:
    cause: Cause
    witness: Witness
    reason: Message
    advice: Message | None = None
    confidence: float = 1.0
    doubtful: bool = False
    region: Box | None = None
    """It is given in the upright picture's own pixels."""
    fault_probability: float | None = None
    """Only the models give one."""
    location: Place | None = None
    person: str | None = None
    """This names whoever said or confirmed it."""
    suspected: Label = "blocked"
    """An undecided page would have this fault, if it had one."""

    @property
    def effect(self) -> Effect:
        return self.cause.effect

    @property
    def label(self) -> Label | None:
        return next((label for label in LABELS if label == self.effect), None)

    @property
    def likeliest_label(self) -> Label | None:
        """This is the label, or the one that an undecided page leans to."""
        if self.effect == "undecided":
            return self.suspected if (self.fault_probability or 0) >= 0.5 else "ok"
        return self.label

    @property
    def question(self) -> Question | None:
        """A warning answers no question."""
        if self.effect == "warning":
            return None
        return "page" if self.effect in get_args(PageEffect) else "fluency"

    @property
    def outcome(self) -> Outcome:
        if self.effect in ("ok", "right-page"):
            return "good"
        return "unjudged" if self.effect in ("undecided", "not-evaluated", "unchecked-page", "warning") else "fault"
