"""What the resolver makes of the findings on one screenshot or recording."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fluency.values.boxes import Box
from fluency.values.causes import Finding, Label


@dataclass(frozen=True, slots=True)
class TextLine:
    """One line of words on a page."""

    text: str
    region: Box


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
    """This is the time of the frame that decided the verdict."""
    last_page_ms: int
    """This is the time of the frame that shows the last page, which the phone's own panel may follow."""


@dataclass(frozen=True)
class Verdict:
    fluency: Finding
    """It says whether the page is fluent."""
    page: Finding | None = None
    """It says whether this is the right page. Of most pages no check can tell."""
    overruled: Finding | None = None
    """This is the finding on fluency that the deciding one replaced."""
    findings: tuple[Finding, ...] = ()
    """These are all that were weighed, the strongest first."""
    sha256: str | None = None
    size: tuple[int, int] | None = None
    """It is None where the picture could not be read."""
    measurements: Mapping[str, float] = field(default_factory=dict)
    text: tuple[TextLine, ...] | None = None
    """It is None where the page was not read."""
    playback: Playback | None = None

    @property
    def label(self) -> Label | None:
        return self.fluency.label

    @property
    def cause(self) -> str | None:
        """This is the code of the fault, or of the reason why there is no verdict."""
        return None if self.label == "ok" else self.fluency.cause.code

    @property
    def evaluated(self) -> bool:
        """The page was looked at, though it may be undecided."""
        return self.fluency.effect != "not-evaluated"

    @property
    def wrong_page(self) -> Finding | None:
        return self.page if self.page and self.page.effect == "wrong-page" else None

    @property
    def warnings(self) -> tuple[Finding, ...]:
        """A page that a person cleared is among them, so that a report says who did."""
        cleared = (self.page,) if self.page and self.page.effect == "right-page" else ()
        return (*(each for each in self.findings if each.effect == "warning"), *cleared)
