"""What surrounds the app: the date, the user's past choices, and the servers' answers."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

from fluency.messages import Text

ONE_TARGET = Text(
    "needs exactly one of url, cloud_function and cloud_database",
    "须填写 url、cloud_function、cloud_database 中的一项，且只能填一项",
)

Filled = Annotated[str, Field(min_length=1)]
Names = Annotated[list[Filled], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Response(BaseModel):
    """The answer to the requests or cloud calls that match. The first answer that matches is used."""

    model_config = ConfigDict(extra="allow", frozen=True, populate_by_name=True, serialize_by_alias=True)

    url: Filled | None = None
    """A `*` stands for any text. A pattern with no `?` matches whatever the query is."""
    cloud_function: Filled | None = None
    cloud_database: Filled | None = None
    """The name of a collection. `result` is the list of its documents."""
    method: Filled | None = None
    data: JsonValue = None
    """If it is given, the request's data must have these fields with these values."""
    status: Annotated[int, Field(ge=100, le=599)] = 200
    body: Annotated[JsonValue, Field(alias="json")] = None
    text: str | None = None
    file: Filled | None = None
    """The path starts at the plan's folder."""
    result: JsonValue = None
    delay_ms: Annotated[int, Field(ge=0, le=600_000)] = 0

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if sum(target is not None for target in (self.url, self.cloud_function, self.cloud_database)) != 1:
            raise ValueError(ONE_TARGET())
        return self


class World(BaseModel):
    model_config = ConfigDict(frozen=True)

    now: datetime | None = None
    """A time with no zone is China's."""
    seed: int = 0
    storage: dict[str, JsonValue] = {}
    granted: Names = []
    """Scopes such as `scope.userLocation`, and `privacy`."""
    allow: Names = []
    ignore: Names = []
    responses: list[Response] = []
