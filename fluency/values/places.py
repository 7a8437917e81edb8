"""A place in a project's files."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    """The path has forward slashes, and starts at the project's root."""
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"
