"""Where a picture comes from. Nothing after `sources` asks whether it is a file, a member of an archive or bytes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fluency.values.causes import Finding

if TYPE_CHECKING:
    from numpy.typing import NDArray


class UnfitError(Exception):
    """A frame cannot be judged. That becomes its verdict, and the rest of the run goes on."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.cause.code)
        self.finding = finding


@dataclass(frozen=True)
class Frame:
    name: str
    """The report shows this name. Within one run, frames of the same name are the same picture."""
    read: Callable[[], "bytes | NDArray[Any]"] = field(compare=False)
    """It returns a picture file's bytes or RGB pixels, or raises `UnfitError`."""
    path: Path | None = None
    """The bytes lie here, if they are on disk."""

    @classmethod
    def of(cls, picture: "bytes | NDArray[Any]", name: str = "-") -> "Frame":
        """Wrap a picture that is already in memory."""
        return cls(name, lambda: picture)
