"""Where a picture comes from. Nothing after `sources` asks whether it is a file, a member of an archive or bytes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fluency.values.causes import Ruling

if TYPE_CHECKING:
    from numpy.typing import NDArray


class UnfitError(Exception):
    """A frame cannot be judged. That becomes its verdict, and the rest of the run goes on."""

    def __init__(self, ruling: Ruling) -> None:
        super().__init__(ruling.cause.code)
        self.ruling = ruling


@dataclass(frozen=True)
class Frame:
    name: str
    """As the report shows it. Within one run, frames of the same name are the same picture."""
    read: Callable[[], "bytes | NDArray[Any]"] = field(compare=False)
    """Gives a picture file's bytes, or RGB pixels. Raises `UnfitError`."""
    path: Path | None = None
    """Where the bytes lie on disk, if they do."""

    @classmethod
    def of(cls, picture: "bytes | NDArray[Any]", name: str = "-") -> "Frame":
        """A picture that is already in memory."""
        return cls(name, lambda: picture)
