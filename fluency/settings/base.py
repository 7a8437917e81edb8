"""What every table of fluency.toml shares."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from annotated_types import Interval

from fluency.messages import Text

NOT_A_NUMBER = Text("it must be a number", "须为数字")


class _NoBoolean:
    """Left alone, pydantic would read `true` as a threshold of 1."""

    @staticmethod
    def __get_pydantic_core_schema__(source: type, handler: Callable[[type], Any]) -> object:
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(_refuse_boolean, handler(source))


def _refuse_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(NOT_A_NUMBER())
    return value


Score = Annotated[float, Interval(ge=0, le=100), _NoBoolean]
Share = Annotated[float, Interval(ge=0, le=1), _NoBoolean]


class Table:
    """Tables are frozen dataclasses and no pydantic models, so that a run without settings skips that import."""

    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid", "allow_inf_nan": False}
