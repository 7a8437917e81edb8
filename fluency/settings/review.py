"""The [review] table."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MinLen

from fluency.settings.base import Table


@dataclass(frozen=True)
class ReviewSettings(Table):
    sets: Annotated[str, MinLen(1)] | None = None
    """The folder of people's answers. In the file it is relative to the file itself."""
