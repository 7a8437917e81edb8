"""What every table of fluency.toml shares."""

from typing import Annotated, ClassVar

from annotated_types import Interval

Score = Annotated[float, Interval(ge=0, le=100)]
Share = Annotated[float, Interval(ge=0, le=1)]


class Table:
    """Base of the frozen dataclasses. They are no pydantic models, so a run without settings skips that import."""

    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid", "allow_inf_nan": False}
