"""What the checks, together, make of one screenshot or recording."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fluency.values.causes import Label, Region, Ruling


@dataclass(frozen=True, slots=True)
class TextLine:
    """One line of words on a page."""

    text: str
    region: Region


@dataclass(frozen=True, slots=True)
class Stretch:
    """A part of a recording in which the verdict stays the same."""

    start_ms: int
    end_ms: int
    verdict: Label
    cause: str | None


@dataclass(frozen=True)
class Playback:
    """What only a recording has."""

    timeline: tuple[Stretch, ...]
    longest_wait_ms: int
    moment_ms: int
    """The time of the frame that decided the verdict."""


class Step(NamedTuple):
    check: str
    ruling: Ruling


@dataclass(frozen=True)
class Verdict:
    steps: tuple[Step, ...] = ()
    """Each ruling on page fluency, in the order of the checks. The last one stands."""
    wrong_page: Ruling | None = None
    warnings: tuple[Ruling, ...] = ()
    sha256: str | None = None
    size: tuple[int, int] | None = None
    """None where the picture could not be read."""
    measurements: Mapping[str, float] = field(default_factory=dict)
    text: tuple[TextLine, ...] | None = None
    """None where the page was not read."""
    playback: Playback | None = None

    @property
    def ruling(self) -> Ruling:
        return self.steps[-1].ruling

    @property
    def label(self) -> Label | None:
        return self.ruling.label

    @property
    def cause(self) -> str | None:
        """The code of the fault, or of the reason why there is no verdict."""
        return None if self.label == "ok" else self.ruling.cause.code

    @property
    def evaluated(self) -> bool:
        return self.ruling.cause.verdict != "not-evaluated"

    def after(self, check: str, ruling: Ruling) -> "Verdict":
        """This verdict, once a further check has had its say."""
        match ruling.cause.verdict:
            case "warning":
                return replace(self, warnings=(*self.warnings, ruling))
            case "wrong-page":
                return replace(self, wrong_page=ruling)
            case "right-page":
                # Kept as a warning, so that a report can say who cleared the page.
                return replace(self, wrong_page=None, warnings=(*self.warnings, ruling))
            case "not-evaluated":
                return replace(self, steps=(*self.steps, Step(check, ruling)), wrong_page=None)
            case _:
                return replace(self, steps=(*self.steps, Step(check, ruling)))
