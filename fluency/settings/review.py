"""These settings are the [review] table."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MinLen

from fluency.settings.base import Table


@dataclass(frozen=True)
class ReviewSettings(Table):
    sets: Annotated[str, MinLen(1)] | None = None
    """This folder holds people's answers. It is sought beside this file, above it, then in the working folder."""
